//! The walls that give a floor plan its shape.

use super::dice::Dice;
use crate::{BitGrid, Pos};

/// A family of floor plans. Each has random walls scattered over it as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Layout {
    /// The scattered walls alone.
    #[default]
    Scatter,
    /// Rooms joined by doors.
    Rooms,
    /// One corridor that winds from the top to the bottom.
    Winding,
    /// Two halves with a wall right across between them.
    Severed,
}

impl Layout {
    pub(super) fn build(self, dice: &mut Dice, floor: &mut BitGrid) {
        let (rows, cols) = (floor.rows(), floor.cols());
        let span = (rows.min(cols) / 4).clamp(4, 8) + dice.below(3);
        let mut fill = |top: usize, left: usize, height: usize, width: usize, open: bool| {
            for at in Pos::all(height, width) {
                floor.set(Pos::new(at.row + top as i32, at.col + left as i32), open);
            }
        };
        let walls = |length: usize| (span..length.saturating_sub(2)).step_by(span);
        match self {
            Self::Scatter => {}
            Self::Severed => fill(rows / 4 + dice.below(rows / 2), 0, 1, cols, false),
            Self::Winding => {
                for (turn, row) in walls(rows).enumerate() {
                    let gap = span.min(cols);
                    fill(row, if turn % 2 == 0 { gap } else { 0 }, 1, cols - gap, false);
                }
            }
            Self::Rooms => {
                walls(rows).for_each(|row| fill(row, 0, 1, cols, false));
                walls(cols).for_each(|col| fill(0, col, rows, 1, false));
                // A door comes with two clear cells on either side, or nothing could be pushed through.
                for (length, breadth, across) in [(rows, cols, true), (cols, rows, false)] {
                    for wall in walls(length) {
                        for room in (0..breadth).step_by(span) {
                            let door = room + 2 + dice.below(span - 3);
                            match (dice.chance(0.85), across) {
                                (true, true) => fill(wall - 2, door, 5, 1, true),
                                (true, false) => fill(door, wall - 2, 1, 5, true),
                                (false, _) => {}
                            }
                        }
                    }
                }
            }
        }
    }
}
