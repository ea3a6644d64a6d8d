//! The distance to the hole of every piece, whole or split, with every bridge on.

use super::cell_table::{CellTable, Halves};

/// A larger table would hold up the clock while it is made.
const MAX_CELLS: usize = 6000;
/// A longer distance is stored as this, which keeps it a lower bound.
const MAX_MOVES: u16 = u16::MAX - 1;

/// Each distance plus 1, and 0 where there is none.
#[derive(Debug)]
pub(super) struct Pairs(Vec<u16>);

#[inline]
fn index(Halves(first, second): Halves) -> usize {
    second as usize * (second as usize + 1) / 2 + first as usize
}

impl Pairs {
    /// What the table would take, if a stage has use for one and is not too large.
    pub(super) fn bytes(table: &CellTable) -> Option<usize> {
        (!table.splitters.is_empty() && table.cells() <= MAX_CELLS).then(|| table.cells().pow(2))
    }

    pub(super) fn new(table: &CellTable) -> Self {
        let mut pairs = Self(vec![0; table.cells() * (table.cells() + 1) / 2]);
        let (mut layer, mut next, mut moves) = (Vec::new(), Vec::new(), 0);
        pairs.reach(table.won, moves, &mut next);
        while !next.is_empty() {
            // A block on a splitter is as far as its cubes.
            for &(block, cubes) in &table.splitters {
                if pairs.of(cubes).is_some() {
                    pairs.reach(block, moves, &mut next);
                }
            }
            std::mem::swap(&mut layer, &mut next);
            moves = MAX_MOVES.min(moves + 1);
            for piece in layer.drain(..) {
                if table.is_whole(piece) {
                    table.blocks_before(piece).for_each(|before| pairs.reach(before, moves, &mut next));
                }
                if piece.is_standing() {
                    continue;
                }
                for (cube, resting) in [(piece.0, piece.1), (piece.1, piece.0)] {
                    let before = table.floor_beside(cube).map(|from| Halves::on(from, resting));
                    before
                        .filter(|&before| !table.is_whole(before))
                        .for_each(|before| pairs.reach(before, moves, &mut next));
                }
            }
        }
        pairs
    }

    #[inline]
    fn reach(&mut self, piece: Halves, moves: u16, layer: &mut Vec<Halves>) {
        if self.0[index(piece)] == 0 {
            self.0[index(piece)] = moves + 1;
            layer.push(piece);
        }
    }

    #[inline]
    pub(super) fn of(&self, piece: Halves) -> Option<u32> {
        u32::from(self.0[index(piece)]).checked_sub(1)
    }
}
