//! The feature space: cells that take turns, each with the moves still untried from its positions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::macro_moves::MacroMove;
use crate::sokoban::search::transposition::EntryId;

/// A move waiting for its turn. The least goes first, by its fields in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pending {
    /// How many of the moves from the root to here, this one included, no advisor chose.
    pub(super) weight: u16,
    pub(super) score: u64,
    pub(super) parent: Reverse<EntryId>,
    pub(super) macro_move: MacroMove,
    /// If this is the last move of a batch, and more are left: how many have been queued. Otherwise 0.
    pub(super) resume: u16,
}

#[derive(Debug, Default)]
pub(super) struct FeatureSpace {
    cells: BTreeMap<u64, BinaryHeap<Reverse<Pending>>>,
    /// The cell that had the last turn.
    cursor: u64,
    length: usize,
}

impl FeatureSpace {
    pub(super) fn push(&mut self, cell: u64, pending: Pending) {
        self.cells.entry(cell).or_default().push(Reverse(pending));
        self.length += 1;
    }

    /// The first move of the next cell in turn. The turns go from the worst cell to the best.
    pub(super) fn pop(&mut self) -> Option<Pending> {
        let onward = self.cells.range(..self.cursor).next_back();
        self.cursor = *onward.or_else(|| self.cells.last_key_value())?.0;
        let moves = self.cells.get_mut(&self.cursor)?;
        let Reverse(pending) = moves.pop()?;
        if moves.is_empty() {
            self.cells.remove(&self.cursor);
        }
        self.length -= 1;
        Some(pending)
    }

    /// A heap is on average two thirds full, and has room for at least four.
    pub(super) fn bytes(&self) -> usize {
        (self.length + self.length / 2 + 4 * self.cells.len()) * size_of::<Pending>()
    }
}
