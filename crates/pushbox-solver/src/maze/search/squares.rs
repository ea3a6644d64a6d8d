//! What is known about the box on each cell.

use grid_core::Direction;

use super::course::Cell;
use super::ground::zero;
use crate::sides::{Sides, direction_of};

/// A set of the player's sides that is kept for each cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Note {
    /// The sides that the player has been able to reach.
    Reached,
    /// The sides that were reached in an earlier layer.
    Settled,
    /// The sides that the player arrives on, in the layer that first reaches them.
    Timely,
}

/// The byte after the notes has two bits for each side: the best push from there.
const BEST_PUSHES: usize = 3;

/// Four plain bytes a cell, so that they can be had zeroed from the system.
#[derive(Debug, Default)]
pub(super) struct Squares(Vec<[u8; 4]>);

impl Squares {
    pub(super) fn clear(&mut self, cells: usize) {
        zero(&mut self.0, cells);
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell, note: Note) -> Sides {
        Sides::from_bits(self.0[cell.0][note as usize])
    }

    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell, note: Note, sides: Sides) {
        self.0[cell.0][note as usize] |= sides.bits();
    }

    /// Makes all that has been reached on the cell settled.
    #[inline(always)]
    pub(super) fn settle(&mut self, cell: Cell) {
        let square = &mut self.0[cell.0];
        square[Note::Settled as usize] = square[Note::Reached as usize];
    }

    #[inline(always)]
    pub(super) fn best_push(&self, cell: Cell, side: Direction) -> Direction {
        direction_of(u32::from(self.0[cell.0][BEST_PUSHES]) >> (2 * side as u8))
    }

    #[inline(always)]
    pub(super) fn set_best_push(&mut self, cell: Cell, side: Direction, push: Direction) {
        self.0[cell.0][BEST_PUSHES] |= (push as u8) << (2 * side as u8);
    }
}
