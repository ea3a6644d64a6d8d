//! Cells and the directions between them.

use std::fmt;

/// One of the four ways to move. The order is that of `U D L R` and of `N S W E`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Toward the first row: north.
    Up,
    /// Toward the last row: south.
    Down,
    /// Toward the first column: west.
    Left,
    /// Toward the last column: east.
    Right,
}

impl Direction {
    /// Every direction, in order; `direction as usize` is its index here.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        // Opposites differ in the lowest bit. Unlike a table, this compiles to just the flip of that bit.
        match self as u8 ^ 1 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// A quarter turn to the right.
    #[inline]
    #[must_use]
    pub const fn clockwise(self) -> Self {
        [Self::Right, Self::Left, Self::Up, Self::Down][self as usize]
    }
}

/// As `up`, `down`, `left` or `right`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// A cell, which may lie off the board. It counts from 0, and prints from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Rows below the first.
    pub row: i32,
    /// Columns right of the first.
    pub col: i32,
}

impl Pos {
    /// The cell at `row` and `col`.
    #[inline]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The neighbouring cell.
    #[inline]
    #[must_use]
    pub const fn step(self, toward: Direction) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][toward as usize];
        Self::new(self.row + down, self.col + right)
    }

    /// The number of steps to `other` on an empty floor.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Every cell of a `rows` by `cols` board, in reading order.
    pub fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> + Clone {
        (0..rows as i32).flat_map(move |row| (0..cols as i32).map(move |col| Self::new(row, col)))
    }

    /// The row and column as indices, if the cell is on a `rows` by `cols` board.
    #[inline]
    pub(crate) fn within(self, rows: usize, cols: usize) -> Option<(usize, usize)> {
        let (row, col) = (self.row as usize, self.col as usize);
        (row < rows && col < cols).then_some((row, col))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", i64::from(self.row) + 1, i64::from(self.col) + 1)
    }
}
