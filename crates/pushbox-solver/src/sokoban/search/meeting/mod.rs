//! The meeting table: the positions that the finders have reached, from either end.
//!
//! Any forward search can finish along any backward one, and the other way round. The table holds only moves
//! that were made, and no verdicts, so nothing in it rests on a guess.

mod filter;
mod trail;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use filter::Key;
pub(crate) use trail::Trail;

use super::transposition::{EntryId, TranspositionTable};
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, BothWays, BoxMove, BoxPaths, Cell, Obstacles, Position};
use filter::Filter;

/// Enough that threads seldom wait for each other.
const SHARDS: u8 = 64;

/// Names a position in the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MeetingId {
    shard: u8,
    id: EntryId,
}

#[derive(Debug)]
struct Link {
    direction: SearchDirection,
    /// One macro move nearer to that direction's root.
    parent: Option<MeetingId>,
}

type Shard<const N: usize> = TranspositionTable<N, Link>;

#[derive(Debug)]
pub(crate) struct MeetingTable<const N: usize> {
    shards: Vec<Mutex<Shard<N>>>,
    filters: BothWays<Filter>,
    bytes: AtomicUsize,
}

impl<const N: usize> MeetingTable<N> {
    /// It starts with both roots.
    pub(crate) fn new(board: &Board<N>, filter_bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::new(Shard::new())).collect();
        let table = Self { shards, filters: BothWays::from_fn(|_| Filter::new(filter_bytes)), bytes: 0.into() };
        for direction in [Forward, Backward] {
            let root = board.root(direction);
            table.enter(direction, None, root, &board.region(&root));
        }
        table
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed) + self.filters.iter().map(Filter::bytes).sum::<usize>()
    }

    fn lock(&self, shard: u8) -> MutexGuard<'_, Shard<N>> {
        self.shards[usize::from(shard)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Enters a position, unless it is there already. Only a root or such a one may have no `parent`.
    pub(crate) fn enter(
        &self,
        direction: SearchDirection,
        parent: Option<MeetingId>,
        position: Position<N>,
        region: &Bitboard<N>,
    ) -> MeetingId {
        let key = Key::of(position.boxes);
        let (shard, mut table) = (shard_of(key), self.lock(shard_of(key)));
        let latest = table.find(&position.boxes);
        if let Some(id) = find(&table, latest, direction, region) {
            return MeetingId { shard, id };
        }
        let before = table.bytes();
        let id = table.add(latest, position, None, Link { direction, parent });
        self.bytes.fetch_add(table.bytes().wrapping_sub(before), Relaxed);
        drop(table);
        if self.filters[direction].insert(key) {
            self.refill_filter(direction);
        }
        MeetingId { shard, id }
    }

    #[cold]
    fn refill_filter(&self, direction: SearchDirection) {
        for table in (0..SHARDS).map(|shard| self.lock(shard)) {
            let entries = table.entries().iter().filter(|entry| entry.data.direction == direction);
            entries.for_each(|entry| self.filters[direction].mark(Key::of(entry.boxes)));
        }
    }

    /// Whether the other end may know a position with these boxes.
    #[inline]
    pub(crate) fn may_meet(&self, direction: SearchDirection, key: Key) -> bool {
        self.filters[direction.reversed()].may_have(key)
    }

    /// The pushes of a whole route, if `child`, which is one macro move from `parent`, is known from the other end.
    #[cold]
    pub(crate) fn meet(
        &self,
        board: &Board<N>,
        direction: SearchDirection,
        parent: MeetingId,
        child: &Position<N>,
    ) -> Option<Vec<BoxMove>> {
        let shard = shard_of(Key::of(child.boxes));
        let table = self.lock(shard);
        let latest = table.find(&child.boxes)?;
        let id = find(&table, Some(latest), direction.reversed(), &board.region(child))?;
        drop(table);
        let (ours, theirs) = (self.way_back(parent), self.way_back(MeetingId { shard, id }));
        let (mut positions, backward) = if direction == Forward { (ours, theirs) } else { (theirs, ours) };
        positions.reverse();
        positions.extend(backward);
        let mut paths = BoxPaths::on(Obstacles::new(board.numbering, board.floor.view()));
        Some(positions.windows(2).flat_map(|pair| pushes_between(board, &mut paths, &pair[0], &pair[1])).collect())
    }

    /// The positions from this one to its root.
    fn way_back(&self, meeting_id: MeetingId) -> Vec<Position<N>> {
        let (mut positions, mut next) = (Vec::new(), Some(meeting_id));
        while let Some(MeetingId { shard, id }) = next {
            let table = self.lock(shard);
            positions.push(table[id].position());
            next = table[id].data.parent;
        }
        positions
    }
}

fn shard_of(key: Key) -> u8 {
    key.last_byte() % SHARDS
}

/// Of the entries with one set of boxes, that of this direction whose player can be in `region`.
fn find<const N: usize>(
    shard: &Shard<N>,
    latest: Option<EntryId>,
    direction: SearchDirection,
    region: &Bitboard<N>,
) -> Option<EntryId> {
    let is_within = |player: Cell| player == Cell::ANYWHERE || region.has(player);
    shard
        .chain(latest)
        .find(|(_, entry)| entry.data.direction == direction && is_within(entry.player))
        .map(|(id, _)| id)
}

/// The fewest pushes of one box that make a macro move. The box may end where it began, with the player elsewhere.
fn pushes_between<const N: usize>(
    board: &Board<N>,
    paths: &mut BoxPaths<Obstacles>,
    before: &Position<N>,
    after: &Position<N>,
) -> Vec<BoxMove> {
    let (gone, come) = (before.boxes - after.boxes, after.boxes - before.boxes);
    let (first_region, last_region) = (board.region(before), board.region(after));
    paths.floor.survey(&mut before.boxes.cells());
    let way = |from: Cell| {
        let (to, side) = (come.first().unwrap_or(from), board.sides_in(from, &first_region).first()?);
        paths.floor.lift(from);
        let places = paths.leading_from(Forward, from, side, board.floor.view(), usize::MAX);
        let ends = board.sides_in(to, &last_region);
        let place = *places.iter().find(|place| place.cell == to && ends.has(place.side()))?;
        Some(paths.moves_to(place))
    };
    let movers = if gone.is_empty() { before.boxes } else { gone };
    movers.cells().find_map(way).expect("a position is one macro move from its parent")
}
