//! Each push moves a box to the other colour of the chessboard, and every win leaves the boxes on the same cells. So
//! the pushes of all wins are even, or all are odd.

use super::geometry::Board;

/// The pushes of any route that wins, modulo 2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parity(u64);

impl Parity {
    /// The fewest pushes that a win can have, if it has at least these.
    #[inline]
    pub(crate) fn round_up(self, pushes: u64) -> u64 {
        pushes + ((pushes ^ self.0) & 1)
    }

    /// The most pushes that a win can have, if it has at most these. It is -1 if that leaves none.
    #[inline]
    pub(crate) fn round_down(self, pushes: i32) -> i32 {
        pushes - ((pushes ^ self.0 as i32) & 1)
    }
}

impl<const N: usize> Board<N> {
    pub(crate) fn parity(&self) -> Parity {
        let cells = (self.start.boxes ^ self.goals).cells().map(|cell| self.numbering.pos(cell));
        Parity(cells.map(|at| (at.row + at.col) as u64).sum::<u64>() % 2)
    }
}
