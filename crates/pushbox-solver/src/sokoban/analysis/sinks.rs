//! The cells that a packing plan takes its boxes from.

use super::dead_cells::basin;
use crate::sokoban::board::{Bitboard, Board, Cell, CellMap, SearchDirection};

/// A sink is a cell where a box starts, off the targets.
#[derive(Debug)]
pub(crate) struct Sinks<const N: usize> {
    pub(crate) all: Bitboard<N>,
    /// For each sink, how many targets a box from there can reach.
    pub(crate) choices: CellMap<u16>,
}

impl<const N: usize> Sinks<N> {
    pub(super) fn new(board: &Board<N>, direction: SearchDirection) -> Self {
        let targets = board.targets(direction);
        let all = board.targets(direction.reversed()) - targets;
        let mut choices = CellMap::filled(&board.numbering, 0);
        for sink in all.cells() {
            let reach = basin(board, direction.reversed(), board.floor, Bitboard::one(sink));
            choices[sink] = (reach & targets).count() as u16;
        }
        Self { all, choices }
    }

    /// The largest group of sinks that can feed one target while the others are full, or else all of them.
    pub(crate) fn largest_group(&self, board: &Board<N>, direction: SearchDirection) -> Bitboard<N> {
        let targets = board.targets(direction);
        let feeders = |target: Cell| {
            let open = (board.floor - targets).toggled(target);
            basin(board, direction, open, Bitboard::one(target)) & self.all
        };
        let largest = targets.cells().map(feeders).max_by_key(Bitboard::count);
        largest.filter(|group| !group.is_empty()).unwrap_or(self.all)
    }

    pub(super) fn bytes(&self) -> usize {
        self.choices.bytes()
    }
}
