//! A route while it is being shortened.

use std::ops::Range;

use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Board, BoxMove, Position};
use crate::sokoban::search::{Cost, CostModel};

/// The pushes of a route that wins, and their cost with the shortest walks between them.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) pushes: Vec<BoxMove>,
    pub(super) costs: CostModel,
    pub(super) cost: Cost,
}

/// Some pushes in a row of a draft.
#[derive(Clone, Debug)]
pub(super) struct Stretch<const N: usize> {
    pub(super) range: Range<usize>,
    pub(super) start: Position<N>,
    pub(super) end: Position<N>,
    /// The boxes that none of them moves.
    pub(super) idle: Bitboard<N>,
}

/// Other pushes for a range of a draft, after which the rest can follow.
#[derive(Debug)]
pub(super) struct Patch {
    pub(super) range: Range<usize>,
    pub(super) pushes: Vec<BoxMove>,
    pub(super) gain: Cost,
}

impl Draft {
    pub(super) fn new<const N: usize>(board: &Board<N>, costs: CostModel, pushes: Vec<BoxMove>) -> Self {
        let cost = cost_of(board, costs, board.start, &pushes).expect("the route is legal");
        Self { pushes, costs, cost }
    }

    pub(super) fn stretch<const N: usize>(&self, board: &Board<N>, range: Range<usize>) -> Stretch<N> {
        let play = |position: Position<N>, &push: &BoxMove| board.after(Forward, position.boxes, push);
        let (before, pushes) = (&self.pushes[..range.start], &self.pushes[range.clone()]);
        let start = before.iter().fold(board.start, play);
        let idle = start.boxes - pushes.iter().map(|push| push.from).collect();
        Stretch { range, start, end: pushes.iter().fold(start, play), idle }
    }

    pub(super) fn apply(&mut self, Patch { range, pushes, gain }: Patch) {
        self.pushes.splice(range, pushes);
        self.cost = self.cost - gain;
    }
}

/// What some pushes cost from a position, or `None` if one of them cannot be made.
pub(super) fn cost_of<const N: usize>(
    board: &Board<N>,
    costs: CostModel,
    mut position: Position<N>,
    pushes: &[BoxMove],
) -> Option<Cost> {
    let mut cost = Cost::ZERO;
    for &push in pushes {
        cost += costs.total(1, board.walk_to_push(&position, push)?);
        position = board.after(Forward, position.boxes, push);
    }
    Some(cost)
}
