//! Sets of cells, a bit each, in as few words as the level needs.
//!
//! A step of every cell at once is a shift: by 1 along a row, and by the stride between rows. A flood fill
//! goes faster still along a row, because adding a cell to a run of open cells carries to the run's end.
//! With the higher cells on the left:
//!
//! ```text
//! open                        0 1 1 1 1 0 1 1
//! seed                        0 0 0 1 0 0 0 0
//! open + seed                 1 0 0 0 1 0 1 1
//! (that ^ open) & open        0 1 1 1 0 0 0 0     the seed and the rest of its run
//! ```

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use super::cell::Cell;

/// A set of cells. `a - b` is the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard<const N: usize>([u64; N]);

/// Sets of at most this many words are for boards less than a word wide, which shift more simply.
/// A level of 50 by 50 fits.
pub(crate) const MAX_NARROW_WORDS: usize = 42;
/// Sets of at most this many words stay in registers, as long as no word is picked by a variable index.
const MAX_REGISTER_WORDS: usize = 8;
/// Only for sets this small does a call cost much beside a flood.
const MAX_INLINE_FLOOD_WORDS: usize = 2;

/// The index of a cell's word, and its place in that word.
#[inline(always)]
fn locate(cell: Cell) -> (usize, usize) {
    (cell.index() / 64, cell.index() % 64)
}

/// A bitboard of any length, for code that looks at a cell at a time and so need be compiled only once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitboardView<'a>(&'a [u64]);

impl BitboardView<'_> {
    #[inline(always)]
    pub(crate) fn has(self, cell: Cell) -> bool {
        let (word, bit) = locate(cell);
        self.0[word] >> bit & 1 == 1
    }

    /// The bits of this cell and the next two, lowest first.
    #[inline(always)]
    pub(super) fn three_from(self, cell: Cell) -> u8 {
        let (word, bit) = locate(cell);
        let pair = u128::from(self.0.get(word + 1).copied().unwrap_or(0)) << 64 | u128::from(self.0[word]);
        (pair >> bit) as u8 & 0b111
    }
}

impl<const N: usize> Bitboard<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    /// Unlike `array::from_fn`, this is sure to be inlined, which halves the time of a search.
    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let (mut set, mut index) = (Self::EMPTY, 0);
        while index < N {
            set.0[index] = word(index);
            index += 1;
        }
        set
    }

    /// Does a loop over the words: in place if they fit in registers, and otherwise in a function of its own.
    /// Inlining a long one gains nothing, and doubles the time that this crate takes to build.
    #[inline(always)]
    fn sweep<T>(words: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn apart<T>(words: impl FnOnce() -> T) -> T {
            words()
        }
        if N <= MAX_REGISTER_WORDS { words() } else { apart(words) }
    }

    #[inline(always)]
    pub(crate) fn one(cell: Cell) -> Self {
        Self::EMPTY.toggled(cell)
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> BitboardView<'_> {
        BitboardView(&self.0)
    }

    #[inline(always)]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.view().has(cell)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        let (word, bit) = locate(cell);
        self.0[word] |= 1 << bit;
    }

    /// With the cell put in if it was out, and taken out if it was in.
    #[inline(always)]
    pub(crate) fn toggled(mut self, cell: Cell) -> Self {
        let (word, bit) = locate(cell);
        if N <= MAX_REGISTER_WORDS {
            return Self::by_word(|index| self.0[index] ^ (u64::from(index == word) << bit));
        }
        self.0[word] ^= 1 << bit;
        self
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        Self::sweep(|| self.0.iter().fold(0, |any, word| any | word) == 0)
    }

    #[inline(always)]
    pub(crate) fn meets(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_within(&self, other: Self) -> bool {
        (*self - other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        Self::sweep(|| self.0.iter().map(|word| word.count_ones() as usize).sum())
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<Cell> {
        let word = Self::sweep(|| self.0.iter().position(|&word| word != 0))?;
        Some(Cell::new(word * 64 + self.0[word].trailing_zeros() as usize))
    }

    #[inline(always)]
    pub(crate) fn cells(mut self) -> impl Iterator<Item = Cell> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Cell::new(word * 64 + bit))
        })
    }

    /// Gives `visit` the cells of four sets, each with the index of its set. For small sets it is a single loop, whose end is all
    /// that the processor must guess.
    #[inline(always)]
    pub(crate) fn visit_each(sets: [Self; 4], mut visit: impl FnMut(usize, Cell)) {
        let mut words = sets.map(|set| set.0);
        for (words, first) in words.as_flattened_mut().chunks_mut(64).zip((0..).step_by(64)) {
            let mut filled = words.iter().enumerate().fold(0, |bits, (at, &word)| bits | u64::from(word != 0) << at);
            while filled != 0 {
                let at = filled.trailing_zeros() as usize;
                let bit = words[at].trailing_zeros() as usize;
                words[at] &= words[at] - 1;
                filled ^= u64::from(words[at] == 0) << at;
                visit((first + at) / N, Cell::new((first + at) % N * 64 + bit));
            }
        }
    }

    /// A hash, by folded multiplication of two words at a time.
    #[inline(always)]
    pub(crate) fn digest(&self) -> u32 {
        let mix = |hash: u64, index: usize| {
            let product = u128::from(hash ^ self.0[index]) * u128::from(0x9e37_79b9_7f4a_7c15 ^ self.word(index + 1));
            product as u64 ^ (product >> 64) as u64
        };
        let hash = Self::sweep(|| (0..N.div_ceil(2)).map(|pair| 2 * pair).fold(0x243f_6a88_85a3_08d3, mix));
        (hash ^ hash >> 32) as u32
    }

    /// The word at `index`, or nothing off either end.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// One word of the set with every cell `by` higher.
    #[inline(always)]
    fn raised_word(&self, index: usize, by: usize) -> u64 {
        let index = if N > MAX_NARROW_WORDS { index.wrapping_sub(by / 64) } else { index };
        let pair = u128::from(self.word(index)) << 64 | u128::from(self.word(index.wrapping_sub(1)));
        (pair << (by % 64) >> 64) as u64
    }

    /// One word of the set with every cell `by` lower.
    #[inline(always)]
    fn lowered_word(&self, index: usize, by: usize) -> u64 {
        let index = if N > MAX_NARROW_WORDS { index + by / 64 } else { index };
        let pair = u128::from(self.word(index + 1)) << 64 | u128::from(self.word(index));
        (pair >> (by % 64)) as u64
    }

    #[inline(always)]
    pub(crate) fn raised(&self, by: usize) -> Self {
        if N <= MAX_REGISTER_WORDS {
            Self::by_word(|index| self.raised_word(index, by))
        } else {
            self.raised_in_memory(by)
        }
    }

    #[inline(always)]
    pub(crate) fn lowered(&self, by: usize) -> Self {
        if N <= MAX_REGISTER_WORDS {
            Self::by_word(|index| self.lowered_word(index, by))
        } else {
            self.lowered_in_memory(by)
        }
    }

    /// With no 128-bit integer, the shifts of a long set become vector instructions.
    #[inline(never)]
    fn raised_in_memory(&self, by: usize) -> Self {
        let (words, bits) = Self::split_shift(by);
        Self::by_word(|index| {
            let index = index.wrapping_sub(words);
            self.word(index) << bits | self.word(index.wrapping_sub(1)) >> 1 >> (63 - bits)
        })
    }

    #[inline(never)]
    fn lowered_in_memory(&self, by: usize) -> Self {
        let (words, bits) = Self::split_shift(by);
        Self::by_word(|index| self.word(index + words) >> bits | self.word(index + words + 1) << 1 << (63 - bits))
    }

    /// A shift in whole words and bits. A narrow board's is less than a word.
    #[inline(always)]
    fn split_shift(by: usize) -> (usize, usize) {
        (if N > MAX_NARROW_WORDS { by / 64 } else { 0 }, by % 64)
    }

    /// One word of the cells of `open` that are in the set, next to it, or along a row from those.
    #[inline(always)]
    fn spread_word(&self, index: usize, open: u64, stride: usize) -> u64 {
        let across = self.raised_word(index, 1) | self.lowered_word(index, 1);
        let upright = self.raised_word(index, stride) | self.lowered_word(index, stride);
        let near = (self.0[index] | across | upright) & open;
        let carried = (open.wrapping_add(near) ^ open) & open;
        near | carried
    }

    /// The cells of `open` that are joined to this set, on a board with rows `stride` apart.
    #[inline]
    pub(crate) fn flooded(self, open: &Self, stride: usize) -> Self {
        if N <= MAX_INLINE_FLOOD_WORDS { self.flooded_densely(open, stride) } else { self.flooded_apart(open, stride) }
    }

    #[inline(never)]
    fn flooded_apart(self, open: &Self, stride: usize) -> Self {
        if N <= MAX_REGISTER_WORDS { self.flooded_densely(open, stride) } else { self.flooded_sparsely(open, stride) }
    }

    #[inline(always)]
    fn flooded_densely(mut self, open: &Self, stride: usize) -> Self {
        loop {
            let next = Self::by_word(|index| self.spread_word(index, open.0[index], stride));
            if (next ^ self).is_empty() {
                return next;
            }
            self = next;
        }
    }

    /// Revisits only the words next to one that changed, so that a long corridor costs its length.
    fn flooded_sparsely(mut self, open: &Self, stride: usize) -> Self {
        let reach = stride.div_ceil(64);
        let (mut low, mut high, mut upward) = (0, N - 1, true);
        while low <= high {
            let (from, to) = (low, high);
            (low, high) = (N, 0);
            for step in from..=to {
                let index = if upward { step } else { from + to - step };
                let word = self.spread_word(index, open.0[index], stride);
                if word != self.0[index] {
                    self.0[index] = word;
                    low = low.min(index.saturating_sub(reach));
                    high = high.max((index + reach).min(N - 1));
                }
            }
            upward = !upward;
        }
        self
    }
}

impl<const N: usize> FromIterator<Cell> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($name:ident, $method:ident, $combine:expr) => {
        impl<const N: usize> $name for Bitboard<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::sweep(|| Self::by_word(|index| $combine(self.0[index], other.0[index])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |kept: u64, dropped: u64| kept & !dropped);

impl<const N: usize> BitOrAssign for Bitboard<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
