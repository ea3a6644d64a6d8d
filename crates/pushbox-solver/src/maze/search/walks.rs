//! The fewest moves, once the fewest pushes are known.
//!
//! It goes back from the target one push at a time, through timely arrivals only, and notes the best
//! push for each. Most walks are no step or two round a corner. Any other is searched only if it could
//! still be the best, and only as far as it could.
//!
//! ```text
//! . . .      . S .      # S .      To push the box right, the player takes
//! S B .      . B .      . B .      no step, then two round the corner,
//! . . .      . . .      . . .      and then six, which must be searched for.
//! ```

use grid_core::Direction;

use super::ground::{Cell, Choice, Ground, NEVER, Walking};
use super::pushes;
use super::squares::Note;
use crate::maze::model::Maze;
use crate::route::Step;
use crate::sides::BySide;

/// The steps from one side of the box round a corner, and the fewest of any longer walk between sides.
const CORNER: Walking = 2;
const LONG_WALK: Walking = 4;

/// A cell that the box passes on a route of the fewest pushes.
#[derive(Clone, Copy, Debug)]
struct Stop {
    cell: Cell,
    /// The least walking that follows each push from here.
    after: BySide<Walking>,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    stops: Vec<Stop>,
    earlier: Vec<Stop>,
    /// Where each cell is in `earlier`. It is never cleared: an entry counts only if the stop agrees.
    slots: Vec<u32>,
}

impl Search {
    /// The best route of `pushes` pushes, unless the player cannot reach the box.
    pub(super) fn route(&mut self, maze: &Maze, found: &mut pushes::Search, pushes: u32) -> Option<Vec<Step>> {
        if self.slots.len() < found.ground.cells.len() {
            self.slots = vec![0; found.ground.cells.len()];
        }
        let target = found.ground.cell(maze.target);
        self.earlier.clear();
        for side in found.squares.get(target, Note::Timely).iter() {
            self.arrive(&found.ground, target, side, 0);
        }
        for _ in 1..pushes {
            std::mem::swap(&mut self.stops, &mut self.earlier);
            self.earlier.clear();
            for index in 0..self.stops.len() {
                let stop = self.stops[index];
                for side in found.squares.get(stop.cell, Note::Timely).iter() {
                    let best = best_push(found, stop, side);
                    if best != Choice::NONE {
                        found.squares.set_best_push(stop.cell, side, best.push);
                        self.arrive(&found.ground, stop.cell, side, best.walking);
                    }
                }
            }
        }
        follow(maze, found, self.earlier[0], pushes)
    }

    /// Notes the push that brings the box to `cell` with the player on `side`.
    #[inline]
    fn arrive(&mut self, ground: &Ground, cell: Cell, side: Direction, walking: Walking) {
        let from = ground.step(cell, side);
        let slot = &mut self.slots[from.0];
        if self.earlier.get(*slot as usize).is_none_or(|stop| stop.cell != from) {
            *slot = self.earlier.len() as u32;
            self.earlier.push(Stop { cell: from, after: BySide::filled(NEVER) });
        }
        self.earlier[*slot as usize].after[side.opposite()] = walking;
    }
}

/// Whether the player on `side` can go round a corner to get behind the box for a `push` across that side.
#[inline]
fn is_corner_open(ground: &Ground, cell: Cell, side: Direction, push: Direction) -> bool {
    ground.is_floor(ground.step(ground.step(cell, side), push.opposite()))
}

#[inline]
fn best_push(found: &mut pushes::Search, Stop { cell, mut after }: Stop, side: Direction) -> Choice {
    let straight = side.opposite();
    let mut best = Choice::NONE.min(Choice { walking: after[straight], push: straight });
    after[straight] = NEVER;
    for push in [side.clockwise(), side.clockwise().opposite()] {
        if is_corner_open(&found.ground, cell, side, push) {
            best = best.min(Choice { walking: after[push] + CORNER, push });
            after[push] = NEVER;
        }
    }
    if Direction::ALL.into_iter().all(|push| Choice { walking: after[push] + LONG_WALK, push } > best) {
        return best;
    }
    let pushes = found.walls.joined(&found.ground, cell, side).opposite();
    let after = BySide::from_fn(|push| if pushes.has(push) { after[push] } else { NEVER });
    found.ground.choose(found.ground.step(cell, side), cell, after, best, None)
}

/// Plays the noted pushes from the `start`, with the walks between them.
fn follow(maze: &Maze, found: &mut pushes::Search, start: Stop, pushes: u32) -> Option<Vec<Step>> {
    const USUAL_WALKING: usize = 48;
    let (ground, mut cell) = (&mut found.ground, start.cell);
    let is_only =
        |push: Direction| Direction::ALL.into_iter().all(|other| other == push || start.after[other] >= NEVER);
    let (mut push, mut steps) = found.approach.take().filter(|&(push, _)| is_only(push)).or_else(|| {
        let mut steps = Vec::with_capacity(2 * pushes as usize + USUAL_WALKING);
        let first = ground.choose(ground.cell(maze.player), cell, start.after, Choice::NONE, Some(&mut steps));
        (first != Choice::NONE).then_some((first.push, steps))
    })?;
    for _ in 1..pushes {
        steps.push(Step::Push(push));
        let (last, side) = (push, push.opposite());
        cell = ground.step(cell, last);
        push = found.squares.best_push(cell, side);
        if push == last {
            continue;
        }
        if push != side && is_corner_open(ground, cell, side, push) {
            steps.extend([Step::Walk(push.opposite()), Step::Walk(last)]);
        } else {
            let only = BySide::from_fn(|other| if other == push { 0 } else { NEVER });
            ground.choose(ground.step(cell, side), cell, only, Choice::NONE, Some(&mut steps));
        }
    }
    steps.push(Step::Push(push));
    Some(steps)
}
