//! Every position that pushes can reach in a small level, and how tangled its solutions are.
//!
//! A *run* is a stretch of pushes that moves one box only. A level that needs many runs has boxes that are in each
//! other's way. Its *split* is the same count when the boxes form two groups, and a run may move any box of one group. It is
//! high only if the level cannot be solved a half at a time.

use std::collections::VecDeque;

use grid_core::{Budget, Direction, Grid, Limit, Pos, Rules};
use hashbrown::{HashMap, HashSet};

use crate::sokoban::level::Level;

/// A set of floor cells, by their numbers.
type Cells = u128;
/// The number of a cell that is wall.
const WALL: u8 = u8::MAX;
/// A level with more positions than this is not searched whole.
const MAX_POSITIONS: usize = 400_000;
/// About the memory of one position: its pushes, its parents and its places in the tables.
const POSITION_BYTES: usize = 320;
const POSITIONS_PER_CHECK: usize = 1024;
/// What one position counts for, in the units of `Limits::with_work`.
const POSITION_WORK: u64 = 60;

fn one(cell: u8) -> Cells {
    Cells::checked_shl(1, cell.into()).unwrap_or(0)
}

fn members(mut cells: Cells) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then_some(cells.trailing_zeros() as u8)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The cells inside a level's walls.
struct Floor {
    numbers: Grid<u8>,
    /// For each cell, its neighbours in the order of `Direction::ALL`, and the same as a set.
    beside: Vec<[u8; 4]>,
    neighbours: Vec<Cells>,
}

impl Floor {
    fn of(level: &Level) -> Option<Self> {
        let cells: Vec<Pos> = level.interior().iter().collect();
        if cells.len() > Cells::BITS as usize {
            return None;
        }
        let number = |at: Pos| cells.binary_search(&at).map_or(WALL, |number| number as u8);
        let beside: Vec<[u8; 4]> = cells.iter().map(|at| Direction::ALL.map(|way| number(at.step(way)))).collect();
        let neighbours = beside.iter().map(|cells| cells.iter().map(|&cell| one(cell)).sum()).collect();
        Some(Self { numbers: Grid::from_fn(level.rows(), level.cols(), number), beside, neighbours })
    }

    fn set(&self, cells: impl Iterator<Item = Pos>) -> Cells {
        cells.map(|at| one(self.numbers[at])).sum()
    }

    /// Where the player can walk.
    fn region(&self, player: u8, boxes: Cells) -> Cells {
        let (mut region, mut edge) = (one(player), one(player));
        while edge != 0 {
            edge = members(edge).fold(0, |next, cell| next | self.neighbours[usize::from(cell)]) & !(region | boxes);
            region |= edge;
        }
        region
    }

    /// The cells behind and ahead of a box, for each direction that has floor on both.
    fn lines(&self, cell: u8) -> impl Iterator<Item = (u8, u8)> {
        let beside = self.beside[usize::from(cell)];
        let line = move |way: Direction| (beside[way.opposite() as usize], beside[way as usize]);
        Direction::ALL.into_iter().map(line).filter(|&(behind, ahead)| behind != WALL && ahead != WALL)
    }

    /// The cells from which a lone box could be pushed to a goal, if the player could get anywhere.
    fn live(&self, goals: Cells) -> Cells {
        let mut live = goals;
        let leads_on = |cell: u8, live: Cells| self.lines(cell).any(|(_, ahead)| live & one(ahead) != 0);
        while let Some(cell) = (0..self.beside.len() as u8).find(|&cell| live & one(cell) == 0 && leads_on(cell, live))
        {
            live |= one(cell);
        }
        live
    }
}

#[derive(Clone, Copy)]
struct Push {
    /// The position that it leads to.
    next: u32,
    from: u8,
    to: u8,
}

/// The positions, of which the first is the start, and the pushes between them. No push is onto a dead cell.
pub(in crate::sokoban) struct PushGraph {
    boxes: Vec<Cells>,
    goals: Cells,
    pushes: Vec<Push>,
    /// Where each position's pushes begin, and then where the last one's end.
    first_push: Vec<u32>,
    is_solvable: Vec<bool>,
}

impl PushGraph {
    /// It is `None` if the level is too large. Boxes outside the walls are passed over.
    pub(in crate::sokoban) fn of(level: &Level, budget: &mut Budget) -> Result<Option<Self>, Limit> {
        let (Some(floor), start) = (Floor::of(level), level.start()) else { return Ok(None) };
        let (boxes, goals) = (floor.set(start.boxes()), floor.set(level.goals()));
        let (live, first) = (floor.live(goals), (boxes, floor.region(floor.numbers[start.player()], boxes)));
        let (mut positions, mut numbers) = (vec![first], HashMap::<_, u32>::from([(first, 0)]));
        let (mut pushes, mut first_push) = (Vec::new(), vec![0]);
        while let Some(&(boxes, region)) = positions.get(first_push.len() - 1) {
            if positions.len() > MAX_POSITIONS {
                return Ok(None);
            } else if first_push.len() % POSITIONS_PER_CHECK == 0 {
                budget.spend(POSITIONS_PER_CHECK as u64 * POSITION_WORK);
                budget.check(positions.len() * POSITION_BYTES)?;
            }
            for from in members(if boxes == goals { 0 } else { boxes }) {
                let is_legal = |&(behind, to): &(u8, u8)| region & one(behind) != 0 && live & !boxes & one(to) != 0;
                for (_, to) in floor.lines(from).filter(is_legal) {
                    let moved = boxes ^ one(from) ^ one(to);
                    let next = *numbers.entry((moved, floor.region(from, moved))).or_insert_with_key(|&position| {
                        positions.push(position);
                        positions.len() as u32 - 1
                    });
                    pushes.push(Push { next, from, to });
                }
            }
            first_push.push(pushes.len() as u32);
        }
        drop(numbers);
        let boxes = positions.into_iter().map(|(boxes, _)| boxes).collect();
        let graph = Self { boxes, goals, pushes, first_push, is_solvable: Vec::new() };
        Ok(Some(Self { is_solvable: graph.solvable(), ..graph }))
    }

    fn pushes_from(&self, position: usize) -> &[Push] {
        &self.pushes[self.first_push[position] as usize..self.first_push[position + 1] as usize]
    }

    fn solvable(&self) -> Vec<bool> {
        let mut parents = vec![Vec::new(); self.boxes.len()];
        for position in 0..self.boxes.len() {
            self.pushes_from(position).iter().for_each(|push| parents[push.next as usize].push(position as u32));
        }
        let mut is_solvable: Vec<bool> = self.boxes.iter().map(|&boxes| boxes == self.goals).collect();
        let mut waiting: Vec<usize> = (0..self.boxes.len()).filter(|&position| is_solvable[position]).collect();
        while let Some(position) = waiting.pop() {
            let parents = parents[position].iter().map(|&parent| parent as usize);
            waiting.extend(parents.filter(|&parent| !std::mem::replace(&mut is_solvable[parent], true)));
        }
        is_solvable
    }

    /// The share of the positions that have no solution.
    pub(in crate::sokoban) fn dead_share(&self) -> f64 {
        self.is_solvable.iter().filter(|&&is_solvable| !is_solvable).count() as f64 / self.boxes.len() as f64
    }

    /// The fewest runs in any solution.
    pub(in crate::sokoban) fn runs(&self) -> Option<u32> {
        self.fewest_runs(0, |_, _, push| one(push.from))
    }

    /// The fewest runs when the boxes form two groups of equal size, under the best such grouping.
    #[cfg(feature = "generate")]
    pub(in crate::sokoban) fn split(&self) -> Option<u32> {
        let boxes: Vec<u8> = members(self.boxes[0]).collect();
        let halves = (0..1_u128 << boxes.len()).filter(|chosen| chosen.count_ones() as usize == boxes.len() / 2);
        let group = |chosen| members(chosen).map(|place| one(boxes[usize::from(place)])).sum::<Cells>();
        // Either group may go first.
        let firsts = halves.map(group).flat_map(|group| [group, self.boxes[0] ^ group]);
        let firsts: HashSet<Cells> = firsts.collect();
        firsts.into_iter().filter_map(|first| Some(1 + self.fewest_runs(first, |boxes, group, _| boxes ^ group)?)).min()
    }

    /// The fewest changes of the `group` of boxes that may be pushed. For a push of another box, `change` gives the new
    /// group from the boxes and the old group. It is a breadth-first search in which the other pushes are free.
    fn fewest_runs(&self, group: Cells, change: fn(Cells, Cells, Push) -> Cells) -> Option<u32> {
        let (mut waiting, mut seen) = (VecDeque::from([(0, group, 0)]), HashSet::new());
        while let Some((position, group, changes)) = waiting.pop_front() {
            let boxes = self.boxes[position];
            if boxes == self.goals {
                return Some(changes);
            } else if !seen.insert((position, group)) {
                continue;
            }
            for &push in self.pushes_from(position).iter().filter(|push| self.is_solvable[push.next as usize]) {
                let (next, moved) = (push.next as usize, one(push.from) ^ one(push.to));
                match group & one(push.from) {
                    0 => waiting.push_back((next, change(boxes, group, push) ^ moved, changes + 1)),
                    _ => waiting.push_front((next, group ^ moved, changes)),
                }
            }
        }
        None
    }
}
