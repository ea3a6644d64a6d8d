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

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32, u8x64};

use super::lines::OVERRUN;
use super::marks::Marks;
use crate::{BitGrid, Pos};

/// The bit that makes an ASCII letter lower case.
const LOWER_CASE: u8 = 0x20;
/// The most rows that are added at once: each gets a bit of one word.
const MAX_RUN: usize = 64;
/// All boards of up to this many words get allocations of one size.
const FEW_WORDS: usize = 16;
/// The most words that are allocated because a header says so. A larger board gets the rest once its rows fill those.
const TRUSTED_WORDS: usize = 32 << 10;

/// What ends each of some rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Lf = 1,
    CrLf = 2,
}

impl Ending {
    #[inline(always)]
    pub(super) fn at(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'\n', ..] => Some(Self::Lf),
            [b'\r', b'\n', ..] => Some(Self::CrLf),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn begins(self, bytes: &[u8]) -> bool {
        match self {
            Self::Lf => bytes.starts_with(b"\n"),
            Self::CrLf => bytes.starts_with(b"\r\n"),
        }
    }
}

/// A bit for each of 64 cells.
#[derive(Clone, Copy)]
struct Sorted {
    floor: u64,
    shaded: u64,
    marked: u64,
}

/// A board in the making.
pub(super) struct Rows<M> {
    pub(super) count: usize,
    rows: usize,
    cols: usize,
    floor: Vec<u64>,
    shaded: Vec<u64>,
    marks: M,
}

impl<M: Marks> Rows<M> {
    /// It takes the memory of the `spare` words.
    #[inline]
    pub(super) fn new(rows: usize, cols: usize, [mut floor, mut shaded]: [Vec<u64>; 2]) -> Self {
        let words = (rows * cols.div_ceil(64)).clamp(FEW_WORDS, TRUSTED_WORDS);
        for (spare, words) in [(&mut floor, words), (&mut shaded, if M::SHADED.is_some() { words } else { 0 })] {
            spare.clear();
            if spare.capacity() < words {
                *spare = Vec::with_capacity(words);
            }
        }
        Self { count: 0, rows, cols, floor, shaded, marks: M::default() }
    }

    /// Sorts the cells that are `inside` the row, of the 64 at the start of `bytes`, or of the 32 if it is `NARROW`.
    #[inline(always)]
    fn sort<S: Simd, const NARROW: bool>(simd: S, bytes: &[u8], inside: u64) -> Sorted {
        let floor = inside & !matching::<S, NARROW>(simd, bytes, u8::MAX, b'#');
        let shaded = if let Some(letter) = M::SHADED {
            inside & matching::<S, NARROW>(simd, bytes, !LOWER_CASE, letter)
        } else {
            0
        };
        Sorted { floor, shaded, marked: floor & !shaded & !matching::<S, NARROW>(simd, bytes, u8::MAX, b'.') }
    }

    /// Adds some of the rows at the start of `bytes`, which must run on for 64 bytes past their `length`. It stops
    /// before a row that is not whole, or that ends another way, and gives the bytes that it took. If a row has a
    /// fault, that comes too, with its column.
    #[inline(always)]
    pub(super) fn extend<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        length: usize,
    ) -> (usize, Option<(usize, M::Fault)>) {
        match self.cols {
            ..=32 => self.extend_as::<S, true>(simd, bytes, length),
            _ => self.extend_as::<S, false>(simd, bytes, length),
        }
    }

    /// Adds one row of the right length, or gives its fault and the column of that.
    pub(super) fn push(&mut self, level: Level, cells: &[u8]) -> Result<(), (usize, M::Fault)> {
        let padded = [cells, b"\n", &[0; OVERRUN]].concat();
        let (_taken, fault) = dispatch!(level, simd => self.extend(simd, &padded, cells.len() + 1));
        fault.map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn width<const NARROW: bool>(&self) -> usize {
        if NARROW { 1 } else { self.cols.div_ceil(64) }
    }

    #[inline(always)]
    fn extend_as<S: Simd, const NARROW: bool>(
        &mut self,
        simd: S,
        bytes: &[u8],
        length: usize,
    ) -> (usize, Option<(usize, M::Fault)>) {
        let (cols, width) = (self.cols, self.width::<NARROW>());
        let Some(ending) = bytes[..length].get(cols..).and_then(Ending::at) else { return (0, None) };
        let (stride, mut most) = (cols + ending as usize, MAX_RUN.min(self.rows - self.count));
        if most * stride > length {
            most = length / stride;
        }

        grow(&mut self.floor, (self.count + most) * width, self.rows * width);
        if M::SHADED.is_some() {
            grow(&mut self.shaded, (self.count + most) * width, self.rows * width);
        }

        // 1. Sort the cells.
        let (mut count, mut marked_rows) = self.sort_rows::<S, NARROW>(simd, bytes, ending, most);

        // 2. Take the marks.
        let mut fault = None;
        while marked_rows != 0 {
            let (row, before) = (marked_rows.trailing_zeros() as usize, self.marks);
            marked_rows &= marked_rows - 1;
            if let Err(found) = self.take_marks::<S, NARROW>(simd, &bytes[row * stride..], self.count + row) {
                (count, self.marks, fault) = (row, before, Some(found));
                break;
            }
        }
        self.count += count;
        self.floor.truncate(self.count * width);
        self.shaded.truncate(self.count * width);
        (count * stride, fault)
    }

    /// Sorts at `most` so many rows. It gives their number, and a bit for each that has a mark.
    #[inline(always)]
    fn sort_rows<S: Simd, const NARROW: bool>(
        &mut self,
        simd: S,
        bytes: &[u8],
        ending: Ending,
        most: usize,
    ) -> (usize, u64) {
        let width = self.width::<NARROW>();
        let (cols, last_inside) = (self.cols, u64::MAX >> (64 * width - self.cols));
        let (floor, shaded) =
            (&mut self.floor[self.count * width..], self.shaded.get_mut(self.count * width..).unwrap_or_default());
        let (mut count, mut marked_rows) = (0, 0);
        while count < most {
            let (row, mut marked) = (&bytes[count * (cols + ending as usize)..], 0);
            if !ending.begins(&row[cols..]) {
                break;
            }
            for word in 0..width {
                let sorted = Self::sort::<S, NARROW>(
                    simd,
                    &row[64 * word..],
                    if word + 1 < width { u64::MAX } else { last_inside },
                );
                floor[count * width + word] = sorted.floor;
                if M::SHADED.is_some() {
                    shaded[count * width + word] = sorted.shaded;
                }
                marked |= sorted.marked;
            }
            marked_rows |= u64::from(marked != 0) << count;
            count += 1;
        }
        (count, marked_rows)
    }

    #[inline(always)]
    fn take_marks<S: Simd, const NARROW: bool>(
        &mut self,
        simd: S,
        bytes: &[u8],
        row: usize,
    ) -> Result<(), (usize, M::Fault)> {
        for first in (0..self.width::<NARROW>()).map(|word| 64 * word) {
            let inside = u64::MAX >> 64_usize.saturating_sub(self.cols - first);
            let mut marked = Self::sort::<S, NARROW>(simd, &bytes[first..], inside).marked;
            while marked != 0 {
                let col = first + marked.trailing_zeros() as usize;
                marked &= marked - 1;
                self.marks
                    .mark(char::from(bytes[col]), Pos::new(row as i32, col as i32))
                    .map_err(|fault| (col, fault))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn finish(self) -> Result<M::Puzzle, M::Fault> {
        let shaded_rows = if M::SHADED.is_some() { self.count } else { 0 };
        let shaded = BitGrid::from_words(shaded_rows, self.cols, self.shaded);
        self.marks.finish(BitGrid::from_words(self.count, self.cols, self.floor), shaded)
    }
}

/// A bit for each of the first `bytes` that is `wanted`, in the bits of the `mask`.
#[inline(always)]
fn matching<S: Simd, const NARROW: bool>(simd: S, bytes: &[u8], mask: u8, wanted: u8) -> u64 {
    match NARROW {
        true => (u8x32::from_slice(simd, &bytes[..32]) & mask).simd_eq(wanted).to_bitmask(),
        false => (u8x64::from_slice(simd, &bytes[..64]) & mask).simd_eq(wanted).to_bitmask(),
    }
}

/// Lengthens `words` with zeros to at least `length`, on the way to `total`. For a few, a fixed number is faster than
/// just enough.
#[inline(always)]
fn grow(words: &mut Vec<u64>, length: usize, total: usize) {
    if words.is_empty() && length <= FEW_WORDS {
        return words.extend_from_slice(&[0; FEW_WORDS]);
    }
    if length > words.capacity() {
        move_to_larger(words, total);
    }
    words.resize(length, 0);
}

/// A fresh block can be made of huge pages, which one that is resized cannot.
#[cold]
fn move_to_larger(words: &mut Vec<u64>, capacity: usize) {
    let old = std::mem::replace(words, Vec::with_capacity(capacity));
    words.extend_from_slice(&old);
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
