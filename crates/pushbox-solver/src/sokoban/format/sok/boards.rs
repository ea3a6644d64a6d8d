//! Finding the next board, valid or not. A bad one must be found too, so that it keeps its number.

use std::ops::Range;

use grid_core::text::parse_header;

use super::extent::{Extent, MAX_INTERRUPTION, MAX_SEARCH, seed_in_run};
use super::foreign::{is_meant_for_level, with_other_walls};
use super::outline::Side;
use super::scan::{Kind, Scanned};
use super::window::Lookahead;
use crate::sokoban::fault::{Fault, ParseError};

/// Where a board is in the window.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) lines: Range<usize>,
    /// A line that makes the level invalid, whatever its rows say.
    pub(super) fault: Option<(usize, Fault)>,
}

/// The first board in the window. If there is none, the whole input has been read.
pub(super) fn first_board(window: &mut dyn Lookahead) -> Result<Option<Found>, ParseError> {
    let mut start = 0;
    while window.get(start)?.is_some() {
        if let Some((lines, tile)) = with_other_walls(window, start)? {
            return Ok(Some(Found { lines, fault: Some((start, Fault::OtherWalls { tile })) }));
        }

        // 1. Go through a run of lines that may be rows, up to its first player between walls.
        let mut end = start;
        while window.get(end)?.is_some_and(|line| line.is_row_like() && !line.is_seed()) {
            end += 1;
        }

        // 2. The board round that player is the first, unless a bad one stands right above it.
        if window.get(end)?.is_some_and(Scanned::is_seed) {
            let found = board_round(window, end)?;
            return Ok(Some(bad_board(window, start..found.lines.start).unwrap_or(found)));
        }

        // 3. The run may have a player that is not between walls, or be a bad board.
        if let Some(found) = open_board(window, start..end)?.or_else(|| bad_board(window, start..end)) {
            // 4. It may also be just the top of a board that is cut in two.
            let next = seed_past_text(window, end)?.map(|seed| board_round(window, seed)).transpose()?;
            return Ok(Some(next.filter(|next| next.lines.start < found.lines.end).unwrap_or(found)));
        }
        start = end.max(start + 1);
    }
    Ok(None)
}

/// The board round a player. Another right under it gets the rows that it needs, or if the two need the
/// same row, they are one board with two players.
fn board_round(window: &mut dyn Lookahead, seed: usize) -> Result<Found, ParseError> {
    let mut extent = Extent::needed(window, seed)?;
    if window.known(seed).is_faulty_level() {
        return Ok(Found { lines: seed..seed + 1, fault: None });
    }
    let mut within = 0..usize::MAX;
    while let Some(next) = seed_in_run(window, extent.lines.end, Side::Below)? {
        let other = Extent::needed(window, next)?.lines;
        if other.start >= extent.lines.end {
            within.end = other.start;
            break;
        }
        extent.lines.end = other.end;
    }
    for side in Side::BOTH {
        extent.decorate(window, side, &within)?;
    }
    Ok(Found { lines: extent.lines, fault: extent.fault })
}

/// A board with its player outside any wall. It takes a box. With no wall in its row, only what looks like a
/// whole level is one, as a few lines of `***` and `...` are far more likely.
fn open_board(window: &mut dyn Lookahead, run: Range<usize>) -> Result<Option<Found>, ParseError> {
    let has_player = |index: &usize| window.known(*index).players() > 0;
    let walled = run.clone().filter(has_player).find(|&index| window.known(index).has_walls());
    let Some(seed) = walled.or_else(|| run.clone().find(has_player)) else { return Ok(None) };
    let found = board_round(window, seed)?;
    let lines = || found.lines.clone().map(|index| window.known(index));
    let count = |tiles: &[char]| lines().map(|line| line.row().content().matches(tiles).count()).sum::<usize>();
    let is_board = match found.lines.len() {
        _ if walled.is_some() => lines().any(Scanned::has_box),
        _ if count(&['@', '+']) != 1 => false,
        1 => count(&['$', '*']) > 0,
        _ => count(&['$']) > 0 && count(&['$']) == count(&['.', '+']) && !lines().any(Scanned::has_counts),
    };
    Ok(is_board.then_some(found))
}

/// The first block of walls in a run that is meant for a level, though it has no player that can be read.
fn bad_board(window: &dyn Lookahead, run: Range<usize>) -> Option<Found> {
    let indices: Vec<usize> = run.collect();
    let is_body = |index: &usize| {
        let line = window.known(*index);
        line.has_walls() && !line.is_numbered_heading() && !line.is_prose()
    };
    indices.split(|&index| window.known(index).kind == Kind::Floor).find_map(|block| {
        let lines = *block.iter().find(|index| is_body(index))?..block.iter().rfind(|index| is_body(index))? + 1;
        let scanned: Vec<&Scanned> = lines.clone().map(|index| window.known(index)).collect();
        let above = lines.start.checked_sub(1).map(|index| window.known(index).line.content());
        is_meant_for_level(&scanned, above.and_then(parse_header).is_some()).then_some(Found { lines, fault: None })
    })
}

/// The next player's line, if only rows and short stretches of text lead to it.
fn seed_past_text(window: &mut dyn Lookahead, from: usize) -> Result<Option<usize>, ParseError> {
    let mut text = 0;
    for index in from..from + MAX_SEARCH {
        let Some(line) = window.get(index)? else { break };
        text = if line.is_row_like() { 0 } else { text + 1 };
        if line.is_seed() {
            return Ok(Some(index));
        } else if text > MAX_INTERRUPTION {
            break;
        }
    }
    Ok(None)
}
