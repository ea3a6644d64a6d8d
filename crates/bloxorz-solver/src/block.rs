//! The 1×1×2 block and how it rolls.

use grid_core::{Direction, Pos};

/// How the block rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Pose {
    /// Upright, on one cell.
    Standing,
    /// Lying on a cell and the one to its right.
    Across,
    /// Lying on a cell and the one below it.
    Down,
}

/// The whole block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Block {
    /// The top left of the cells under it.
    pub at: Pos,
    /// How it rests.
    pub pose: Pose,
}

impl Block {
    /// The block upright on a cell.
    #[inline]
    pub const fn standing(at: Pos) -> Self {
        Self { at, pose: Pose::Standing }
    }

    /// The block on two cells, if they are the same or side by side.
    #[inline]
    pub fn covering(one: Pos, other: Pos) -> Option<Self> {
        let pose = match (one.row.abs_diff(other.row), one.col.abs_diff(other.col)) {
            (0, 0) => Pose::Standing,
            (0, 1) => Pose::Across,
            (1, 0) => Pose::Down,
            _ => return None,
        };
        Some(Self { at: one.min(other), pose })
    }

    /// The cells under its two halves, in reading order: the same cell twice when it stands.
    #[inline]
    pub const fn cells(self) -> [Pos; 2] {
        match self.pose {
            Pose::Standing => [self.at, self.at],
            Pose::Across => [self.at, self.at.step(Direction::Right)],
            Pose::Down => [self.at, self.at.step(Direction::Down)],
        }
    }

    /// The block after tipping over one of its bottom edges.
    #[inline]
    #[must_use]
    pub const fn roll(self, toward: Direction) -> Self {
        use Pose::{Across, Down, Standing};
        // For each pose and each of `U D L R`: the rows down, the columns right, and the new pose.
        const ROLLS: [[(i32, i32, Pose); 4]; 3] = [
            [(-2, 0, Down), (1, 0, Down), (0, -2, Across), (0, 1, Across)],
            [(-1, 0, Across), (1, 0, Across), (0, -1, Standing), (0, 2, Standing)],
            [(-1, 0, Standing), (2, 0, Standing), (0, -1, Down), (0, 1, Down)],
        ];
        let (down, right, pose) = ROLLS[self.pose as usize][toward as usize];
        Self { at: Pos::new(self.at.row + down, self.at.col + right), pose }
    }
}
