//! The numbers of cells.
//!
//! Cells are numbered in reading order through the smallest rectangle round the floor, with a row of wall
//! above and below, and one column of wall that serves both sides. So a step is one addition, and never
//! needs a test for the edge. A floor of 2 by 3 has a stride of 4:
//!
//! ```text
//!  0  1  2  3        #  #  #  #
//!  4  5  6  7        #  .  .  .
//!  8  9 10 11        #  .  .  .
//! 12 13 14 15 16     #  #  #  #  #
//! ```

use std::ops::{Index, IndexMut};

use grid_core::{BitGrid, Direction, Pos};

use crate::sides::BySide;

/// A cell, by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    /// The player's cell at the end of the game, which may be any. No floor has this number.
    pub(crate) const ANYWHERE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// A number that looks random. Their sum over a set of cells is a hash that a move changes in two steps.
    #[inline]
    pub(crate) fn key(self) -> u64 {
        let mixed = (u64::from(self.0) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
    }
}

/// How one level's cells are numbered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    /// Where cell 0 is.
    corner: Pos,
    /// The difference between a cell and the one below it.
    pub(crate) stride: usize,
    /// How many numbers there are.
    pub(crate) cells: usize,
    /// What a step adds, wrapping.
    offsets: BySide<u16>,
}

impl Numbering {
    pub(crate) fn round(floor: &BitGrid, min_stride: usize) -> Self {
        let span = |along: fn(Pos) -> i32| {
            let (least, most) = floor.iter().map(along).fold((i32::MAX, 0), |(low, high), n| (low.min(n), high.max(n)));
            (least, (most - least + 1) as usize)
        };
        let (top, rows) = span(|at| at.row);
        let (left, cols) = span(|at| at.col);
        let stride = min_stride.max(cols + 1);
        let offsets = BySide([(stride as u16).wrapping_neg(), stride as u16, u16::MAX, 1]);
        Self { corner: Pos::new(top - 1, left - 1), stride, cells: (rows + 2) * stride + 1, offsets }
    }

    /// Whether a bitboard of so many words holds all the cells, with a row that is shorter than a word.
    pub(crate) fn fits(&self, words: usize) -> bool {
        self.stride < u64::BITS as usize && self.cells <= words * u64::BITS as usize
    }

    pub(crate) fn cell(&self, at: Pos) -> Cell {
        Cell::new((at.row - self.corner.row) as usize * self.stride + (at.col - self.corner.col) as usize)
    }

    /// The numbers of those of the `cells` that are on the `floor` that was numbered.
    pub(crate) fn cells_within<'a>(
        &'a self,
        cells: &'a mut dyn Iterator<Item = Pos>,
        floor: &'a BitGrid,
    ) -> impl Iterator<Item = Cell> {
        cells.filter(|&at| floor.contains(at)).map(|at| self.cell(at))
    }

    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        let (row, col) = (cell.index() / self.stride, cell.index() % self.stride);
        Pos::new(self.corner.row + row as i32, self.corner.col + col as i32)
    }

    #[inline(always)]
    pub(crate) fn step(&self, cell: Cell, toward: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.offsets[toward]))
    }
}

/// A value for each cell.
#[derive(Clone, Debug)]
pub(crate) struct CellMap<T>(Vec<T>);

impl<T: Clone> CellMap<T> {
    pub(crate) fn filled(numbering: &Numbering, value: T) -> Self {
        Self(vec![value; numbering.cells])
    }

    pub(crate) fn fill(&mut self, value: T) {
        self.0.fill(value);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}
