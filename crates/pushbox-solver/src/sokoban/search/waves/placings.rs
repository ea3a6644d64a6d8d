//! The placings that have been come to, and the waves that each has had from either end.

use crate::sokoban::board::{Bitboard, BothWays, Cell, Position, SearchDirection};
use crate::sokoban::memory::List;
use crate::sokoban::search::cost::Cost;
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// The number of no wave.
const NONE: u32 = u32::MAX;

/// Some of the player's cells in one placing, all with one key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wave<const N: usize> {
    pub(crate) cells: Bitboard<N>,
    pub(crate) key: Cost,
    pub(super) placing: EntryId,
    /// Once it is entered: the number of the placing's wave before it.
    earlier: u32,
}

impl<const N: usize> Wave<N> {
    #[inline]
    pub(super) fn new(placing: EntryId, cells: Bitboard<N>, key: Cost) -> Self {
        Self { cells, key, placing, earlier: NONE }
    }
}

#[derive(Debug)]
struct Record<const N: usize> {
    /// The cells of all its waves, and the number of the latest.
    reached: BothWays<Bitboard<N>>,
    latest: BothWays<u32>,
}

#[derive(Debug)]
pub(crate) struct Placings<const N: usize> {
    table: TranspositionTable<N, Record<N>>,
    /// In the order of their keys.
    waves: BothWays<Vec<Wave<N>>>,
    /// The work of both ends.
    pub(crate) work: Work,
}

impl<const N: usize> Placings<N> {
    pub(crate) fn new() -> Self {
        let waves = BothWays::from_fn(|_| Vec::with_capacity(4096));
        Self { table: TranspositionTable::roomy(), waves, work: 0 }
    }

    #[inline]
    pub(crate) fn find(&self, boxes: &Bitboard<N>) -> Option<EntryId> {
        self.table.find(boxes)
    }

    /// Adds a placing that is not there yet.
    #[inline]
    pub(super) fn add(&mut self, boxes: Bitboard<N>) -> EntryId {
        self.work += work::add_placing(N);
        let record = Record { reached: BothWays::from_fn(|_| Bitboard::EMPTY), latest: BothWays::from_fn(|_| NONE) };
        self.table.add(None, Position { boxes, player: Cell::ANYWHERE }, None, record)
    }

    #[inline]
    pub(super) fn boxes(&self, placing: EntryId) -> Bitboard<N> {
        self.table[placing].boxes
    }

    #[inline]
    pub(super) fn reached(&self, end: SearchDirection, placing: EntryId) -> Bitboard<N> {
        self.table[placing].data.reached[end]
    }

    #[inline]
    pub(super) fn waves(&self, end: SearchDirection) -> &[Wave<N>] {
        &self.waves[end]
    }

    /// Enters those of a wave's cells that are new. They join the placing's latest wave if that is numbered `young` or more.
    #[inline]
    pub(super) fn enter(&mut self, end: SearchDirection, wave: Wave<N>, young: usize) {
        let (record, waves) = (self.table.data_mut(wave.placing), &mut self.waves[end]);
        let (cells, earlier) = (wave.cells - record.reached[end], record.latest[end]);
        record.reached[end] |= cells;
        if (young..waves.len()).contains(&(earlier as usize)) {
            waves[earlier as usize].cells |= cells;
        } else if !cells.is_empty() {
            record.latest[end] = waves.len() as u32;
            waves.push_sparingly(Wave { cells, earlier, ..wave });
        }
    }

    /// A placing's waves from one end, the latest first.
    #[inline]
    pub(super) fn history(&self, end: SearchDirection, placing: EntryId) -> impl Iterator<Item = &Wave<N>> {
        let wave = move |number: u32| self.waves[end].get(number as usize);
        std::iter::successors(wave(self.table[placing].data.latest[end]), move |later| wave(later.earlier))
    }

    /// The first wave from one end that came to any of these `cells`.
    pub(crate) fn first_wave(&self, end: SearchDirection, placing: EntryId, cells: Bitboard<N>) -> Option<Wave<N>> {
        self.history(end, placing).filter(|wave| wave.cells.meets(cells)).last().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    /// When numbers for waves are about to run out, it is more than any limit.
    pub(crate) fn bytes(&self) -> usize {
        let bytes = |waves: &Vec<_>| if waves.len() > NONE as usize / 2 { usize::MAX / 64 } else { waves.bytes_soon() };
        self.table.bytes() + self.waves.iter().map(bytes).sum::<usize>()
    }
}
