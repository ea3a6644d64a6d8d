//! Freeze deadlocks: boxes that hold each other fast. One that is frozen off a goal loses the level.
//!
//! It takes away, all at once, each box that could move along some axis, and repeats until none can. Here
//! the lower box goes in the first round, and nothing in the second.
//!
//! ```text
//! # # # #
//! . $ $ .        frozen: each has a wall on one axis, and the other box on the other
//! . . $ .        not frozen
//! ```

use grid_core::Direction::{Down, Left, Right, Up};

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::Bitboard;

/// The boxes that can never be pushed again, except onto a dead cell.
pub(crate) fn frozen_boxes<const N: usize>(analysis: &Analysis<N>, mut boxes: Bitboard<N>) -> Bitboard<N> {
    let Analysis { board, outlets, .. } = analysis;
    loop {
        let open = board.floor - boxes;
        let upright = outlets.upright & board.having_on(Up, open) & board.having_on(Down, open);
        let across = outlets.across & board.having_on(Left, open) & board.having_on(Right, open);
        let loose = boxes & (upright | across);
        if loose.is_empty() {
            return boxes;
        }
        boxes = boxes - loose;
    }
}
