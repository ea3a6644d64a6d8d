//! Breadth-first search, as in the textbook.

use std::collections::VecDeque;

use grid_core::Direction;

use super::trail::{End, Trail};
use crate::{Block, Stage};

/// It tells `watch` of each state that it reaches, and of the one before that.
pub(super) fn search(
    stage: &Stage,
    start: Block,
    trail: &mut Trail,
    states: &mut u64,
    mut watch: impl FnMut(Block, Block, End),
) -> Option<Vec<Direction>> {
    let goal = Block::standing(stage.hole);
    let mut queue = VecDeque::from([start]);
    trail.reach(start, End::Start, Direction::Up);
    *states = 1;
    while let Some(block) = queue.pop_front() {
        for roll in Direction::ALL {
            let next = block.roll(roll);
            if stage.holds(next) && trail.reached_from(next).is_none() {
                trail.reach(next, End::Start, roll);
                watch(next, block, End::Start);
                *states += 1;
                if next == goal {
                    return Some(trail.forth(start, goal));
                }
                queue.push_back(next);
            }
        }
    }
    None
}
