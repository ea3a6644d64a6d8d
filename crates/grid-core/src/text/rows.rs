//! Rows of text into rows of bits, 64 cells at a time, and back.
//!
//! Nearly every cell is a wall, plain floor or shaded floor, and three vector compares sort those.
//! Only the few marks (the block, the hole, the box) are looked at one by one.
//!
//! ```text
//! row       # . E X . #
//! floor     0 1 1 1 1 0      not `#`
//! shaded    0 0 1 0 0 0      `E` or `e`
//! marked    0 0 0 1 0 0      floor that is neither `.` nor shaded
//! ```

use std::fmt;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::marks::Marks;
use crate::{BitGrid, Pos};

/// The bit that makes an ASCII letter lower case.
const LOWER_CASE: u8 = 0x20;
/// The most words that are reserved on a header's word alone.
const MAX_RESERVED: usize = 8 << 10;

/// A board in the making.
pub(super) struct Rows<M> {
    pub(super) count: usize,
    cols: usize,
    floor: Vec<u64>,
    shaded: Vec<u64>,
    marks: M,
}

impl<M: Marks> Rows<M> {
    /// Reserves little, however large the claimed size: the rest comes as the rows do.
    #[inline]
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let words = (rows * cols.div_ceil(64)).min(MAX_RESERVED);
        let shaded = Vec::with_capacity(if M::SHADED.is_some() { words } else { 0 });
        Self { count: 0, cols, floor: Vec::with_capacity(words), shaded, marks: M::default() }
    }

    /// Adds the row at the start of `bytes`, which must run on for 64 bytes past it.
    /// On a fault nothing is added, and the column is returned with it.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, bytes: &[u8]) -> Result<(), (usize, M::Fault)> {
        let (words, marks) = (self.floor.len(), self.marks);
        for first in (0..self.cols).step_by(64) {
            let chunk = &bytes[first..first + 64];
            let cells = u8x64::from_slice(simd, chunk);
            let inside = u64::MAX >> 64_usize.saturating_sub(self.cols - first);
            let floor = inside & !cells.simd_eq(b'#').to_bitmask();
            let mut marked = floor & !cells.simd_eq(b'.').to_bitmask();
            self.floor.push(floor);
            if let Some(letter) = M::SHADED {
                let shaded = floor & (cells & !LOWER_CASE).simd_eq(letter).to_bitmask();
                marked &= !shaded;
                self.shaded.push(shaded);
            }
            while marked != 0 {
                let offset = marked.trailing_zeros() as usize;
                marked &= marked - 1;
                let at = Pos::new(self.count as i32, (first + offset) as i32);
                if let Err(fault) = self.marks.mark(char::from(chunk[offset]), at) {
                    self.floor.truncate(words);
                    self.shaded.truncate(words);
                    self.marks = marks;
                    return Err((first + offset, fault));
                }
            }
        }
        self.count += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn finish(self) -> Result<M::Puzzle, M::Fault> {
        let shaded_rows = if M::SHADED.is_some() { self.count } else { 0 };
        let shaded = BitGrid::from_words(shaded_rows, self.cols, self.shaded);
        self.marks.finish(BitGrid::from_words(self.count, self.cols, self.floor), shaded)
    }
}

/// Writes a line for each row, without the spaces at its end.
pub fn write_rows(out: &mut impl fmt::Write, rows: usize, cols: usize, tile: impl Fn(Pos) -> char) -> fmt::Result {
    let mut line = String::with_capacity(cols);
    (0..rows as i32).try_for_each(|row| {
        line.clear();
        line.extend((0..cols as i32).map(|col| tile(Pos::new(row, col))));
        writeln!(out, "{}", line.trim_end())
    })
}
