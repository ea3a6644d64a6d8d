//! The lines of the board round one player.
//!
//! It starts with the player's line, and takes in the next line for as long as the player can walk into it.
//! Those lines are *needed*, so each is a row, and if one cannot be read the level is invalid.

use std::ops::Range;

use super::outline::{Outline, Reach, Side, right_edge};
use super::scan::{Kind, Scanned};
use super::window::Lookahead;
use crate::sokoban::fault::{Fault, ParseError};
use crate::sokoban::level::Level;

/// The most empty lines and lines of text that are looked past, for the rest of a board that is open.
pub(super) const MAX_INTERRUPTION: usize = 50;
/// How far to look for the player of a neighbouring board.
pub(super) const MAX_SEARCH: usize = 2 * Level::MAX_SIDE;
/// A foreign line of at most this many characters, such as `#1a`, is a label and not a row.
const MAX_LABEL: usize = 4;

#[derive(Debug)]
pub(super) struct Extent {
    pub(super) lines: Range<usize>,
    /// A line that makes the level invalid, whatever its rows say.
    pub(super) fault: Option<(usize, Fault)>,
    pub(super) outline: Outline,
}

/// The first player's line from `from` on, going one way through lines that may be rows.
pub(super) fn seed_in_run(window: &mut dyn Lookahead, from: usize, side: Side) -> Result<Option<usize>, ParseError> {
    for index in std::iter::successors(Some(from), |&index| side.beyond(index)).take(MAX_SEARCH) {
        match window.get(index)? {
            Some(line) if line.is_seed() => return Ok(Some(index)),
            Some(line) if line.is_row_like() => {}
            _ => break,
        }
    }
    Ok(None)
}

/// Whether a row is the near edge of a board of its own: it leads to a player, or is a wall with a piece behind it.
fn starts_board(window: &mut dyn Lookahead, row: usize, side: Side) -> Result<bool, ParseError> {
    let has_piece = |line: &Scanned| line.has_walled('$') || line.has_walled_piece();
    Ok(seed_in_run(window, row, side)?.is_some()
        || (window.known(row).is_solid()
            && find(window, (row, side, MAX_SEARCH), Scanned::has_walls, has_piece)?.is_some()))
}

/// The first line from `from` on that `is_wanted`, if it comes within `most` lines that can be `passed`.
fn find(
    window: &mut dyn Lookahead,
    (from, side, most): (usize, Side, usize),
    passed: fn(&Scanned) -> bool,
    is_wanted: fn(&Scanned) -> bool,
) -> Result<Option<usize>, ParseError> {
    for index in std::iter::successors(Some(from), |&index| side.beyond(index)).take(most + 1) {
        match window.get(index)? {
            Some(line) if is_wanted(line) => return Ok(Some(index)),
            Some(line) if passed(line) => {}
            _ => break,
        }
    }
    Ok(None)
}

impl Extent {
    /// The lines that the board round a player's line needs.
    ///
    /// If it is open, and more rows lie just past an empty line or some text, it is taken to be cut in two
    /// as long as those rows close it or hold a piece.
    pub(super) fn needed(window: &mut dyn Lookahead, seed: usize) -> Result<Self, ParseError> {
        let (whole, reach) = Self::grow(window, seed, false)?;
        if reach.is_closed() || !whole.any(window, Scanned::has_walls) {
            return Ok(whole);
        }
        let (cut, cut_reach) = Self::grow(window, seed, true)?;
        let gains_piece =
            cut.lines.clone().any(|index| !whole.lines.contains(&index) && window.known(index).has_walled_piece());
        Ok(if cut_reach.is_closed() || gains_piece { cut } else { whole })
    }

    fn grow(window: &mut dyn Lookahead, seed: usize, looks_past_text: bool) -> Result<(Self, Reach), ParseError> {
        let mut extent = Self { lines: seed..seed + 1, fault: None, outline: Outline::new(window.known(seed)) };
        loop {
            let (reach, before) = (extent.outline.reach(), extent.lines.len());
            for side in Side::BOTH {
                if !extent.take_needed(window, side, reach)? && looks_past_text && reach.opening(side).is_some() {
                    extent.take_past_text(window, side)?;
                }
            }
            if extent.lines.len() == before || extent.outline.is_too_tall() {
                return Ok((extent, reach));
            }
        }
    }

    fn edge(&self, side: Side) -> usize {
        if side == Side::Above { self.lines.start } else { self.lines.end - 1 }
    }

    /// The index of the next line on that side, if the input has one.
    pub(super) fn next(&self, window: &mut dyn Lookahead, side: Side) -> Result<Option<usize>, ParseError> {
        let Some(index) = side.beyond(self.edge(side)) else { return Ok(None) };
        Ok(window.get(index)?.map(|_| index))
    }

    pub(super) fn any(&self, window: &dyn Lookahead, holds: fn(&Scanned) -> bool) -> bool {
        self.lines.clone().any(|index| holds(window.known(index)))
    }

    /// Takes in a line, and any others up to it, which are no rows.
    pub(super) fn take(&mut self, window: &dyn Lookahead, side: Side, index: usize) {
        self.lines = self.lines.start.min(index)..self.lines.end.max(index + 1);
        if !self.outline.is_too_tall() {
            self.outline.add(side, window.known(index));
        }
    }

    /// Takes the next line if the player can walk into it and it can be a row. Says whether it did.
    fn take_needed(&mut self, window: &mut dyn Lookahead, side: Side, reach: Reach) -> Result<bool, ParseError> {
        let opening = reach.opening(side);
        if opening.is_none() && !reach.leaks {
            return Ok(false);
        }
        let Some(index) = self.next(window, side)? else { return Ok(false) };
        let (line, edge) = (window.known(index), window.known(self.edge(side)));
        let is_needed = match line.kind {
            Kind::Blank | Kind::Remark => false,
            _ if line.is_faulty_level() || edge.is_faulty_level() => false,
            Kind::Foreign | Kind::Text if !self.any(window, Scanned::has_walls) => false,
            Kind::Row if line.is_seed() => opening.is_some() && !(line.is_many_rows() && edge.is_many_rows()),
            Kind::Row => !line.is_numbered_heading() || self.any(window, Scanned::has_counts),
            Kind::Foreign | Kind::Text => opening.is_some_and(|column| self.is_faulty_row(line, column)),
            Kind::Floor | Kind::Pieces => self.needs_wall_less(window, side, index)?,
        };
        if is_needed {
            self.take(window, side, index);
        }
        Ok(is_needed)
    }

    /// Whether a line with foreign characters is a row that the player walks into at `column`, and not a title.
    fn is_faulty_row(&self, line: &Scanned, column: usize) -> bool {
        let text = line.row().text();
        let meets_wall = text.matches('#').count() > 1 && text.chars().skip(column).any(|c| c == '#');
        let is_like_row = match line.kind {
            Kind::Foreign => line.row().content().chars().count() > MAX_LABEL && !line.is_numbered_heading(),
            _ => right_edge(line) == self.outline.right_edge() && !line.has_counts(),
        };
        meets_wall || (is_like_row && !line.has_word())
    }

    /// Whether an open board needs a line with no wall. One that may or may not be a row is a fault.
    fn needs_wall_less(&mut self, window: &mut dyn Lookahead, side: Side, index: usize) -> Result<bool, ParseError> {
        let is_floor = window.known(index).kind == Kind::Floor;
        if is_floor && seed_in_run(window, index, side)?.is_some() {
            return Ok(false);
        }
        let is_inside =
            find(window, (index, side, MAX_SEARCH), Scanned::is_clean, |line| line.kind == Kind::Row)?.is_some();
        let line = window.known(index);
        if is_floor {
            let has_pieces_beyond =
                find(window, (index, side, MAX_SEARCH), Scanned::is_clean, |line| line.kind == Kind::Pieces)?;
            return Ok(is_inside || has_pieces_beyond.is_some() || self.is_spelt_floor(window, index));
        }
        let is_counted_alike = !line.has_counts() || self.any(window, Scanned::has_counts);
        let fits = right_edge(line) == self.outline.right_edge() || !self.any(window, Scanned::has_walls);
        if !is_inside && line.has_loose_piece() && !(fits && is_counted_alike) {
            self.fault.get_or_insert((index, Fault::DoubtfulRow));
        }
        Ok(true)
    }

    /// Floor at the top or bottom is a rule, unless the board spells out its floor to that width.
    pub(super) fn is_spelt_floor(&self, window: &dyn Lookahead, index: usize) -> bool {
        let line = window.known(index);
        line.kind == Kind::Floor
            && self.any(window, Scanned::spells_floor)
            && right_edge(line) == self.outline.right_edge()
    }

    /// Takes the row that lies past some text, unless it belongs to another board.
    fn take_past_text(&mut self, window: &mut dyn Lookahead, side: Side) -> Result<(), ParseError> {
        let Some(next) = self.next(window, side)? else { return Ok(()) };
        let is_row = |line: &Scanned| line.kind == Kind::Row || (line.is_framed() && !line.has_word());
        let row = find(window, (next, side, MAX_INTERRUPTION), |line| !line.is_in_comment, is_row)?;
        if let Some(row) = row.filter(|&row| row != next)
            && !starts_board(window, row, side)?
        {
            self.fault.get_or_insert((next, Fault::Interrupted));
            self.take(window, side, row);
        }
        Ok(())
    }
}
