//! What a game tells the reader of `R C` boards.

use super::error::TextFault;
use crate::{BitGrid, Pos};

/// What a game's boards hold besides `#` and `.`, collected while one board is read.
pub trait Marks: Copy + Default {
    /// What a board becomes.
    type Puzzle;
    /// What can be wrong with one.
    type Fault: From<TextFault>;

    /// The capital letter of a second kind of floor, if the game has one.
    const SHADED: Option<u8>;
    /// Whether a board with no header may have a space for `#`, and leave those out at the end of a row.
    const SPACE_IS_VOID: bool = false;
    /// The most cells along a side.
    const MAX_SIDE: usize;
    /// The most cells in all.
    const MAX_CELLS: usize;

    /// Takes any other character, in reading order. The cell under it is floor.
    fn mark(&mut self, tile: char, at: Pos) -> Result<(), Self::Fault>;

    /// Makes the puzzle from all the cells that are not `#`, and those of them that are shaded.
    fn finish(self, floor: BitGrid, shaded: BitGrid) -> Result<Self::Puzzle, Self::Fault>;
}

/// Refuses a character that is none of the game's tiles.
pub(super) fn check_tile<M: Marks>(tile: char) -> Result<(), M::Fault> {
    if matches!(tile, '#' | '.') || M::SHADED.map(char::from) == Some(tile.to_ascii_uppercase()) {
        return Ok(());
    }
    M::default().mark(tile, Pos::default())
}
