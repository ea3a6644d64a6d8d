//! The lines that have been read and not yet used. They are read only when asked for.

use std::collections::VecDeque;
use std::io::Read;

use grid_core::text::{Lines, Tiles};

use super::property::{Property, closes_comment};
use super::scan::{Kind, Scanned};
use crate::sokoban::fault::ParseError;

/// A `Comment:` that is not closed within this many bytes is just a line.
const MAX_COMMENT: usize = 16 << 10;

/// Lines that can be looked at in any order, by their index from the first that is not yet used.
pub(super) trait Lookahead {
    /// `None` past the end of the input.
    fn get(&mut self, index: usize) -> Result<Option<&Scanned>, ParseError>;

    /// A line that [`get`](Self::get) has already given.
    fn known(&self, index: usize) -> &Scanned;
}

#[derive(Debug)]
pub(super) struct Window<R> {
    lines: Lines<R>,
    tiles: Tiles,
    scanned: VecDeque<Scanned>,
    /// The offset in the input at which lines were last taken out.
    began: usize,
}

impl<R: Read> Window<R> {
    pub(super) fn new(lines: Lines<R>, tiles: Tiles) -> Self {
        Self { lines, tiles, scanned: VecDeque::new(), began: 0 }
    }

    /// Takes out the first `count` lines, or as many as have been read.
    pub(super) fn take(&mut self, count: usize) -> Vec<Scanned> {
        self.began = self.lines.offset();
        self.scanned.drain(..count.min(self.scanned.len())).collect()
    }

    pub(super) fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub(super) fn warning(&mut self) -> Option<ParseError> {
        self.lines.warning()
    }

    /// Reads a line or, if it may have spaces between its cells, all the lines that are like it. False at the end.
    fn read(&mut self) -> Result<bool, ParseError> {
        let first = self.scanned.len();
        let follows_row = self.scanned.back().is_some_and(Scanned::is_plain_row);
        if !self.read_line()? {
            return Ok(false);
        }
        let Some(parity) = self.scanned[first].spaced_parity().filter(|_| !follows_row) else { return Ok(true) };
        let mut end = first + 1;
        while self.read_line()? && self.scanned[end].spaced_parity() == Some(parity) {
            end += 1;
        }
        // An ordinary board may start with some such rows, as a diamond does.
        if end > first + 1 && !self.scanned.get(end).is_some_and(Scanned::is_plain_row) {
            self.scanned.range_mut(first..end).for_each(Scanned::close_up);
        }
        Ok(true)
    }

    /// Reads a line, or a whole `Comment:` block, which may hold diagrams. False at the end.
    fn read_line(&mut self) -> Result<bool, ParseError> {
        let Some(line) = self.lines.next_line()? else { return Ok(false) };
        self.lines.limit_filler(self.began)?;
        let scanned = Scanned::new(line, &self.tiles);
        let opens_comment = scanned.kind == Kind::Remark && opens_comment(scanned.line.content());
        self.scanned.push_back(scanned);
        for _ in 0..if opens_comment { self.comment_length() } else { 0 } {
            let mut inside = Scanned::new(self.lines.next_line()?.unwrap_or_default(), &self.tiles);
            inside.kind = Kind::Remark;
            inside.is_in_comment = true;
            self.scanned.push_back(inside);
        }
        Ok(true)
    }

    /// How many lines there are up to and with `Comment-End:`, or 0 if that does not come soon.
    fn comment_length(&mut self) -> usize {
        let (began, mark) = (self.lines.offset(), self.lines.mark());
        let mut length = 0;
        let is_closed = loop {
            length += 1;
            match self.lines.next_line::<grid_core::text::TextFault>() {
                Ok(Some(line)) if closes_comment(line.content()) => break true,
                Ok(Some(line)) if !opens_comment(line.content()) && self.lines.offset() - began < MAX_COMMENT => {}
                // An error will come again when its line is read for good.
                _ => break false,
            }
        };
        self.lines.rewind(mark);
        if is_closed { length } else { 0 }
    }
}

fn opens_comment(content: &str) -> bool {
    !content.starts_with(';') && Property::parse(content).is_some_and(|property| property.opens_comment())
}

impl<R: Read> Lookahead for Window<R> {
    fn get(&mut self, index: usize) -> Result<Option<&Scanned>, ParseError> {
        while self.scanned.len() <= index && self.read()? {}
        Ok(self.scanned.get(index))
    }

    fn known(&self, index: usize) -> &Scanned {
        &self.scanned[index]
    }
}
