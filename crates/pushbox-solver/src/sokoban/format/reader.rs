//! Reading a collection a level at a time, whatever its format.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Line, Lines, Tiles, exactly_one};

use super::alphabet::restore_hidden_goal;
use super::entry::Entry;
#[cfg(feature = "slc")]
use super::slc;
use super::{sok, xsb};
use crate::sokoban::fault::ParseError;
use crate::sokoban::level::Level;

/// Reads the levels of a collection from a stream, one at a time. A bad level does not end the stream.
///
/// The stream should be UTF-8. An XML declaration is not obeyed, as the text may have been decoded already.
#[derive(Debug)]
pub struct Reader<R> {
    format: Format<R>,
    source: String,
    warnings: Vec<ParseError>,
}

#[derive(Debug)]
enum Format<R> {
    Sok(Box<sok::Entries<R>>),
    #[cfg(feature = "slc")]
    Slc(Box<slc::Entries<R>>),
    Ended(Option<ParseError>),
}

impl<R: Read> Reader<R> {
    /// Reads just enough of `source` to know its format.
    pub fn new(source: R) -> Self {
        Self::with_tiles(source, Tiles::default())
    }

    /// Reads levels whose rows are in another alphabet. They are written back in the usual one.
    pub fn with_tiles(source: R, tiles: Tiles) -> Self {
        let mut lines = Lines::new(source);
        let mark = lines.mark();
        let first = lines.next_visible();
        lines.rewind(mark);
        let is_xml =
            |line: &Line| ["<?xml", "<!", "<SokobanLevels", "<Level"].iter().any(|tag| line.content().starts_with(tag));
        let format = match first {
            #[cfg(feature = "slc")]
            Ok(Some(line)) if is_xml(&line) => Format::Slc(Box::new(slc::Entries::new(lines, tiles))),
            #[cfg(not(feature = "slc"))]
            Ok(Some(line)) if is_xml(&line) => {
                let fault = crate::sokoban::fault::Fault::Xml("reading it takes the `slc` feature".into());
                Format::Ended(Some(line.point(0, fault)))
            }
            Ok(_) => Format::Sok(Box::new(sok::Entries::new(lines, tiles))),
            Err(error) => Format::Ended(Some(error)),
        };
        Self { format, source: String::new(), warnings: Vec::new() }
    }

    /// The next level, valid or not, with all that is said about it. An error here ends the stream.
    pub fn next_entry(&mut self) -> Option<Result<Entry, ParseError>> {
        self.source.clear();
        let entry = match &mut self.format {
            Format::Sok(entries) => entries.next(&mut self.warnings),
            #[cfg(feature = "slc")]
            Format::Slc(entries) => entries.next(&mut self.warnings),
            Format::Ended(error) => error.take().map_or(Ok(None), Err),
        };
        match &entry {
            Ok(Some(entry)) => self.source.clone_from(&entry.source),
            _ => self.format = Format::Ended(None),
        }
        entry.transpose()
    }

    /// The text of the level last read, valid or not, with its title and notes, in Sok format.
    /// The texts of all the levels together are the whole collection.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether the stream is known to be over. After an error, it says that the rest is lost.
    pub fn has_ended(&self) -> bool {
        matches!(self.format, Format::Ended(None))
    }

    /// The warnings since the last call.
    pub fn warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Level, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.and_then(|entry| entry.level))
    }
}

impl Level {
    /// Reads a text that is just a board: every line is a row, and none is taken for a title or a note.
    pub fn from_rows(text: &str) -> Result<Self, ParseError> {
        Self::from_rows_with_tiles(text, &Tiles::default()).map(|(level, _)| level)
    }

    /// The same for rows in any alphabet. It also gives the warning, if the wall has a gap.
    #[doc(hidden)]
    pub fn from_rows_with_tiles(text: &str, tiles: &Tiles) -> Result<(Self, Option<ParseError>), ParseError> {
        let mut rows = Line::all_visible(tiles.translate(&Line::new(0, text)).text());
        rows.resize(rows.len().max(1), Line::new(1, ""));
        restore_hidden_goal(&mut rows, tiles);
        xsb::parse(&rows)
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        exactly_one(Reader::new(text.as_bytes()))
    }
}
