//! What a moving box needs to know of the cells round it.

use grid_core::Direction;

use super::cell::{Cell, Numbering};
use crate::sides::Sides;

/// The floor that a box moves on, with all else standing still.
pub(crate) trait Floor {
    fn numbering(&self) -> &Numbering;

    /// The sides of a cell that are free.
    fn open_sides(&self, cell: Cell) -> Sides;

    /// The sides of a box on this cell that can be walked to from `side`.
    fn joined(&self, cell: Cell, side: Direction) -> Sides;
}
