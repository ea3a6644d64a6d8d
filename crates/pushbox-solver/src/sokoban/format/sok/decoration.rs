//! The rows of a board that its player cannot reach.
//!
//! Once the wall is closed, a further line is a row only if it is plainly decoration. Anything else is text.

use std::ops::Range;

use super::extent::{Extent, MAX_SEARCH, seed_in_run};
use super::outline::Side;
use super::scan::{Kind, Scanned};
use super::window::Lookahead;
use crate::sokoban::fault::ParseError;

impl Extent {
    /// Takes the rows on one side that the player cannot reach, as far as the lines `within` go.
    pub(super) fn decorate(
        &mut self,
        window: &mut dyn Lookahead,
        side: Side,
        within: &Range<usize>,
    ) -> Result<(), ParseError> {
        // What is invalid anyway takes all that may be part of it, so that no piece is left to pass for a level.
        let mut is_faulty = self.outline.is_too_tall() || self.any(window, |line| line.kind == Kind::Foreign);
        let has_counts = self.any(window, Scanned::has_counts);
        while let Some(index) = self.next(window, side)?.filter(|index| within.contains(index)) {
            is_faulty |= is_faulty_decoration(window, (index, side), within)?;
            let line = window.known(index);
            let is_remnant = is_faulty && line.has_walls() && !line.is_seed() && !line.is_numbered_heading();
            if is_remnant || self.is_decoration(line, has_counts) {
                self.take(window, side, index);
            } else if let Some(last) = self.decoration_past_floor(window, (index, side), within, has_counts)? {
                std::iter::successors(Some(index), |&index| side.beyond(index))
                    .take(index.abs_diff(last) + 1)
                    .for_each(|index| self.take(window, side, index));
            } else if self.is_spelt_floor(window, index) && seed_in_run(window, index, side)?.is_none() {
                self.take(window, side, index);
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Whether a line that the board does not need is a row all the same, and not a heading or a rule.
    fn is_decoration(&self, line: &Scanned, has_counts: bool) -> bool {
        let is_rule = line.is_solid() && line.row().content().len() > 2 * self.outline.width();
        // Where digits are tiles, the title `1` may look like a wall.
        let is_number = line.line.content().parse::<u16>().is_ok() && line.row().content().len() < self.outline.width();
        line.kind == Kind::Row
            && !is_number
            && !line.is_seed()
            && !line.has_stray_piece()
            && (has_counts || !line.has_counts())
            && !is_rule
    }

    /// If lines with no wall lead from `from` to rows that are mere ornament: the last of those rows.
    fn decoration_past_floor(
        &self,
        window: &mut dyn Lookahead,
        (from, side): (usize, Side),
        within: &Range<usize>,
        has_counts: bool,
    ) -> Result<Option<usize>, ParseError> {
        let mut last = None;
        for index in std::iter::successors(Some(from), |&index| side.beyond(index)).take(MAX_SEARCH) {
            match window.get(index)? {
                Some(line) if line.has_walls() => {
                    if !within.contains(&index) || line.has_loose_piece() || !self.is_decoration(line, has_counts) {
                        return Ok(None);
                    }
                    last = Some(index);
                }
                Some(line) if last.is_none() && line.is_clean() && !line.has_loose_piece() => {}
                _ => break,
            }
        }
        Ok(last)
    }
}

/// Whether a line that the board does not need is one of its rows all the same, with a fault in it. It is if
/// it has a box, or if there is a row beyond it.
fn is_faulty_decoration(
    window: &mut dyn Lookahead,
    (index, side): (usize, Side),
    within: &Range<usize>,
) -> Result<bool, ParseError> {
    let line = window.known(index);
    if line.kind != Kind::Foreign || line.is_seed() || line.is_numbered_heading() {
        return Ok(false);
    }
    if line.has_walled('$') {
        return Ok(true);
    }
    let beyond = side.beyond(index).filter(|beyond| within.contains(beyond) && line.is_framed() && !line.is_prose());
    let Some(beyond) = beyond else { return Ok(false) };
    Ok(window.get(beyond)?.is_some_and(|row| row.kind == Kind::Row && !row.has_stray_piece() && !row.has_counts()))
}
