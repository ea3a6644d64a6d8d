//! Breadth-first search of a board that is one tile wide and a few high, all in registers.
//!
//! It grows from the hole, and keeps each layer whole, so the route is read back by looking in one layer
//! after another. A board of 10×14 is two tiles, and a layer is six vectors. With no list of tiles and nothing
//! to set up, it takes a third of the time that `tiles` would.

use fearless_simd::{Level, Simd, dispatch};
use grid_core::Direction;

use super::tile::{HEIGHT, Poses, Stored, WIDTH, count, first_route};
use crate::{Block, Stage};

const MAX_TILES: usize = 4;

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
            ..=2 => dispatch!(level, simd => self.run::<_, 2>(simd, stage, block)),
            _ => dispatch!(level, simd => self.run::<_, MAX_TILES>(simd, stage, block)),
        }
    }

    #[inline(always)]
    fn run<S: Simd, const TILES: usize>(&mut self, simd: S, stage: &Stage, block: Block) -> Option<u32> {
        let nothing = Poses::load(simd, &Stored::default());
        let (mut open, mut frontier, mut start) = ([nothing; TILES], [nothing; TILES], [nothing; TILES]);
        let (mut floor, mut fragile) = ([0; MAX_TILES * HEIGHT + 1], [0; MAX_TILES * HEIGHT]);
        for (row, (&floor_word, &fragile_word)) in
            stage.floor.words().iter().zip(stage.fragile.words()).take(MAX_TILES * HEIGHT).enumerate()
        {
            (floor[row], fragile[row]) = (floor_word as u32, fragile_word as u32);
        }
        for tile in 0..TILES {
            frontier[tile] = Poses::only(simd, Block::standing(stage.hole), tile * HEIGHT);
            start[tile] = Poses::only(simd, block, tile * HEIGHT);
            open[tile] = Poses::resting(simd, &floor[tile * HEIGHT..], &fragile[tile * HEIGHT..], &[0; HEIGHT])
                .xor(frontier[tile]);
        }
        self.layers.clear();
        self.height = TILES;
        for moves in 1.. {
            let (last, mut stored) = (frontier, [Stored::default(); TILES]);
            let (mut any, mut met) = (nothing, nothing);
            for tile in 0..TILES {
                last[tile].store(&mut stored[tile]);
                let above = if tile > 0 { last[tile - 1] } else { nothing };
                let below = if tile + 1 < TILES { last[tile + 1] } else { nothing };
                frontier[tile] = last[tile].rolled(above, below).and(open[tile]);
                open[tile] = open[tile].xor(frontier[tile]);
                (any, met) = (any.or(frontier[tile]), met.or(frontier[tile].and(start[tile])));
            }
            self.layers.extend_from_slice(&stored);
            if !met.is_empty() {
                return Some(moves);
            } else if any.is_empty() {
                break;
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
