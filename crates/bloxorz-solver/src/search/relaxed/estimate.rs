//! The moves that a piece needs at least, with every bridge on. One move lowers it by at most 1, as A* wants.
//!
//! For the whole block it is the distance to the hole, by a search back from there. Pairs of cubes are many, but
//! they move independently until they join. So each cube has a *share*: its own way to some lying block, and half
//! of that block's moves. That leaves out the way that the cubes must go to meet, which a table of [`Pairs`] has.

use std::collections::VecDeque;

use grid_core::Limit;

use super::cell_table::{Cell, CellTable, Halves};
use super::pairs::Pairs;

/// The moves of a piece that can never win. It can still be added to.
const NEVER: u32 = u32::MAX / 8;

#[derive(Debug)]
pub(super) enum Estimate {
    Shared(Shares),
    Exact(Pairs),
}

impl Estimate {
    /// It stops if `check` fails.
    pub(super) fn new(table: &CellTable, mut check: impl FnMut() -> Result<(), Limit>) -> Result<Self, Limit> {
        let mut shares = Shares { blocks: vec![NEVER; 3 * table.cells()], cubes: vec![2 * NEVER; table.cells()] };
        let mut sources = vec![(0, table.won)];

        // Cubes get their shares from blocks, and a block on a splitter gets its moves from its cubes. Go round
        // until nothing falls.
        while !sources.is_empty() {
            check()?;
            shares.lower(table, sources);
            let splitters = table.splitters.iter().map(|&(block, cubes)| (shares.of(table, cubes), block));
            sources = splitters.filter(|&(moves, block)| moves < shares.of(table, block)).collect();
            sources.sort_by_key(|&(moves, _)| moves);
        }
        Ok(Self::Shared(shares))
    }

    /// It is `None` if the piece can never win.
    #[inline(always)]
    pub(super) fn of(&self, table: &CellTable, piece: Halves) -> Option<u32> {
        match self {
            Self::Shared(shares) => Some(shares.of(table, piece)).filter(|&moves| moves < NEVER),
            Self::Exact(pairs) => pairs.of(piece),
        }
    }
}

#[derive(Debug)]
pub(super) struct Shares {
    /// By [`block_index`].
    blocks: Vec<u32>,
    /// For each cell, in half moves.
    cubes: Vec<u32>,
}

#[inline]
fn block_index(Halves(first, second): Halves) -> usize {
    3 * first as usize + (second - first).min(2) as usize
}

impl Shares {
    #[inline]
    fn of(&self, table: &CellTable, piece: Halves) -> u32 {
        match table.is_whole(piece) {
            true => self.blocks[block_index(piece)],
            false => (self.cubes[piece.0 as usize] + self.cubes[piece.1 as usize]).div_ceil(2),
        }
    }

    /// Takes in the moves of some blocks, the fewest first.
    fn lower(&mut self, table: &CellTable, sources: Vec<(u32, Halves)>) {
        let mut joins = Vec::new();
        let before = |moves: u32, block: Halves| {
            if !block.is_standing() {
                joins.extend([(moves, block.0), (moves, block.1)]);
            }
            table.blocks_before(block)
        };
        spread(&mut self.blocks, block_index, sources, 1, before);
        spread(&mut self.cubes, |cell: Cell| cell as usize, joins, 2, |_, cell| table.floor_beside(cell));
    }
}

/// Breadth-first search that lowers the `distances`, from `sources` that are in order of theirs. Each item that
/// falls is given to `before`, for those that are a `step` further.
fn spread<T: Copy, I: Iterator<Item = T>>(
    distances: &mut [u32],
    index: impl Fn(T) -> usize,
    sources: Vec<(u32, T)>,
    step: u32,
    mut before: impl FnMut(u32, T) -> I,
) {
    let mut queues = [VecDeque::from(sources), VecDeque::new()];
    let nearest = |queue: &VecDeque<(u32, T)>| queue.front().map_or(u32::MAX, |&(distance, _)| distance);
    while let Some((distance, item)) = queues[usize::from(nearest(&queues[1]) < nearest(&queues[0]))].pop_front() {
        if distance < distances[index(item)] {
            distances[index(item)] = distance;
            let further = before(distance, item).filter(|&item| distance + step < distances[index(item)]);
            queues[1].extend(further.map(|item| (distance + step, item)));
        }
    }
}
