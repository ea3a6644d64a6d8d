//! The cells from which a box can get to a target. All others are dead.

use crate::sokoban::board::{Bitboard, Board, BoxPaths, SearchDirection};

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
