//! A rectangle of bits.

use crate::{Direction, Pos};

/// A set of the cells of a rectangle, at one bit a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitGrid {
    rows: usize,
    cols: usize,
    /// Each row starts a new word, and the bits past its end are clear.
    words: Vec<u64>,
}

impl BitGrid {
    /// The empty set.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self::from_words(rows, cols, vec![0; rows * cols.div_ceil(64)])
    }

    /// The cells for which `member` holds, asked in reading order.
    pub fn from_fn(rows: usize, cols: usize, mut member: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(rows, cols);
        Pos::all(rows, cols).for_each(|at| grid.set(at, member(at)));
        grid
    }

    #[inline]
    pub(crate) fn from_words(rows: usize, cols: usize, words: Vec<u64>) -> Self {
        Self { rows, cols, words }
    }

    #[inline]
    pub(crate) fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether the cell is in the set. No cell off the grid is.
    #[inline]
    pub fn contains(&self, at: Pos) -> bool {
        self.locate(at).is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    /// Puts the cell in the set or takes it out. A cell off the grid is ignored.
    #[inline]
    pub fn set(&mut self, at: Pos, member: bool) {
        if let Some((word, bit)) = self.locate(at) {
            self.words[word] = if member { self.words[word] | bit } else { self.words[word] & !bit };
        }
    }

    /// The cells in the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        Pos::all(self.rows, self.cols).filter(|&at| self.contains(at))
    }

    /// The cells of the set that can be walked to from `start`.
    #[must_use]
    pub fn joined_to(&self, start: Pos) -> Self {
        let mut joined = Self::new(self.rows, self.cols);
        let mut join = |at: Pos, pending: &mut Vec<Pos>| {
            if let Some((word, bit)) = self.locate(at)
                && self.words[word] & !joined.words[word] & bit != 0
            {
                joined.words[word] |= bit;
                pending.push(at);
            }
        };
        let mut pending = Vec::with_capacity(self.rows + self.cols);
        join(start, &mut pending);
        while let Some(at) = pending.pop() {
            for toward in Direction::ALL {
                join(at.step(toward), &mut pending);
            }
        }
        joined
    }

    /// One row: column `c` is bit `c % 64` of word `c / 64`, and the bits past the end are clear.
    ///
    /// # Panics
    /// If the row is off the grid.
    #[inline]
    pub fn row_words(&self, row: usize) -> &[u64] {
        let width = self.cols.div_ceil(64);
        &self.words[row * width..][..width]
    }

    /// All the [rows](Self::row_words), one after another.
    #[inline]
    #[doc(hidden)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    fn locate(&self, at: Pos) -> Option<(usize, u64)> {
        let (row, col) = at.within(self.rows, self.cols)?;
        Some((row * self.cols.div_ceil(64) + col / 64, 1 << (col % 64)))
    }
}

/// As a list of rows, with `.` for a cell of the set and `#` for any other.
#[cfg(feature = "serde")]
impl serde::Serialize for BitGrid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tile = |at: Pos| if self.contains(at) { '.' } else { '#' };
        let row = |row: i32| (0..self.cols as i32).map(|col| tile(Pos::new(row, col))).collect::<String>();
        serializer.collect_seq((0..self.rows as i32).map(row))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for BitGrid {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let cols = rows.first().map_or(0, String::len);
        if rows.iter().any(|row| row.len() != cols || row.contains(|tile| tile != '.' && tile != '#')) {
            return Err(serde::de::Error::custom("expected rows of `.` and `#`, all of one length"));
        }
        Ok(Self::from_fn(rows.len(), cols, |at| rows[at.row as usize].as_bytes()[at.col as usize] == b'.'))
    }
}
