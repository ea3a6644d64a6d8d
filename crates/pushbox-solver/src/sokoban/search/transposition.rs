//! The transposition table: the positions that a search has reached, found by their boxes.
//!
//! Whole positions are kept and compared, so two that hash alike are never confused. Entries with the
//! same boxes and another player form a chain, from the latest back.

use std::ops::Index;

use grid_core::Direction;
use hashbrown::HashTable;

use crate::sokoban::board::{Bitboard, BoxMove, Cell, Numbering, Position};
use crate::sokoban::memory::List;

/// Names an entry. Later entries have greater names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(u32);

impl EntryId {
    /// Stands for `None` in an entry, where an `Option` would take twice the room.
    const NONE: Self = Self(u32::MAX);

    /// How many entries came before it.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn get(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// How near to full the index may be, in entries and as a share, before its growth is counted in advance.
const GROWTH_MARGIN: usize = 8192;
const GROWTH_SHARE: usize = 16;

#[derive(Debug)]
pub(crate) struct Entry<const N: usize, T> {
    pub(crate) boxes: Bitboard<N>,
    pub(crate) player: Cell,
    parent: EntryId,
    /// The entry before this one that has the same boxes.
    earlier: EntryId,
    pub(crate) data: T,
}

impl<const N: usize, T> Entry<N, T> {
    #[inline]
    pub(crate) fn position(&self) -> Position<N> {
        Position { boxes: self.boxes, player: self.player }
    }
}

/// The latest entry for a set of boxes.
#[derive(Clone, Copy, Debug)]
struct Head {
    digest: u32,
    id: EntryId,
}

#[inline]
fn hash(digest: u32) -> u64 {
    u64::from(digest).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Makes `head` the latest entry for its boxes, in the place of any that was.
fn set_head(heads: &mut HashTable<Head>, old: Option<EntryId>, head: Head) {
    match old.and_then(|old| heads.find_mut(hash(head.digest), |other| other.id == old)) {
        Some(slot) => *slot = head,
        None => _ = heads.insert_unique(hash(head.digest), head, |other| hash(other.digest)),
    }
}

#[derive(Debug)]
pub(crate) struct TranspositionTable<const N: usize, T> {
    entries: Vec<Entry<N, T>>,
    heads: HashTable<Head>,
}

impl<const N: usize, T> TranspositionTable<N, T> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), heads: HashTable::new() }
    }

    /// With room for all that most small levels need. Growing would take a tenth of their time.
    pub(crate) fn roomy() -> Self {
        let entries = 4096 / N;
        Self { entries: Vec::with_capacity(entries), heads: HashTable::with_capacity(entries) }
    }

    #[inline]
    pub(crate) fn data_mut(&mut self, id: EntryId) -> &mut T {
        &mut self.entries[id.0 as usize].data
    }

    pub(crate) fn entries(&self) -> &[Entry<N, T>] {
        &self.entries
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The latest entry with these boxes.
    #[inline(always)]
    pub(crate) fn find(&self, boxes: &Bitboard<N>) -> Option<EntryId> {
        let digest = boxes.digest();
        let is_same = |head: &Head| head.digest == digest && self[head.id].boxes == *boxes;
        self.heads.find(hash(digest), is_same).map(|head| head.id)
    }

    /// An entry from [`find`](Self::find), and all the others with the same boxes.
    #[inline]
    pub(crate) fn chain(&self, latest: Option<EntryId>) -> impl Iterator<Item = (EntryId, &Entry<N, T>)> {
        std::iter::successors(latest, |&id| self[id].earlier.get()).map(|id| (id, &self[id]))
    }

    /// Whether one of those entries has its player in `region`.
    pub(crate) fn has_player_in(&self, latest: Option<EntryId>, region: &Bitboard<N>) -> bool {
        self.chain(latest).any(|(_, entry)| region.has(entry.player))
    }

    /// Adds an entry. `latest` is what [`find`](Self::find) gives for its boxes.
    #[inline]
    pub(crate) fn add(
        &mut self,
        latest: Option<EntryId>,
        position: Position<N>,
        parent: Option<EntryId>,
        data: T,
    ) -> EntryId {
        let Position { boxes, player } = position;
        let id = EntryId(self.entries.len() as u32);
        set_head(&mut self.heads, latest, Head { digest: boxes.digest(), id });
        let (parent, earlier) = (parent.unwrap_or(EntryId::NONE), latest.unwrap_or(EntryId::NONE));
        self.entries.push_sparingly(Entry { boxes, player, parent, earlier, data });
        id
    }

    pub(crate) fn parent(&self, id: EntryId) -> Option<EntryId> {
        self[id].parent.get()
    }

    /// The entries from the root down to `id`.
    pub(crate) fn lineage(&self, id: EntryId) -> Vec<EntryId> {
        let mut ids: Vec<EntryId> = std::iter::successors(Some(id), |&id| self.parent(id)).collect();
        ids.reverse();
        ids
    }

    /// The box moves from the root down to `id`, in a table where each entry is one move from its parent.
    pub(crate) fn moves_to(&self, id: EntryId, numbering: &Numbering) -> Vec<BoxMove> {
        let between = |before: Bitboard<N>, after: Bitboard<N>| {
            let (from, to) = ((before - after).first()?, (after - before).first()?);
            let toward = Direction::ALL.into_iter().find(|&toward| numbering.step(from, toward) == to)?;
            Some(BoxMove { from, toward })
        };
        let mut moves = Vec::new();
        for pair in self.lineage(id).windows(2) {
            moves.push(between(self[pair[0]].boxes, self[pair[1]].boxes).expect("a child is one move away"));
        }
        moves
    }

    /// The most memory in use in the near future: a growing index exists twice for a moment. When names
    /// for entries are about to run out, it is more than any limit.
    pub(crate) fn bytes(&self) -> usize {
        if self.len() > u32::MAX as usize / 2 {
            return usize::MAX / 64;
        }
        let is_full = self.heads.len() + self.heads.len() / GROWTH_SHARE + GROWTH_MARGIN > self.heads.capacity();
        self.entries.bytes_soon() + self.heads.allocation_size() * if is_full { 3 } else { 1 }
    }
}

impl<const N: usize, T> Index<EntryId> for TranspositionTable<N, T> {
    type Output = Entry<N, T>;

    #[inline]
    fn index(&self, id: EntryId) -> &Entry<N, T> {
        &self.entries[id.0 as usize]
    }
}
