//! The positions that the first pass has reached, and their distances in pushes from either end.
//!
//! Walking is free here, so the player is a whole region. It is stored, which lets a position be found with no flood.

use std::ops::{Index, IndexMut};

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BothWays, BoxMove, Cell, Position, SearchDirection};
use crate::sokoban::search::transposition::{EntryId, TranspositionTable};
use crate::sokoban::work::{self, Work};

/// The distance from an end that has not reached a position.
pub(super) const FAR: u32 = u32::MAX / 4;

#[derive(Debug)]
pub(super) struct Record<const N: usize> {
    pub(super) region: Bitboard<N>,
    pub(super) pushes: BothWays<u32>,
    /// It is 0 until the second pass uses it.
    pub(super) mark: u32,
}

pub(super) struct ClosedList<'a, const N: usize> {
    pub(super) analysis: &'a Analysis<N>,
    /// The cells that a box can be on in a route.
    live: Bitboard<N>,
    table: TranspositionTable<N, Record<N>>,
    /// The work of both passes.
    pub(super) work: Work,
}

impl<'a, const N: usize> ClosedList<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>) -> Self {
        let live = analysis.live(SearchDirection::Forward) & analysis.live(SearchDirection::Backward);
        Self { analysis, live, table: TranspositionTable::roomy(), work: 0 }
    }

    #[inline]
    pub(super) fn boxes(&self, id: EntryId) -> Bitboard<N> {
        self.table[id].boxes
    }

    #[inline(always)]
    pub(super) fn find(&mut self, position: &Position<N>) -> Option<EntryId> {
        self.among(self.latest(&position.boxes), position.player)
    }

    /// The latest position with these boxes.
    #[inline(always)]
    pub(super) fn latest(&self, boxes: &Bitboard<N>) -> Option<EntryId> {
        self.table.find(boxes)
    }

    /// Of the positions with the same boxes as the `latest`, the one that has the `player` in its region.
    #[inline(always)]
    pub(super) fn among(&mut self, latest: Option<EntryId>, player: Cell) -> Option<EntryId> {
        self.work += work::PROBE;
        self.table.chain(latest).find(|(_, entry)| entry.data.region.has(player)).map(|(id, _)| id)
    }

    /// Enters a position that neither end has reached.
    #[inline]
    pub(super) fn add(&mut self, latest: Option<EntryId>, position: Position<N>, region: Bitboard<N>) -> EntryId {
        let record = Record { region, pushes: BothWays::from_fn(|_| FAR), mark: 0 };
        self.table.add(latest, position, None, record)
    }

    /// Gives `visit` each move to a position that is one push nearer to the `end`, with that position.
    #[inline]
    pub(super) fn steps_back(&mut self, id: EntryId, end: SearchDirection, mut visit: impl FnMut(BoxMove, EntryId)) {
        let (analysis, direction, boxes) = (self.analysis, end.reversed(), self.boxes(id));
        let moves = analysis.board.legal_moves(direction, boxes, self[id].region, self.live);
        moves.for_each(|made| {
            let next = self.find(&analysis.board.after(direction, boxes, made));
            if let Some(next) = next.filter(|&next| self[next].pushes[end] + 1 == self[id].pushes[end]) {
                visit(made, next);
            }
        });
    }

    /// The moves from a position back to an `end` that has reached it.
    pub(super) fn way_back(&mut self, mut id: EntryId, end: SearchDirection) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        while self[id].pushes[end] > 0 {
            let mut step = None;
            self.steps_back(id, end, |made, next| step = Some((made, next)));
            let (made, next) = step.expect("it was reached from one that is nearer");
            moves.push(made);
            id = next;
        }
        moves
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

impl<const N: usize> Index<EntryId> for ClosedList<'_, N> {
    type Output = Record<N>;

    #[inline]
    fn index(&self, id: EntryId) -> &Record<N> {
        &self.table[id].data
    }
}

impl<const N: usize> IndexMut<EntryId> for ClosedList<'_, N> {
    #[inline]
    fn index_mut(&mut self, id: EntryId) -> &mut Record<N> {
        self.table.data_mut(id)
    }
}
