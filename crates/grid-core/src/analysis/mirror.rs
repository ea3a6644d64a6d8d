//! A reflection that turns the order of the directions round.
//!
//! A search that gives the first of the best routes in `U D L R` order gives the last of them when it is run
//! on the reflected board. So two searches tell whether there is just one.
//!
//! ```text
//! a b c        f c        Up becomes right, down becomes left, and the other way round.
//! d e f        e b
//!              d a
//! ```

use crate::bit_grid::BitGrid;
use crate::pos::{Direction, Pos};

/// The reflection of one board, across the diagonal that rises to the right.
#[derive(Clone, Copy, Debug)]
pub struct Mirror {
    rows: usize,
    cols: usize,
}

impl Mirror {
    /// For a board of this size.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Where a cell goes.
    pub fn pos(self, at: Pos) -> Pos {
        Pos::new(self.cols as i32 - 1 - at.col, self.rows as i32 - 1 - at.row)
    }

    /// Where some cells go.
    pub fn grid(self, cells: &BitGrid) -> BitGrid {
        let back = Self::new(self.cols, self.rows);
        BitGrid::from_fn(self.cols, self.rows, |at| cells.contains(back.pos(at)))
    }

    /// What a direction becomes, on the way there or back.
    pub fn direction(toward: Direction) -> Direction {
        Direction::ALL[Direction::ALL.len() - 1 - toward as usize]
    }
}
