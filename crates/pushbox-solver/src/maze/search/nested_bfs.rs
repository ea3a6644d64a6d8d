//! A breadth-first search over pushes, with another for each walk between them.
//!
//! Two things are easy to get wrong. A state is the box's cell and the side that the player is on, not
//! the cell alone. And the first way to a state has the fewest pushes, but maybe not the fewest moves,
//! so a whole level is compared before the next one starts.

use grid_core::{Direction, Grid, Pos};

use crate::maze::model::Maze;
use crate::route::Step;

/// The best way to a state.
#[derive(Clone, Copy)]
struct Arrival {
    box_at: Pos,
    player: Pos,
    push: Direction,
    moves: usize,
    parent: usize,
}

pub(super) fn search(maze: &Maze, states: &mut u64) -> Option<Vec<Step>> {
    let mut walker = Walker { maze, came: Grid::filled(maze.rows(), maze.cols(), None), queue: Vec::new() };
    // For each cell and last push, where that state was put in `arrivals`.
    let mut known: Grid<[Option<u32>; 4]> = Grid::filled(maze.rows(), maze.cols(), [None; 4]);
    let start = Arrival { box_at: maze.box_at, player: maze.player, push: Direction::Up, moves: 0, parent: 0 };
    let (mut arrivals, mut level) = (vec![start], 0..1);
    while !level.is_empty() {
        *states = arrivals.len() as u64;
        let finished = level.clone().filter(|&index| arrivals[index].box_at == maze.target);
        if let Some(best) = finished.min_by_key(|&index| arrivals[index].moves) {
            return Some(route(&mut walker, &arrivals, best));
        }
        for parent in level.clone() {
            let from = arrivals[parent];
            for push in Direction::ALL {
                let (behind, ahead) = (from.box_at.step(push.opposite()), from.box_at.step(push));
                if !maze.floor.contains(behind) || !maze.floor.contains(ahead) {
                    continue;
                }
                let slot = known[ahead][push as usize].map(|index| index as usize);
                if slot.is_some_and(|index| index < level.end) {
                    continue;
                }
                let Some(walk) = walker.walk(from.player, behind, from.box_at) else { continue };
                let moves = from.moves + walk.len() + 1;
                let arrival = Arrival { box_at: ahead, player: from.box_at, push, moves, parent };
                match slot {
                    Some(index) if moves < arrivals[index].moves => arrivals[index] = arrival,
                    Some(_) => {}
                    None => {
                        known[ahead][push as usize] = Some(arrivals.len() as u32);
                        arrivals.push(arrival);
                    }
                }
            }
        }
        level = level.end..arrivals.len();
        // With each level in the order of its sequences of pushes, the first of equals always wins.
        arrivals[level.clone()].sort_by_key(|arrival| (arrival.parent, arrival.push));
    }
    None
}

fn route(walker: &mut Walker, arrivals: &[Arrival], mut index: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    while index != 0 {
        let Arrival { push, parent, .. } = arrivals[index];
        let from = arrivals[parent];
        let walk = walker.walk(from.player, from.box_at.step(push.opposite()), from.box_at);
        steps.push(Step::Push(push));
        steps.extend(walk.into_iter().flatten().rev().map(Step::Walk));
        index = parent;
    }
    steps.reverse();
    steps
}

struct Walker<'a> {
    maze: &'a Maze,
    came: Grid<Option<Direction>>,
    queue: Vec<Pos>,
}

impl Walker<'_> {
    /// The shortest walk that keeps off the box. A queue makes it the first in `n s w e` order.
    fn walk(&mut self, from: Pos, to: Pos, box_at: Pos) -> Option<Vec<Direction>> {
        for at in self.queue.drain(..) {
            self.came[at] = None;
        }
        self.queue.push(from);
        let mut head = 0;
        while *self.queue.get(head)? != to {
            for toward in Direction::ALL {
                let next = self.queue[head].step(toward);
                if self.maze.floor.contains(next) && next != box_at && next != from && self.came[next].is_none() {
                    self.came[next] = Some(toward);
                    self.queue.push(next);
                }
            }
            head += 1;
        }
        let (mut walk, mut at) = (Vec::new(), to);
        while let Some(toward) = self.came[at] {
            walk.push(toward);
            at = at.step(toward.opposite());
        }
        walk.reverse();
        Some(walk)
    }
}
