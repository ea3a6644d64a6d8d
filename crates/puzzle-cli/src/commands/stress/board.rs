//! A case as rows of characters, which can be cut and changed without knowing its game.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use puzzle_kit::{Pos, Size};

use super::terrain::{Terrain, WALL};

/// Its rows are all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board(Vec<Vec<u8>>);

/// The rows or the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Cols,
}

impl Board {
    /// Reads a puzzle as it prints, with a wall wherever it has no floor.
    pub(super) fn of(text: &str) -> Self {
        let (mut rows, cols): (Vec<Vec<u8>>, _) =
            (text.lines().map(Into::into).collect(), text.lines().map(str::len).max());
        rows.iter_mut().for_each(|row| row.resize(cols.unwrap_or(0), WALL));
        Self(rows)
    }

    pub(super) fn size(&self) -> Size {
        (self.0.len(), self.0.first().map_or(0, Vec::len))
    }

    pub(super) fn cells(&self) -> usize {
        self.size().0 * self.size().1
    }

    /// The rows or columns that are inside the border.
    pub(super) fn inner(&self, axis: Axis, terrain: &Terrain) -> Range<usize> {
        terrain.border..(if axis == Axis::Rows { self.size().0 } else { self.size().1 }).saturating_sub(terrain.border)
    }

    /// The cells inside the border whose tile is `wanted`, in reading order.
    pub(super) fn find(&self, terrain: &Terrain, wanted: impl Fn(u8) -> bool) -> Vec<Pos> {
        let (cols, mut cells) = (self.inner(Axis::Cols, terrain), Vec::new());
        for row in self.inner(Axis::Rows, terrain) {
            cells.extend(
                cols.clone().filter(|&col| wanted(self.0[row][col])).map(|col| Pos::new(row as i32, col as i32)),
            );
        }
        cells
    }

    /// The board with this tile on those cells.
    pub(super) fn with(&self, cells: &[Pos], tile: u8) -> Self {
        let mut board = self.clone();
        cells.iter().for_each(|&at| board[at] = tile);
        board
    }

    /// The board less some rows or columns. Their marks move to the line `onto`, unless they would cover others.
    pub(super) fn without(&self, axis: Axis, lines: Range<usize>, onto: usize, terrain: &Terrain) -> Option<Self> {
        let mut board = self.clone();
        for at in self.find(terrain, |tile| terrain.is_mark(tile)) {
            let (line, to) = match axis {
                Axis::Rows => (at.row, Pos::new(onto as i32, at.col)),
                Axis::Cols => (at.col, Pos::new(at.row, onto as i32)),
            };
            if lines.contains(&(line as usize)) && terrain.is_mark(std::mem::replace(&mut board[to], self[at])) {
                return None;
            }
        }
        match axis {
            Axis::Rows => _ = board.0.drain(lines),
            Axis::Cols => board.0.iter_mut().for_each(|row| _ = row.drain(lines.clone())),
        }
        Some(board)
    }

    pub(super) fn mirror(&mut self, axis: Axis) {
        match axis {
            Axis::Rows => self.0.reverse(),
            Axis::Cols => self.0.iter_mut().for_each(|row| row.reverse()),
        }
    }

    pub(super) fn transposed(&self) -> Self {
        Self((0..self.size().1).map(|col| self.0.iter().map(|row| row[col]).collect()).collect())
    }
}

impl Index<Pos> for Board {
    type Output = u8;

    fn index(&self, at: Pos) -> &u8 {
        &self.0[at.row as usize][at.col as usize]
    }
}

impl IndexMut<Pos> for Board {
    fn index_mut(&mut self, at: Pos) -> &mut u8 {
        &mut self.0[at.row as usize][at.col as usize]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}", str::from_utf8(row).map_err(|_| fmt::Error)?))
    }
}
