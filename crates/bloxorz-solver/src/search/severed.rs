//! A proof of `Impossible` at the cost of a perimeter instead of an area.
//!
//! The block never crosses void, so it cannot reach a hole that a walker could not. Walk straight for
//! the hole, and follow each wall in the way with one hand. Coming right round a wall without ever
//! being further along the way proves that it runs between the two.
//!
//! ```text
//! X . # . .      The walker meets the wall in the top row, and follows it down, along the edge of the
//! . . . # .      board and back to where it met it.
//! . . . # O
//! ```

use grid_core::{Direction, Pos};

use crate::Stage;

/// A search covers about this many cells in the time of one step along a wall.
const CELLS_PER_STEP: usize = 32;
/// A wall that takes longer than this many times the board's perimeter is too ragged to be worth following.
const MAX_PERIMETERS: usize = 2;

/// True only if no floor joins `start` to the hole. It gives up before it costs much beside a search.
#[inline]
pub(super) fn is_severed(stage: &Stage, start: Pos) -> bool {
    let half_perimeter = stage.rows() + stage.cols();
    let steps = (stage.rows() * stage.cols() / CELLS_PER_STEP).min(MAX_PERIMETERS * 2 * half_perimeter);
    steps > half_perimeter && follow_walls(stage, start, steps)
}

fn follow_walls(stage: &Stage, start: Pos, steps: usize) -> bool {
    let hole = stage.hole;
    // The straight way runs along the start's row, and then along the hole's column.
    let is_on_way = |at: Pos| {
        (at.row == start.row || at.col == hole.col) && start.distance(at) + at.distance(hole) == start.distance(hole)
    };
    let heading = |at: Pos| match (at.col.cmp(&hole.col), at.row < hole.row) {
        (std::cmp::Ordering::Less, _) => Direction::Right,
        (std::cmp::Ordering::Greater, _) => Direction::Left,
        (_, true) => Direction::Down,
        (_, false) => Direction::Up,
    };
    // A near hole is found quickly anyway, so it earns less patience.
    let mut steps = steps.min((start.distance(hole) as usize).saturating_pow(2));
    let mut furthest = start;
    while furthest != hole {
        let ahead = heading(furthest);
        if stage.floor.contains(furthest.step(ahead)) {
            furthest = furthest.step(ahead);
            continue;
        }
        let (mut at, mut wall) = (furthest, ahead);
        while !is_on_way(at) || at.distance(hole) >= furthest.distance(hole) {
            let along = wall.clockwise();
            (at, wall) = match at.step(along) {
                beside if !stage.floor.contains(beside) => (at, along),
                beside if !stage.floor.contains(beside.step(wall)) => (beside, wall),
                beside => (beside.step(wall), along.opposite()),
            };
            if (at, wall) == (furthest, ahead) {
                return true;
            }
            let Some(left) = steps.checked_sub(1) else { return false };
            steps = left;
        }
        furthest = at;
    }
    false
}
