//! The fewest moves, once the fewest pushes are known.
//!
//! It goes back from the target one push at a time, through the course's arrivals only, and notes the best
//! push for each. Most walks are no step or two round a corner. Any other is searched only if it could
//! still be the best, and only as far as it could.
//!
//! ```text
//! . . .      . S .      # S .      To push the box right, the player takes
//! S B .      . B .      . B .      no step, then two round the corner,
//! . . .      . . .      . . .      and then six, which must be searched for.
//! ```

use std::hint::select_unpredictable;

use grid_core::Direction;

use super::course::{Cell, Choice, Course, NEVER, Walking};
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
    /// The best route of `pushes` pushes, if the course has one.
    pub(super) fn route(&mut self, maze: &Maze, course: &mut impl Course, pushes: u32) -> Option<Vec<Step>> {
        if self.slots.len() < course.cells() {
            self.slots = vec![0; course.cells()];
        }
        let target = course.cell(maze.target);
        self.earlier.clear();
        for side in course.arrivals(target, pushes).iter() {
            self.arrive(course, target, side, 0);
        }
        for so_far in (1..pushes).rev() {
            std::mem::swap(&mut self.stops, &mut self.earlier);
            self.earlier.clear();
            for index in 0..self.stops.len() {
                let stop = self.stops[index];
                for side in course.arrivals(stop.cell, so_far).iter() {
                    let best = best_push(course, stop, side);
                    if best != Choice::NONE {
                        course.set_best_push(stop.cell, side, best.push());
                        self.arrive(course, stop.cell, side, best.walking());
                    }
                }
            }
        }
        follow(maze, course, *self.earlier.first()?, pushes)
    }

    /// Notes the push that brings the box to `cell` with the player on `side`.
    #[inline]
    fn arrive(&mut self, course: &impl Course, cell: Cell, side: Direction, walking: Walking) {
        let from = course.step(cell, side);
        let (slot, count) = (&mut self.slots[from.0], self.earlier.len());
        // A new stop is written down and then taken back if it is not needed, as a branch on that could not be guessed.
        self.earlier.push(Stop { cell: from, after: BySide::filled(NEVER) });
        let known = count.min(*slot as usize);
        *slot = select_unpredictable(self.earlier[known].cell == from, known, count) as u32;
        self.earlier.truncate(count + usize::from(*slot as usize == count));
        self.earlier[*slot as usize].after[side.opposite()] = walking;
    }
}

/// Whether the player on `side` can go round a corner to get behind the box for a `push` across that side.
#[inline]
fn is_corner_open(course: &impl Course, cell: Cell, side: Direction, push: Direction) -> bool {
    course.is_floor(course.step(course.step(cell, side), push.opposite()))
}

#[inline]
fn best_push(course: &mut impl Course, Stop { cell, after }: Stop, side: Direction) -> Choice {
    let choice = |push: Direction, walk: Walking| Choice::new(after[push] + walk, push);
    let (mut best, mut best_far) = (Choice::NONE.min(choice(side.opposite(), 0)), choice(side, LONG_WALK));
    for push in [side.clockwise(), side.clockwise().opposite()] {
        let is_open = is_corner_open(course, cell, side, push);
        best = best.min(select_unpredictable(is_open, choice(push, CORNER), Choice::NONE));
        best_far = best_far.min(choice(push, LONG_WALK));
    }
    if best_far > best {
        return best;
    }
    let pushes = course.joined(cell, side).opposite();
    let after = BySide::from_fn(|push| if pushes.has(push) { after[push] } else { NEVER });
    course.choose(course.step(cell, side), cell, after, best, None)
}

/// Plays the noted pushes from the `start`, with the walks between them.
fn follow(maze: &Maze, course: &mut impl Course, start: Stop, pushes: u32) -> Option<Vec<Step>> {
    const USUAL_WALKING: usize = 48;
    let mut cell = start.cell;
    let is_only =
        |push: Direction| Direction::ALL.into_iter().all(|other| other == push || start.after[other] >= NEVER);
    let (mut push, mut steps) = course.take_approach().filter(|&(push, _)| is_only(push)).or_else(|| {
        let mut steps = Vec::with_capacity(2 * pushes as usize + USUAL_WALKING);
        let first = course.choose(course.cell(maze.player), cell, start.after, Choice::NONE, Some(&mut steps));
        (first != Choice::NONE).then_some((first.push(), steps))
    })?;
    for _ in 1..pushes {
        steps.push(Step::Push(push));
        let (last, side) = (push, push.opposite());
        cell = course.step(cell, last);
        push = course.best_push(cell, side);
        if push == last {
            continue;
        }
        if push != side && is_corner_open(course, cell, side, push) {
            steps.extend([Step::Walk(push.opposite()), Step::Walk(last)]);
        } else {
            let only = BySide::from_fn(|other| if other == push { 0 } else { NEVER });
            course.choose(course.step(cell, side), cell, only, Choice::NONE, Some(&mut steps));
        }
    }
    steps.push(Step::Push(push));
    Some(steps)
}
