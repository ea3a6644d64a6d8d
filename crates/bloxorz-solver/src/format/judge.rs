//! The block and the hole on a judge's board.

use std::io::Read;

use grid_core::text::{Statement, Validation};
use grid_core::{BitGrid, Pos};

use crate::{Block, Fault, Pose, Stage};

/// What POJ 3322 promises: from 3 to 500 cells a side, and a border of `#`.
pub fn statement() -> Statement {
    Statement::new(3..=500, true)
}

/// Holds a judge's input to a statement, byte for byte.
///
/// ```
/// use bloxorz_solver::{statement, validate};
///
/// let faults = validate("3 4\n####\n#XO.\n####\n0 0\n".as_bytes(), &statement()).faults;
/// assert_eq!(faults[0].to_string(), "line 3, column 4: the first and last rows and columns must be all `#`");
/// ```
pub fn validate(source: impl Read, statement: &Statement) -> Validation<Fault> {
    statement.validate::<Marks>(source)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    block: Option<Block>,
    hole: Option<Pos>,
}

/// The block, given one more `X` than those that made `so_far`.
#[inline]
pub(super) fn grow_block(so_far: Option<Block>, at: Pos) -> Result<Block, Fault> {
    match so_far {
        None => Some(Block::standing(at)),
        Some(Block { at: first, pose: Pose::Standing }) => Block::covering(first, at),
        Some(_) => None,
    }
    .ok_or(Fault::BrokenBlock)
}

impl grid_core::text::Marks for Marks {
    type Puzzle = Stage;
    type Fault = Fault;

    const SHADED: Option<u8> = Some(b'E');
    const SPACE_IS_VOID: bool = true;
    const MAX_SIDE: usize = Stage::MAX_SIDE;
    const MAX_CELLS: usize = Stage::MAX_CELLS;

    #[inline]
    fn mark(&mut self, tile: char, at: Pos) -> Result<(), Fault> {
        match tile {
            'X' | 'x' => self.block = Some(grow_block(self.block, at)?),
            'O' | 'o' if self.hole.is_some() => return Err(Fault::SecondHole { at }),
            'O' | 'o' => self.hole = Some(at),
            _ => return Err(Fault::UnknownTile { tile }),
        }
        Ok(())
    }

    #[inline]
    fn finish(self, floor: BitGrid, fragile: BitGrid) -> Result<Stage, Fault> {
        Ok(Stage::plain(floor, fragile, self.block.ok_or(Fault::NoBlock)?, self.hole.ok_or(Fault::NoHole)?))
    }
}
