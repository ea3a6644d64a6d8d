//! Every position that has a solution, with the cost of its best one: waves of pulls from the goals, to the very end.
//!
//! It prunes nothing, and does not depend on the start. A position's key is twice its cost.

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Backward;
use crate::sokoban::board::{Bitboard, Board, BoxMove, Position};
use crate::sokoban::search::{Cost, CostModel, Front, Placings, Wave, Weights};
use crate::sokoban::work::Work;

#[derive(Debug)]
pub(super) struct Tablebase<const N: usize> {
    placings: Placings<N>,
    front: Front<N>,
}

impl<const N: usize> Tablebase<N> {
    pub(super) fn new(analysis: &Analysis<N>, costs: CostModel) -> Self {
        let mut placings = Placings::new();
        let front = Front::new(&analysis.board, &mut placings, costs, Backward, &Weights::plain(analysis));
        Self { placings, front }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.front.key().is_none()
    }

    /// Goes on until it has done this much `work` in all, or is complete.
    pub(super) fn grow(&mut self, analysis: &Analysis<N>, work: Work) {
        while self.work() < work && !self.is_complete() {
            self.front.advance(analysis, &mut self.placings);
        }
    }

    fn wave(&self, position: &Position<N>) -> Option<Wave<N>> {
        let cells = Bitboard::one(position.player);
        let mut wave = self.placings.first_wave(Backward, self.placings.find(&position.boxes)?, cells)?;
        wave.cells = cells;
        Some(wave)
    }

    /// The cost of the best route from a position, if it has one. The tablebase must be complete.
    pub(super) fn cost(&self, position: &Position<N>) -> Option<Cost> {
        Some(self.wave(position)?.key.halved_upward())
    }

    /// The pushes of that route.
    pub(super) fn pushes(&self, board: &Board<N>, position: &Position<N>) -> Option<Vec<BoxMove>> {
        Some(self.front.way_back(board, &self.placings, self.wave(position)?))
    }

    pub(super) fn work(&self) -> Work {
        self.placings.work
    }

    pub(super) fn bytes(&self) -> usize {
        self.placings.bytes() + self.front.bytes()
    }
}
