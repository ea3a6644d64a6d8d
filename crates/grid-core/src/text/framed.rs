//! The judges' format: boards, each under a header `R C`, until `0 0`.
//!
//! Clean rows go from the read buffer straight into bits, so the text of a board is never held.
//! Any other row takes the slow path, which forgives what it can and names what it cannot.

use std::io::{self, Read};
use std::marker::PhantomData;

use fearless_simd::{Level, Simd, dispatch};

use super::bare::{self, ShortRows, push_row};
use super::excerpt::{self, Excerpt};
use super::header::{check_size, clean_header, parse_header};
use super::marks::{Marks, check_tile};
use super::rows::Rows;
use super::spacing::Spacing;
use super::tiles::Tiles;
use super::{Diagnostic, Line, Lines, TextFault};
use crate::BitGrid;

/// The size of the board that comes next, and the line to blame for what it lacks.
struct Header {
    rows: usize,
    cols: usize,
    line: usize,
}

/// Reads framed boards one at a time. It ends at the first error, as nothing after it can be trusted.
///
/// It accepts any line ends, empty lines, invisible characters round a row, a separator between the cells, lower-case
/// tiles, titles above the first header, a missing `0 0`, and one bare board with no header.
#[derive(Debug)]
pub struct Framed<R, M> {
    lines: Lines<R>,
    tiles: Tiles,
    /// The height of the board before, once there was one.
    last_rows: Option<usize>,
    ended: bool,
    ended_by_zeros: bool,
    /// The memory for the next board's grids.
    spare: [Vec<u64>; 2],
    level: Level,
    marks: PhantomData<M>,
}

type Parsed<T, M> = Result<T, Diagnostic<<M as Marks>::Fault>>;

impl<R: Read, M: Marks> Framed<R, M> {
    /// Reads boards from `lines`.
    pub fn new(lines: Lines<R>) -> Self {
        let level = Level::new();
        Self {
            lines,
            tiles: Tiles::default(),
            last_rows: None,
            ended: false,
            ended_by_zeros: false,
            spare: Default::default(),
            level,
            marks: PhantomData,
        }
    }

    /// Reads rows that are in another alphabet.
    #[must_use]
    pub fn with_tiles(self, tiles: Tiles) -> Self {
        Self { tiles, ..self }
    }

    /// See [`Lines::warning`].
    pub fn warning(&mut self) -> Option<Diagnostic<M::Fault>> {
        self.lines.warning()
    }

    /// Whether the stream is known to be over. After an error, it says that the rest is lost.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// After the last board: a warning if text follows `0 0`. Unless `may_wait`, only the bytes that
    /// have already arrived are looked at.
    pub fn leftover(&mut self, may_wait: bool) -> Option<Diagnostic<M::Fault>> {
        if !std::mem::take(&mut self.ended_by_zeros) {
            return None;
        }
        if !may_wait {
            self.lines.stop_reading();
        }
        match self.lines.next_visible::<TextFault>() {
            Ok(line) => line.map(|line| line.point(0, TextFault::TextAfterEnd)),
            Err(error) => Some(error.map(|_| TextFault::TextAfterEnd.into())),
        }
    }

    /// Takes back the grids of a board that is done with, so that the next needs no new memory.
    #[inline]
    #[doc(hidden)]
    pub fn recycle(&mut self, floor: BitGrid, shaded: BitGrid) {
        self.spare = [floor.into_words(), shaded.into_words()];
    }

    /// Passes over the boards that come next, unread, if they have already arrived and it is plain where they end.
    ///
    /// That is far cheaper than reading them, and the [`Excerpt`] can be read on another thread. An error in it ends the
    /// input, but this reader does not know of that.
    #[doc(hidden)]
    pub fn excerpt(&mut self) -> Option<Excerpt> {
        let may_cut = self.last_rows.is_some() && !self.ended && self.tiles.is_empty();
        let (excerpt, last_rows) = may_cut.then(|| excerpt::cut::<M>(&mut self.lines)).flatten()?;
        self.last_rows = Some(last_rows);
        Some(excerpt)
    }

    #[inline(always)]
    fn board<S: Simd>(&mut self, simd: S) -> Parsed<Option<M::Puzzle>, M> {
        let header = match self.clean_header() {
            Some(header) => header,
            None => {
                if self.last_rows.is_none()
                    && let Some(bare) = self.bare_board()?
                {
                    return Ok(Some(bare));
                }
                let Some(header) = self.header()? else { return Ok(None) };
                header
            }
        };
        let mut rows = Rows::<M>::new(header.rows, header.cols, std::mem::take(&mut self.spare));
        loop {
            if self.tiles.is_empty() {
                self.clean_rows(simd, &header, &mut rows);
            }
            if rows.count == header.rows {
                break;
            }
            self.row(&header, &mut rows)?;
        }
        self.last_rows = Some(header.rows);
        let board = rows.finish().map_err(|fault| header.point(fault))?;
        self.ended = false;
        Ok(Some(board))
    }

    #[inline(always)]
    fn clean_header(&mut self) -> Option<Header> {
        let (window, length) = self.lines.window();
        let (rows, cols, taken) = clean_header::<M>(&window[..length])?;
        self.lines.advance(taken, 1);
        Some(Header { rows, cols, line: self.lines.number() })
    }

    /// Takes rows from the buffer while they are whole and need no forgiving.
    #[inline(always)]
    fn clean_rows<S: Simd>(&mut self, simd: S, header: &Header, rows: &mut Rows<M>) {
        while rows.count < header.rows {
            let ((window, length), before) = (self.lines.window(), rows.count);
            let (taken, _fault) = rows.extend(simd, window, length);
            self.lines.advance(taken, rows.count - before);
            if taken == 0 {
                break;
            }
        }
    }

    #[inline(never)]
    fn header(&mut self) -> Parsed<Option<Header>, M> {
        let Some(line) = self.tiles.next_visible(&mut self.lines)? else { return Ok(None) };
        let fault = match (parse_header(line.content()), self.last_rows) {
            (Some((0, 0)), _) => {
                self.ended_by_zeros = true;
                return Ok(None);
            }
            (Some((rows @ 1.., cols @ 1..)), _) => match check_size::<M>(rows, cols) {
                Ok(()) => return Ok(Some(Header { rows, cols, line: line.number() })),
                Err(fault) => fault,
            },
            (None, Some(expected)) if is_like_row::<M>(&self.tiles.translate(&line)) => {
                TextFault::TooManyRows { expected }
            }
            _ => TextFault::BadHeader,
        };
        Err(line.point(0, fault))
    }

    /// Passes over the titles above the first board, and reads that board if it has no header.
    #[inline(never)]
    fn bare_board(&mut self) -> Parsed<Option<M::Puzzle>, M> {
        let mut title: Option<Line> = None;
        let first = loop {
            let Some(line) = self.next_before_header()? else { return Ok(None) };
            if is_like_row::<M>(&self.tiles.translate(&line)) {
                break line;
            }
            self.lines.limit_filler(0)?;
            title = Some(line);
        };
        let rows = self.bare_rows(first)?;
        if rows.len() == 1 && self.has_case_next()? {
            return Ok(None);
        }
        if let Some(title) = title.filter(is_like_header) {
            return Err(title.point(0, TextFault::BadHeader));
        }
        let board = bare::board::<M>(&rows, ShortRows::FilledOut)?;
        (self.last_rows, self.ended) = (Some(rows.len()), false);
        Ok(Some(board))
    }

    /// The rows of a bare board, in the game's own tiles. A line that is no row is the last, for its fault to be named.
    fn bare_rows(&mut self, first: Line) -> Parsed<Vec<Line>, M> {
        /// The most bytes that a tile takes with the spaces round it, and that the ends of a line take.
        const TILE_BYTES: usize = 8;
        const LINE_BYTES: usize = 32;
        let (mut rows, mut next) = (Vec::new(), Some(first));
        let (mut widest, mut explained) = (0, self.lines.offset());
        while let Some(line) = next {
            let row = self.as_row(line);
            let tiles = row.content().chars().filter(|&c| !is_separator(c)).count();
            (widest, explained) = (widest.max(tiles), explained + TILE_BYTES * tiles + LINE_BYTES);
            check_size::<M>(rows.len() + 1, widest).map_err(|fault| row.point(0, fault))?;
            self.lines.limit_filler(explained.min(self.lines.offset()))?;
            next = if is_like_row::<M>(&row) { self.next_before_header()? } else { None };
            rows.push(row);
        }
        Ok(rows)
    }

    /// The next visible line, unless it is a header, which is left to be read.
    fn next_before_header(&mut self) -> Parsed<Option<Line>, M> {
        let mark = self.lines.mark();
        let line = self.tiles.next_visible(&mut self.lines)?;
        if line.as_ref().is_none_or(|line| parse_header(line.content()).is_some()) {
            self.lines.rewind(mark);
            return Ok(None);
        }
        Ok(line)
    }

    /// Whether the next visible line is the header of a case.
    fn has_case_next(&mut self) -> Parsed<bool, M> {
        let mark = self.lines.mark();
        let line = self.tiles.next_visible(&mut self.lines)?;
        self.lines.rewind(mark);
        Ok(line.and_then(|line| parse_header(line.content())).is_some_and(|size| size != (0, 0)))
    }

    fn as_row(&self, line: Line) -> Line {
        if self.tiles.is_empty() { line } else { self.tiles.translate(&line) }
    }

    #[inline(never)]
    fn row(&mut self, header: &Header, rows: &mut Rows<M>) -> Parsed<(), M> {
        let too_few = TextFault::TooFewRows { found: rows.count, expected: header.rows };
        let Some(line) = self.tiles.next_visible(&mut self.lines)? else { return Err(header.point(too_few.into())) };
        if parse_header(line.content()).is_some() {
            return Err(line.point(0, too_few));
        }
        // The header says how long a row is, so each row can have an indentation of its own.
        let line = self.as_row(line);
        let spacing = match line.content().len() == header.cols {
            true => Spacing::default().with_margin(line.indent()),
            false => Spacing::of(std::slice::from_ref(&line)),
        };
        let cells = spacing.visible_cells(&line);
        push_row(rows, self.level, &cells, header.cols).map_err(|(col, fault)| {
            let is_swapped = rows.count == 0 && cells.len() == header.rows && header.rows != header.cols;
            match is_swapped && cells.chars().all(|tile| check_tile::<M>(tile).is_ok()) {
                true => line.point(0, TextFault::SwappedHeader { rows: header.rows, cols: header.cols }),
                false => spacing.point(&line, col, fault),
            }
        })
    }
}

#[doc(hidden)]
impl<M: Marks> From<Excerpt> for Framed<io::Empty, M> {
    fn from(excerpt: Excerpt) -> Self {
        Self::new(excerpt.into_lines())
    }
}

impl<R: Read, M: Marks> Iterator for Framed<R, M> {
    type Item = Result<M::Puzzle, Diagnostic<M::Fault>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        // Only a whole board takes this back.
        self.ended = true;
        dispatch!(self.level, simd => self.board(simd).transpose())
    }
}

impl Header {
    #[cold]
    fn point<F>(&self, fault: F) -> Diagnostic<F> {
        Diagnostic::new(fault, self.line, 1, &format!("{} {}", self.rows, self.cols))
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whether a line is mostly tiles. A row with a typing error must not pass for a title.
fn is_like_row<M: Marks>(line: &Line) -> bool {
    let content = line.content();
    let tiles = content.chars().filter(|&tile| check_tile::<M>(tile).is_ok()).count();
    let (length, separators) = (content.chars().count(), content.chars().filter(|&c| is_separator(c)).count());
    let is_half_tiles = 2 * tiles >= length || 2 * tiles > length - separators;
    (tiles > 0 && tiles + separators == length) || (content.contains(['#', '.']) && is_half_tiles)
}

/// Whether a line is a failed attempt at a header, such as `7`, `7,7` or `-7 7`.
fn is_like_header(line: &Line) -> bool {
    let content = line.content();
    content.contains(|c: char| c.is_ascii_digit())
        && content.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "+-.,;x×*".contains(c))
}
