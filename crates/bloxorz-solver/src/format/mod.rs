//! The two file formats, and telling them apart.

mod blox;
mod judge;
mod legend;
mod print;

use std::io::{self, Read};
use std::str::FromStr;

use grid_core::text::{Excerpt, Framed, Lines, Tiles, exactly_one, parse_header, read_rows};

use crate::{ParseError, Stage};
pub use judge::{statement, validate};

/// Reads judge boards or `.blox` stages from a stream, one at a time.
///
/// With no `R C` header, a `title:` line, a legend line or a `---` makes the input a stage file.
/// A bad judge board ends the stream; a bad stage does not.
#[derive(Debug)]
pub struct Reader<R>(Format<R>);

#[derive(Debug)]
enum Format<R> {
    Judge(Framed<R, judge::Marks>),
    Blox(blox::Stages<R>),
    Unreadable(Option<ParseError>),
}

impl<R: Read> Reader<R> {
    /// Reads just enough of `source` to know its format.
    pub fn new(source: R) -> Self {
        Self::with_tiles(source, Tiles::default())
    }

    /// Reads stages whose rows are in another alphabet. If `-` is in it, a line of dashes is a row.
    pub fn with_tiles(source: R, tiles: Tiles) -> Self {
        let mut lines = Lines::new(source);
        let mark = lines.mark();
        let is_blox = sniff(&mut lines, &tiles);
        lines.rewind(mark);
        Self(match is_blox {
            Ok(true) => Format::Blox(blox::Stages::new(lines, tiles)),
            Ok(false) => Format::Judge(Framed::new(lines).with_tiles(tiles)),
            Err(error) => Format::Unreadable(Some(error)),
        })
    }

    /// Whether the input is a `.blox` file, and not a judge's.
    pub fn is_blox(&self) -> bool {
        matches!(self.0, Format::Blox(_))
    }

    /// Whether the stream is known to be over. After an error, it says that the rest is lost.
    pub fn has_ended(&self) -> bool {
        match &self.0 {
            Format::Judge(boards) => boards.has_ended(),
            Format::Blox(stages) => stages.ended,
            Format::Unreadable(error) => error.is_none(),
        }
    }

    /// Takes back a stage that is done with, so that the next needs no new memory.
    #[inline]
    #[doc(hidden)]
    pub fn recycle(&mut self, stage: Stage) {
        if let Format::Judge(boards) = &mut self.0 {
            boards.recycle(stage.floor, stage.fragile);
        }
    }

    /// Passes over some whole judge boards without reading them, so that a reader on another thread can. See
    /// [`Framed::excerpt`].
    #[doc(hidden)]
    pub fn excerpt(&mut self) -> Option<Excerpt> {
        if let Format::Judge(boards) = &mut self.0 { boards.excerpt() } else { None }
    }

    /// The warnings since the last call. Text after a judge's `0 0` is reported once the stages have
    /// run out; unless `may_wait`, only if it has already arrived.
    pub fn warnings(&mut self, may_wait: bool) -> Vec<ParseError> {
        match &mut self.0 {
            Format::Judge(boards) => boards.warning().into_iter().chain(boards.leftover(may_wait)).collect(),
            Format::Blox(stages) => stages.warnings(),
            Format::Unreadable(_) => Vec::new(),
        }
    }
}

#[doc(hidden)]
impl From<Excerpt> for Reader<io::Empty> {
    fn from(excerpt: Excerpt) -> Self {
        Self(Format::Judge(excerpt.into()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Stage, ParseError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Format::Judge(boards) => boards.next(),
            Format::Blox(stages) => stages.next(),
            Format::Unreadable(error) => error.take().map(Err),
        }
    }
}

fn sniff<R: Read>(lines: &mut Lines<R>, tiles: &Tiles) -> Result<bool, ParseError> {
    let (mut marker, mut grid) = (false, false);
    // A stage is never this long, so what is longer can only be a bare board.
    while !(marker && grid) && lines.offset() < Lines::<R>::MAX_FILLER {
        let Some(line) = lines.next_visible()? else { break };
        if parse_header(line.content()).is_some() {
            return Ok(false);
        }
        let line = blox::translated(line, tiles);
        match blox::Kind::of(&line) {
            blox::Kind::Separator | blox::Kind::Legend(_) => marker = true,
            blox::Kind::Property(key, _) => marker |= key.eq_ignore_ascii_case("title"),
            blox::Kind::Row => grid |= !blox::is_heading(&line, &[]),
        }
    }
    Ok(marker)
}

impl Stage {
    /// Reads a text that is just a grid with no legend: every line is a row, and none may be short.
    pub fn from_rows(text: &str) -> Result<Self, ParseError> {
        read_rows::<judge::Marks>(text)
    }
}

impl FromStr for Stage {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        exactly_one(Reader::new(text.as_bytes()))
    }
}
