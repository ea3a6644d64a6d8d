//! Whether an input is exactly what a problem's statement promises. Unlike the readers, this forgives nothing.

use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use super::error::{Diagnostic, TextFault};
use super::header::parse_header;
use super::lines::{Line, Lines};
use super::marks::Marks;
use super::tiles::Tiles;
use crate::bit_grid::BitGrid;
use crate::pos::Pos;

/// A validation ends at this many faults.
const MAX_FAULTS: usize = 20;

/// What a statement promises, besides the format: `R C` and the rows for each case, and then `0 0`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The heights that a case may have.
    pub rows: RangeInclusive<usize>,
    /// The widths that a case may have.
    pub cols: RangeInclusive<usize>,
    /// The most cases in one input.
    pub max_cases: usize,
    /// Whether the outermost cells are all `#`.
    pub has_border: bool,
    /// The statement's own characters for the tiles, if it has others. A tile that is renamed is then a fault.
    pub tiles: Tiles,
}

/// What came of holding an input to a [`Statement`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Validation<F> {
    /// How many cases were read.
    pub cases: usize,
    /// The first 20 faults, in order. There are none exactly when the input is valid.
    pub faults: Vec<Diagnostic<F>>,
}

impl Statement {
    /// One case or more, whose `sides` are in this range.
    pub fn new(sides: RangeInclusive<usize>, has_border: bool) -> Self {
        Self { rows: sides.clone(), cols: sides, max_cases: usize::MAX, has_border, tiles: Tiles::default() }
    }

    /// Holds an input to the statement, for the game whose marks are `M`.
    pub fn validate<M: Marks>(&self, source: impl Read) -> Validation<M::Fault> {
        let (source, found) = (&mut BufReader::new(source), Validation { cases: 0, faults: Vec::new() });
        let mut validator =
            Validator::<M> { statement: self, source, lines: 0, has_ended: false, has_seen_cr: false, found };
        validator.cases();
        validator.found.faults.truncate(MAX_FAULTS);
        validator.found
    }
}

struct Validator<'a, M: Marks> {
    statement: &'a Statement,
    source: &'a mut dyn BufRead,
    lines: usize,
    /// Whether a fault has made the rest unreadable, or not worth reading.
    has_ended: bool,
    has_seen_cr: bool,
    found: Validation<M::Fault>,
}

impl<M: Marks> Validator<'_, M> {
    fn fault(&mut self, line: &Line, offset: usize, fault: impl Into<M::Fault>) {
        self.found.faults.push(Diagnostic::new(fault.into(), line.number(), offset + 1, line.text()));
        self.has_ended |= self.found.faults.len() >= MAX_FAULTS;
    }

    /// A fault where the input stops, unless another has stopped the reading.
    fn fault_at_end(&mut self, fault: TextFault) {
        if !self.has_ended {
            self.fault(&Line::new(self.lines + 1, ""), 0, fault);
            self.has_ended = true;
        }
    }

    /// The next line, less its ending, which is checked.
    fn line(&mut self) -> Option<Line> {
        let (limit, mut bytes) = (Lines::<&[u8]>::MAX_LINE, Vec::new());
        match self.source.take(limit as u64).read_until(b'\n', &mut bytes) {
            Err(error) => self.fault_at_end(TextFault::Io(error.to_string())),
            Ok(_) if bytes.contains(&0) => self.fault_at_end(TextFault::Stray { character: '\0' }),
            Ok(length) if length == limit => self.fault_at_end(TextFault::LongLine { limit }),
            Ok(_) => {}
        }
        if self.has_ended || bytes.is_empty() {
            return None;
        }
        self.lines += 1;
        let has_newline = bytes.pop_if(|last| *last == b'\n').is_some();
        let has_cr = bytes.pop_if(|last| *last == b'\r').is_some();
        let text = String::from_utf8_lossy(&bytes);
        let line = Line::new(self.lines, text.strip_prefix('\u{feff}').unwrap_or(&text));
        if line.text().len() < text.len() {
            self.fault(&line, 0, TextFault::Stray { character: '\u{feff}' });
        }
        if has_cr && !std::mem::replace(&mut self.has_seen_cr, true) {
            self.fault(&line, line.text().chars().count(), TextFault::Stray { character: '\r' });
        }
        if !has_newline {
            self.fault(&line, line.text().chars().count(), TextFault::NoNewline);
        }
        Some(line)
    }

    fn cases(&mut self) {
        // A line that cut a case short is the next header. After a line that is none, it seeks one in silence.
        let (mut early, mut last_rows, mut is_seeking) = (None, None, false);
        while let Some(line) = early.take().or_else(|| self.line()) {
            let Some((rows, cols)) = parse_header(line.content()) else {
                let fault = match (
                    line.text().chars().find(|character| !character.is_ascii() || *character == '\r'),
                    last_rows,
                ) {
                    _ if line.text().is_empty() => TextFault::EmptyLine,
                    (Some(character), _) => TextFault::Stray { character },
                    (_, Some(expected)) if line.text().starts_with(['#', '.']) => TextFault::TooManyRows { expected },
                    _ => TextFault::BadHeader,
                };
                if !is_seeking {
                    self.fault(&line, 0, fault);
                }
                is_seeking |= !line.text().is_empty();
                continue;
            };
            let tidy = format!("{rows} {cols}");
            if line.text() != tidy {
                let offset =
                    line.text().chars().zip(tidy.chars()).take_while(|(found, wanted)| found == wanted).count();
                self.fault(&line, offset, TextFault::UntidyHeader { rows, cols });
            }
            if (rows, cols) == (0, 0) {
                if self.found.cases == 0 && self.found.faults.is_empty() {
                    self.fault(&line, 0, TextFault::NoPuzzle);
                }
                return self.line().iter().for_each(|line| self.fault(line, 0, TextFault::PastEnd));
            }
            (last_rows, is_seeking) = (Some(rows), false);
            self.header(&line, rows, cols);
            early = self.board(&line, rows, cols);
        }
        self.fault_at_end(TextFault::NoEnd);
    }

    fn header(&mut self, line: &Line, rows: usize, cols: usize) {
        let statement = self.statement;
        if self.found.cases == statement.max_cases {
            self.fault(line, 0, TextFault::TooManyCases { most: statement.max_cases });
        }
        self.found.cases += 1;
        let second = line.text().rfind(' ').map_or(0, |space| space + 1);
        for (count, side, range, offset) in
            [(rows, "rows", &statement.rows, 0), (cols, "columns", &statement.cols, second)]
        {
            if !range.contains(&count) {
                self.fault(
                    line,
                    offset,
                    TextFault::SizeOutOfRange { count, side, least: *range.start(), most: *range.end() },
                );
            }
        }
    }

    /// Checks the rows under a header. If another header cuts them short, it returns that.
    fn board(&mut self, header: &Line, rows: usize, cols: usize) -> Option<Line> {
        let (mut marks, mut row, mut has_stray) = (M::default(), 0, false);
        while row < rows {
            let too_few = TextFault::TooFewRows { found: row, expected: rows };
            let Some(line) = self.line() else {
                self.fault_at_end(too_few);
                return None;
            };
            if line.text().is_empty() {
                self.fault(&line, 0, TextFault::EmptyLine);
            } else if line.text().contains(' ') && parse_header(line.content()).is_some() {
                self.fault(&line, 0, too_few);
                return Some(line);
            } else {
                has_stray |= self.row(&line, row, (rows, cols), &mut marks);
                row += 1;
            }
        }
        // A mark that is missing may be the character that was just refused. The floor makes no difference.
        if !has_stray && let Err(fault) = marks.finish(BitGrid::default(), BitGrid::default()) {
            self.fault(header, 0, fault);
        }
        None
    }

    /// Checks one row, and says whether it has a character that is no tile. Only its first fault is noted.
    fn row(&mut self, line: &Line, row: usize, (rows, cols): (usize, usize), marks: &mut M) -> bool {
        let Statement { tiles, has_border, .. } = self.statement;
        let (mut first, mut has_stray, mut found) = (None, false, 0);
        for (col, character) in line.text().chars().enumerate() {
            let is_on_border = *has_border && (row == 0 || col == 0 || row + 1 == rows || col + 1 == cols);
            let tile = tiles.get(character).or(Some(character).filter(|&tile| !tiles.renames(tile)));
            let checked: Result<(), M::Fault> = match tile {
                Some('#' | '.') => Ok(()),
                Some(tile) if M::SHADED.map(char::from) == Some(tile) => Ok(()),
                Some(tile @ 'A'..='Z') => marks.mark(tile, Pos::new(row as i32, col as i32)),
                _ => Err(TextFault::Stray { character }.into()),
            };
            has_stray |= checked.is_err();
            let gap = (is_on_border && tile != Some('#')).then(|| TextFault::GapInBorder.into());
            first = first.or(checked.err().or(gap).map(|fault| (col, fault)));
            found += 1;
        }
        // In a row of the wrong length, the border is not where it was meant to be.
        match first {
            Some((col, fault)) if has_stray || found == cols => self.fault(line, col, fault),
            _ if found < cols => self.fault(line, found, TextFault::ShortRow { found, expected: cols }),
            _ if found > cols => self.fault(line, cols, TextFault::LongRow { found, expected: cols }),
            _ => {}
        }
        has_stray
    }
}
