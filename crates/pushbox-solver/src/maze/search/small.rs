//! A maze of up to 24×31, as bits in three vectors: a lane for each row.
//!
//! First suppose that the player can always get behind the box. It can then move along a row wherever there is floor
//! on both sides, and the same for a column, so one layer of its search is a few shifts. With column 0 on the left:
//!
//! ```text
//! floor                1 1 1 1 0 1 1 1
//! floor on both sides  0 1 1 0 0 0 1 0      floor << 1 & floor >> 1
//! the box              0 0 1 0 0 1 0 0
//! after a push         0 1 0 1 0 0 0 0      what is in both, shifted each way
//! ```
//!
//! That loses no route. So if the box does not get to the target, the maze is impossible, as most impossible mazes
//! show. If it does, any true route of as few pushes goes through these layers, and is the best. Mostly there is one.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};
use grid_core::{Direction, Pos};

use super::course::{Cell, Choice, Course, Walking};
use crate::maze::model::Maze;
use crate::route::Step;
use crate::sides::{BySide, Sides};

const LANES: usize = 8;
const MAX_VECTORS: usize = 3;
/// Cells are numbered in a square of this side, round and round. Its last row and column are always rock.
const SIDE: usize = 32;
const CELLS: usize = SIDE * SIDE;
const OFFSETS: BySide<usize> = BySide([CELLS - SIDE, SIDE, CELLS - 1, 1]);

/// A set of cells.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Rows([u32; SIDE]);

impl Rows {
    #[inline(always)]
    fn has(&self, Cell(cell): Cell) -> bool {
        self.0[cell / SIDE % SIDE] >> (cell % SIDE) & 1 == 1
    }
}

#[derive(Debug, Default)]
pub(super) struct Search {
    floor: Rows,
    is_one_vector: bool,
    /// Where the box can first be after each number of pushes.
    layers: Vec<Rows>,
    /// The same for the steps of the last walk, from its end.
    walk: Vec<Rows>,
    best_pushes: Vec<BySide<Direction>>,
}

impl Search {
    pub(super) fn fits(maze: &Maze) -> bool {
        maze.rows() <= MAX_VECTORS * LANES && maze.cols() < SIDE
    }

    /// No route has fewer pushes. It is `None` if there is no route.
    pub(super) fn least_pushes(&mut self, maze: &Maze) -> Option<u32> {
        (self.floor, self.is_one_vector) = (Rows::default(), maze.rows() <= LANES);
        self.floor.0.iter_mut().zip(maze.floor.words()).for_each(|(row, &word)| *row = word as u32);
        self.best_pushes.resize(CELLS, BySide::filled(Direction::Up));
        let flood = Flood {
            floor: &self.floor,
            from: self.cell(maze.box_at),
            to: self.cell(maze.target),
            box_at: None,
            most: u32::MAX,
        };
        flood.run(self.is_one_vector, &mut self.layers)
    }

    pub(super) fn states(&self) -> u64 {
        self.layers.iter().flat_map(|layer| layer.0).map(|row| u64::from(row.count_ones())).sum()
    }

    /// The steps of the shortest walk, if it has at `most` so many.
    fn walk(&mut self, from: Cell, to: Cell, box_at: Cell, most: Walking) -> Option<u32> {
        let flood =
            Flood { floor: &self.floor, from: to, to: from, box_at: Some(box_at), most: most.min(CELLS as u64) as u32 };
        flood.run(self.is_one_vector, &mut self.walk)
    }
}

impl Course for Search {
    #[inline]
    fn cells(&self) -> usize {
        CELLS
    }

    #[inline]
    fn cell(&self, at: Pos) -> Cell {
        Cell(at.row as usize * SIDE + at.col as usize)
    }

    #[inline]
    fn step(&self, Cell(cell): Cell, toward: Direction) -> Cell {
        Cell((cell + OFFSETS[toward]) % CELLS)
    }

    #[inline]
    fn is_floor(&self, cell: Cell) -> bool {
        self.floor.has(cell)
    }

    #[inline]
    fn arrivals(&self, cell: Cell, pushes: u32) -> Sides {
        let before = &self.layers[pushes as usize - 1];
        Sides::from_fn(|side| {
            let from = self.step(cell, side);
            before.has(from) & self.is_floor(self.step(from, side))
        })
    }

    #[inline]
    fn best_push(&self, cell: Cell, side: Direction) -> Direction {
        self.best_pushes[cell.0][side]
    }

    #[inline]
    fn set_best_push(&mut self, cell: Cell, side: Direction, push: Direction) {
        self.best_pushes[cell.0][side] = push;
    }

    fn choose(
        &mut self,
        from: Cell,
        box_at: Cell,
        after: BySide<Walking>,
        mut best: Choice,
        steps: Option<&mut Vec<Step>>,
    ) -> Choice {
        let mut last = None;
        for push in Direction::ALL {
            let behind = self.step(box_at, push.opposite());
            let least = (from.0 / SIDE).abs_diff(behind.0 / SIDE) + (from.0 % SIDE).abs_diff(behind.0 % SIDE);
            if Choice::new(after[push] + least as Walking, push) < best {
                last = Some(push);
                if let Some(walked) = self.walk(from, behind, box_at, best.walking() - after[push]) {
                    best = best.min(Choice::new(after[push] + Walking::from(walked), push));
                }
            }
        }
        if let Some(steps) = steps.filter(|_| best != Choice::NONE) {
            let (mut cell, walked) = (from, best.walking() - after[best.push()]);
            if last != Some(best.push()) {
                self.walk(from, self.step(box_at, best.push().opposite()), box_at, walked);
            }
            steps.extend(self.walk[..walked as usize].iter().rev().map(|nearer| {
                let toward =
                    Sides::from_fn(|toward| nearer.has(self.step(cell, toward))).first().unwrap_or(Direction::Up);
                cell = self.step(cell, toward);
                Step::Walk(toward)
            }));
        }
        best
    }
}

/// A breadth-first search for the box, or for a player who must keep off it.
#[derive(Clone, Copy)]
struct Flood<'a> {
    floor: &'a Rows,
    from: Cell,
    to: Cell,
    /// It is absent if the box is what moves.
    box_at: Option<Cell>,
    most: u32,
}

impl Flood<'_> {
    /// The distance, if it is within the `most`. The `layers` get the cells at each lesser one.
    #[inline]
    fn run(&self, is_one_vector: bool, layers: &mut Vec<Rows>) -> Option<u32> {
        match is_one_vector {
            true => dispatch!(Level::new(), simd => self.run_on::<_, 1>(simd, layers)),
            false => dispatch!(Level::new(), simd => self.run_on::<_, MAX_VECTORS>(simd, layers)),
        }
    }

    #[inline(always)]
    fn run_on<S: Simd, const VECTORS: usize>(&self, simd: S, layers: &mut Vec<Rows>) -> Option<u32> {
        let none = u32x8::splat(simd, 0);
        let (mut floor, mut layer, mut goal) = ([none; VECTORS], [none; VECTORS], [none; VECTORS]);
        for index in 0..VECTORS {
            let in_the_way = if let Some(cell) = self.box_at { only(simd, cell, index) } else { none };
            floor[index] = u32x8::from_slice(simd, &self.floor.0[index * LANES..][..LANES]) ^ in_the_way;
            (layer[index], goal[index]) = (only(simd, self.from, index), only(simd, self.to, index));
        }

        // The cells from which it can move along a row, and along a column.
        let (mut along_row, mut along_column, mut open) = ([!none; VECTORS], [!none; VECTORS], floor);
        for index in 0..VECTORS {
            open[index] ^= layer[index];
            if self.box_at.is_none() {
                let [above, below] = shifted(floor, index, none);
                (along_row[index], along_column[index]) = (floor[index] << 1 & floor[index] >> 1, above & below);
            }
        }

        layers.clear();
        if self.from == self.to {
            return Some(0);
        }
        for distance in 1..self.most + u32::from(self.most < u32::MAX) {
            let (mut stored, mut upright) = (Rows::default(), layer);
            for index in 0..VECTORS {
                layer[index].store_slice(&mut stored.0[index * LANES..][..LANES]);
                upright[index] &= along_column[index];
            }
            layers.push(stored);
            let (mut any, mut arrived) = (none, none);
            for index in 0..VECTORS {
                let (level, [above, below]) = (layer[index] & along_row[index], shifted(upright, index, none));
                layer[index] = (level << 1 | level >> 1 | above | below) & open[index];
                open[index] ^= layer[index];
                (any, arrived) = (any | layer[index], arrived | layer[index] & goal[index]);
            }
            let has_arrived = arrived.simd_eq(0).any_false();
            if has_arrived | any.simd_eq(0).all_true() {
                return has_arrived.then_some(distance);
            }
        }
        None
    }
}

/// The part of a set of one cell that is in the vector `index`.
#[inline(always)]
fn only<S: Simd>(simd: S, Cell(cell): Cell, index: usize) -> u32x8<S> {
    let rows = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + (index * LANES) as u32;
    rows.simd_eq((cell / SIDE) as u32).select(u32x8::splat(simd, 1 << (cell % SIDE)), u32x8::splat(simd, 0))
}

/// For each row of the vector `index`, the one above it and the one below.
#[inline(always)]
fn shifted<S: Simd, const VECTORS: usize>(set: [u32x8<S>; VECTORS], index: usize, none: u32x8<S>) -> [u32x8<S>; 2] {
    let above = if index > 0 { set[index - 1] } else { none };
    let below = if index + 1 < VECTORS { set[index + 1] } else { none };
    [above.slide::<7>(set[index]), set[index].slide::<1>(below)]
}
