//! The cells that a packing plan takes its boxes from.

use super::dead_cells::basin;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, Cell, CellMap};

/// A sink is a cell where a box starts, off the goals.
#[derive(Debug)]
pub(crate) struct Sinks<const N: usize> {
    pub(crate) all: Bitboard<N>,
    /// For each sink, how many goals a box from there can reach.
    pub(crate) choices: CellMap<u16>,
}

impl<const N: usize> Sinks<N> {
    pub(super) fn new(board: &Board<N>) -> Self {
        let all = board.start.boxes - board.goals;
        let mut choices = CellMap::filled(&board.numbering, 0);
        for sink in all.cells() {
            choices[sink] = (basin(board, Backward, board.floor, Bitboard::one(sink)) & board.goals).count() as u16;
        }
        Self { all, choices }
    }

    /// The largest group of sinks that can feed one goal while the others are full, or else all of them.
    pub(crate) fn largest_feeding_group(&self, board: &Board<N>) -> Bitboard<N> {
        let feeders = |goal: Cell| {
            let open = (board.floor - board.goals).toggled(goal);
            basin(board, Forward, open, Bitboard::one(goal)) & self.all
        };
        let largest = board.goals.cells().map(feeders).max_by_key(Bitboard::count);
        largest.filter(|group| !group.is_empty()).unwrap_or(self.all)
    }

    /// The largest group of sinks that a box can go between both ways.
    pub(crate) fn largest_linked_group(&self, board: &Board<N>) -> Bitboard<N> {
        let (mut left, mut largest) = (self.all, Bitboard::EMPTY);
        while let Some(sink) = left.first().map(Bitboard::one) {
            let group = basin(board, Forward, board.floor, sink) & basin(board, Backward, board.floor, sink) & self.all;
            left = left - group;
            if group.count() > largest.count() {
                largest = group;
            }
        }
        largest
    }

    pub(super) fn bytes(&self) -> usize {
        self.choices.bytes()
    }
}
