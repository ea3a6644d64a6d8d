//! Breadth-first search from both ends. Every roll can be undone, so the two sides search alike.
//!
//! Three things keep it ahead of the plain search: both sides mark one array, the smaller frontier is
//! the one to grow, and either side running dry proves that there is no route.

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
    trail.reach(start, End::Start, Direction::Up);
    trail.reach(goal, End::Hole, Direction::Up);
    *states = 2;
    let (mut forward, mut backward, mut level) = (vec![start], vec![goal], Vec::new());
    while !forward.is_empty() && !backward.is_empty() {
        let (end, frontier) =
            if forward.len() <= backward.len() { (End::Start, &mut forward) } else { (End::Hole, &mut backward) };
        std::mem::swap(frontier, &mut level);
        for block in level.drain(..) {
            for roll in Direction::ALL {
                let next = block.roll(roll);
                if !stage.holds(next) {
                    continue;
                }
                match trail.reached_from(next) {
                    None => {
                        trail.reach(next, end, roll);
                        watch(next, block, end);
                        frontier.push(next);
                        *states += 1;
                    }
                    Some(other) if other == end => {}
                    // Whole levels are grown in turn, so the first meeting is on a shortest route.
                    Some(_) => {
                        let (near, roll, far) =
                            if end == End::Start { (block, roll, next) } else { (next, roll.opposite(), block) };
                        return Some([trail.forth(start, near), vec![roll], trail.back(far, goal)].concat());
                    }
                }
            }
        }
    }
    None
}
