//! Peeling, the backward search's freeze test: take away each box that can be pulled one step, until none can.
//!
//! What is left can never be pulled. The first of those boxes to move would need a pull that is open with only
//! them on the board, and there is none. So they must already be where boxes start.

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, SearchDirection};

/// The boxes that can never be pulled again, except onto a dead cell, by a player who can walk all over `region`.
pub(crate) fn stuck_boxes<const N: usize>(
    analysis: &Analysis<N>,
    mut boxes: Bitboard<N>,
    mut region: Bitboard<N>,
) -> Bitboard<N> {
    let board = &analysis.board;
    loop {
        let loose = analysis.live_moves(SearchDirection::Backward, boxes, region).boxes();
        boxes = boxes - loose;
        if loose.is_empty() || boxes.is_empty() {
            return boxes;
        }
        region = board.flood(region | loose, board.floor - boxes);
    }
}
