//! The cells from which a box can get to a target. All others are dead.

use grid_core::Direction::{Down, Left, Right, Up};

use crate::sokoban::board::{Bitboard, Board, BoxPaths, SearchDirection};

/// The cells that have a live cell beside them, on each axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlets<const N: usize> {
    pub(crate) upright: Bitboard<N>,
    pub(crate) across: Bitboard<N>,
}

impl<const N: usize> Outlets<N> {
    pub(super) fn new(board: &Board<N>, live: Bitboard<N>) -> Self {
        let upright = board.having_on(Up, live) | board.having_on(Down, live);
        Self { upright, across: board.having_on(Left, live) | board.having_on(Right, live) }
    }
}

/// The cells of `open` from which a lone box can be moved to one of the `targets`.
pub(crate) fn basin<const N: usize>(
    board: &Board<N>,
    direction: SearchDirection,
    open: Bitboard<N>,
    targets: Bitboard<N>,
) -> Bitboard<N> {
    let mut paths = BoxPaths::over(board.numbering, open);
    paths.leading_to(direction, targets).iter().map(|place| place.cell).collect::<Bitboard<N>>() | targets
}
