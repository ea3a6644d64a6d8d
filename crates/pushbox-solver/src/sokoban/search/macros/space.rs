//! The feature space: cells that take turns, each with the moves still untried from its positions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::guide::Score;
use super::moves::MacroMove;
use crate::sokoban::search::transposition::EntryId;

/// A move waiting for its turn. The least goes first, by its fields in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pending {
    /// Whether it has had a turn, and was put off because its position is not novel.
    pub(crate) is_stale: bool,
    /// How many of the moves from the root to here, this one included, no advisor chose.
    pub(crate) weight: u16,
    pub(crate) score: Score,
    pub(crate) parent: Reverse<EntryId>,
    pub(crate) macro_move: MacroMove,
    /// If this is the last move of a batch, and more are left: how many have been queued. Otherwise 0.
    pub(crate) resume: u16,
}

#[derive(Debug, Default)]
pub(crate) struct FeatureSpace {
    cells: BTreeMap<Score, BinaryHeap<Reverse<Pending>>>,
    /// The cell that had the last turn, not counting the favourite's.
    cursor: Option<Score>,
    was_favourite: bool,
    length: usize,
}

impl FeatureSpace {
    pub(crate) fn push(&mut self, cell: Score, pending: Pending) {
        self.cells.entry(cell).or_default().push(Reverse(pending));
        self.length += 1;
    }

    /// The first move of the next cell in turn. The turns go from the worst cell to the best, and every other one
    /// goes to the `favourite`.
    pub(crate) fn pop(&mut self, favourite: Option<Score>) -> Option<Pending> {
        self.was_favourite = !self.was_favourite;
        if let Some(pending) = favourite.filter(|_| self.was_favourite).and_then(|cell| self.pop_from(cell)) {
            return Some(pending);
        }
        let onward = self.cursor.and_then(|cursor| self.cells.range(..cursor).next_back());
        let cell = *onward.or_else(|| self.cells.last_key_value())?.0;
        self.cursor = Some(cell);
        self.pop_from(cell)
    }

    fn pop_from(&mut self, cell: Score) -> Option<Pending> {
        let moves = self.cells.get_mut(&cell)?;
        let Reverse(pending) = moves.pop()?;
        if moves.is_empty() {
            self.cells.remove(&cell);
        }
        self.length -= 1;
        Some(pending)
    }

    /// A heap is on average two thirds full, and has room for at least four.
    pub(crate) fn bytes(&self) -> usize {
        (self.length + self.length / 2 + 4 * self.cells.len()) * size_of::<Pending>()
    }
}
