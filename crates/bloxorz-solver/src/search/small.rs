//! Breadth-first search of a board that is one tile wide and one or two high, all in registers.
//!
//! It grows from the hole, and keeps each layer whole, so the route is read back by looking in one layer
//! after another. A board of 10×14 is one tile, and a layer is three vectors. With no list of tiles and nothing
//! to set up, it takes a third of the time that `tiles` would.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};
use grid_core::{BitGrid, Direction};

use super::tile::{HEIGHT, Poses, ROWS, Stored, WIDTH, count, first_route};
use crate::{Block, Stage};

const MAX_TILES: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Search {
    /// The states at each distance from the hole, in `height` tiles each.
    layers: Vec<Stored>,
    height: usize,
}

impl Search {
    pub(super) fn fits(stage: &Stage) -> bool {
        stage.rows() <= MAX_TILES * HEIGHT && stage.cols() <= WIDTH
    }

    pub(super) fn fewest_moves(&mut self, level: Level, stage: &Stage, block: Block) -> Option<u32> {
        match stage.rows().div_ceil(HEIGHT) {
            ..=1 => dispatch!(level, simd => self.run::<_, 1>(simd, stage, block)),
            _ => dispatch!(level, simd => self.run::<_, MAX_TILES>(simd, stage, block)),
        }
    }

    #[inline(always)]
    fn run<S: Simd, const TILES: usize>(&mut self, simd: S, stage: &Stage, block: Block) -> Option<u32> {
        let nothing = Poses::load(simd, &Stored::default());
        let (mut open, mut frontier, mut start) = ([nothing; TILES], [nothing; TILES], [nothing; TILES]);
        let (none, mut floor) = (u32x16::splat(simd, 0), [u32x16::splat(simd, 0); TILES]);
        for (tile, floor) in floor.iter_mut().enumerate() {
            *floor = narrow_rows(simd, &stage.floor, tile * HEIGHT);
        }
        for tile in 0..TILES {
            let below = floor[tile].slide::<1>(if tile + 1 < TILES { floor[tile + 1] } else { none });
            let fragile = narrow_rows(simd, &stage.fragile, tile * HEIGHT);
            frontier[tile] = Poses::only(simd, Block::standing(stage.hole), tile * HEIGHT);
            start[tile] = Poses::only(simd, block, tile * HEIGHT);
            open[tile] = Poses::resting(floor[tile], fragile, below, none).xor(frontier[tile]);
        }
        self.layers.clear();
        self.height = TILES;
        for moves in 1.. {
            let last = frontier;
            let (mut any, mut met) = (nothing, nothing);
            for tile in 0..TILES {
                self.layers.push(last[tile].stored());
                let above = if tile > 0 { last[tile - 1] } else { nothing };
                let below = if tile + 1 < TILES { last[tile + 1] } else { nothing };
                frontier[tile] = last[tile].rolled(above, below).and(open[tile]);
                open[tile] = open[tile].xor(frontier[tile]);
                (any, met) = (any.or(frontier[tile]), met.or(frontier[tile].and(start[tile])));
            }
            if !met.is_empty() | any.is_empty() {
                return (!met.is_empty()).then_some(moves);
            }
        }
        None
    }

    /// The first route in `U D L R` order, after [`fewest_moves`](Self::fewest_moves) gave `moves`.
    pub(super) fn route(&self, stage: &Stage, block: Block, moves: u32) -> Vec<Direction> {
        first_route(block, moves, |Block { at, pose }, left| {
            let (row, col) = (at.row as usize, at.col as usize);
            let is_inside = row < stage.rows() && col < WIDTH;
            is_inside
                && self.layers[left as usize * self.height + row / HEIGHT][pose as usize][row % HEIGHT] >> col & 1 == 1
        })
    }

    pub(super) fn states(&self) -> u64 {
        count(&self.layers)
    }
}

/// A tile's rows from `top` of a grid that is one tile wide, with no branch on how many it has.
#[inline(always)]
fn narrow_rows<S: Simd>(simd: S, grid: &BitGrid, top: usize) -> u32x16<S> {
    let (words, mut rows) = (grid.words(), [0; HEIGHT]);
    let Some(last) = words.len().checked_sub(1) else { return u32x16::splat(simd, 0) };
    for (bits, row) in rows.iter_mut().zip(top..) {
        *bits = words[row.min(last)] as u32;
    }
    let numbers = u32x16::from_slice(simd, &ROWS) + top as u32;
    numbers.simd_le(last as u32).select(u32x16::from_slice(simd, &rows), u32x16::splat(simd, 0))
}
