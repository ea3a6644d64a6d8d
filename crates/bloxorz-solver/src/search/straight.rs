//! A proof of the fewest moves at the cost of one route instead of an area.
//!
//! Look along one axis. The block goes three cells in two rolls by tipping over and standing up, or one cell in one roll when
//! it lies the other way. That gives the fewest rolls along each axis, and no route beats their sum. On open floor there are
//! so many routes of just that length that one is soon found, depth first.
//!
//! ```text
//! X . . . . . . .      7 columns take 2 + 2 + 1 rolls, and 3 rows take 2. So any route of 7 is
//! . . . # . . . .      the best, such as R R R R D R D.
//! . . . . . . . .
//! . . . . . . . O
//! ```

use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::Pos;

use crate::{Block, Pose, Stage};

/// It gives up after this many tries for each move of the route.
const PATIENCE: usize = 4;
/// A shorter route is found as soon by the search.
const MIN_MOVES: usize = 100;

/// The fewest moves, if they are as few as the bound allows and such a route is easy to find.
pub(super) fn fewest_moves(stage: &Stage, start: Block) -> Option<u32> {
    let moves = least_moves(start, stage.hole) as usize;
    if moves < MIN_MOVES {
        return None;
    }
    // The route so far ends at `depth`. Past that are the blocks from which it has failed, which it does not try again.
    let (mut route, mut depth) = (vec![(start, 0)], 0);
    for _ in 0..PATIENCE * moves {
        let (block, tried) = &mut route[depth];
        let onward = rolls(*block, stage.hole)
            .into_iter()
            .skip(*tried)
            .inspect(|_| *tried += 1)
            .find(|&next| least_moves(next, stage.hole) as usize == moves - depth - 1 && stage.holds(next));
        match (onward, route.get_mut(depth + 1)) {
            (None, _) => depth = depth.checked_sub(1)?,
            (Some(_), _) if depth + 1 == moves => return Some(moves as u32),
            (Some(next), Some((failed, _))) if next == *failed => {}
            (Some(next), Some(slot)) => (*slot, depth) = ((next, 0), depth + 1),
            (Some(next), None) => {
                route.push((next, 0));
                depth += 1;
            }
        }
    }
    None
}

/// The two rolls towards the hole. The one along the longer way is first, as most routes lie near a diagonal.
fn rolls(block: Block, hole: Pos) -> [Block; 2] {
    let (down, right) = (hole.row - block.at.row, hole.col - block.at.col);
    let [upright, level] = [if down > 0 { Down } else { Up }, if right > 0 { Right } else { Left }];
    if down.abs() > right.abs() { [upright, level] } else { [level, upright] }.map(|toward| block.roll(toward))
}

/// No route has fewer moves. It is 0 only for a block that stands in the hole.
fn least_moves(Block { at, pose }: Block, hole: Pos) -> u32 {
    let along = |from: i32, to: i32, is_lying: bool| {
        let rolls = |from: i32| from.abs_diff(to) - from.abs_diff(to) / 3;
        if is_lying { 1 + rolls(from - 1).min(rolls(from + 2)) } else { rolls(from) }
    };
    along(at.row, hole.row, pose == Pose::Down) + along(at.col, hole.col, pose == Pose::Across)
}
