//! A Bloom filter on sets of boxes. Nearly every look-up in the meeting table ends here, with no lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::sokoban::board::{Bitboard, Cell};

/// With this many keys for each word, about one look-up in sixty passes wrongly.
const KEYS_PER_WORD: usize = 4;
/// How many times larger each size is than the last, and how many sizes there are.
const GROWTH: usize = 4;
const SIZES: usize = 7;

/// A hash of a set of boxes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) fn of<const N: usize>(boxes: Bitboard<N>) -> Self {
        Self(boxes.cells().fold(0, |sum, cell| sum.wrapping_add(cell.key())))
    }

    /// Once a box has gone from one cell to another.
    #[inline]
    pub(crate) fn after(self, from: Cell, to: Cell) -> Self {
        Self(self.0.wrapping_sub(from.key()).wrapping_add(to.key()))
    }

    /// Bits that the filter does not use.
    pub(super) fn last_byte(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

/// It starts small enough for the processor's cache. When it is full, a larger one takes its place. The old ones stay, as
/// another thread may be reading them.
#[derive(Debug)]
pub(super) struct Filter {
    sizes: [OnceLock<Box<[AtomicU64]>>; SIZES],
    latest: AtomicUsize,
    keys: AtomicUsize,
}

impl Filter {
    pub(super) fn new(bytes: usize) -> Self {
        let filter = Self { sizes: Default::default(), latest: 0.into(), keys: 0.into() };
        filter.sizes[0].get_or_init(|| empty(bytes.div_ceil(size_of::<u64>()).next_power_of_two()));
        filter
    }

    #[inline]
    fn words(&self) -> &[AtomicU64] {
        let first = || self.sizes[0].get().expect("it is made with the filter");
        self.sizes[self.latest.load(Relaxed)].get().unwrap_or_else(first)
    }

    /// A key's word, and its two bits in it.
    #[inline]
    fn locate(&self, Key(key): Key) -> (&AtomicU64, u64) {
        let words = self.words();
        (&words[(key >> 12) as usize & (words.len() - 1)], 1 << (key % 64) | 1 << ((key >> 6) % 64))
    }

    /// Adds a new key. If the filter was full, it is now larger and empty, and every key must be [marked](Self::mark) again.
    #[must_use]
    pub(super) fn insert(&self, key: Key) -> bool {
        self.mark(key);
        let (words, next) = (self.words().len(), self.latest.load(Relaxed) + 1);
        let grows = self.keys.fetch_add(1, Relaxed) == KEYS_PER_WORD * words && next < SIZES;
        if grows {
            self.sizes[next].get_or_init(|| empty(GROWTH * words));
            self.latest.store(next, Relaxed);
        }
        grows
    }

    pub(super) fn mark(&self, key: Key) {
        let (word, bits) = self.locate(key);
        word.fetch_or(bits, Relaxed);
    }

    #[inline]
    pub(super) fn may_have(&self, key: Key) -> bool {
        let (word, bits) = self.locate(key);
        word.load(Relaxed) & bits == bits
    }

    /// With the next size, once that is near.
    pub(super) fn bytes(&self) -> usize {
        let is_nearly_full = 8 * self.keys.load(Relaxed) > 7 * KEYS_PER_WORD * self.words().len();
        let next = if is_nearly_full { GROWTH * size_of_val(self.words()) } else { 0 };
        next + self.sizes.iter().filter_map(OnceLock::get).map(|words| size_of_val(&**words)).sum::<usize>()
    }
}

fn empty(words: usize) -> Box<[AtomicU64]> {
    (0..words).map(|_| AtomicU64::new(0)).collect()
}
