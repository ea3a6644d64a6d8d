//! The tests that a search makes after each move, besides those of its heuristic.

use super::corral::CorralSearch;
use super::peel::stuck_boxes;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Cell, SearchDirection};
use crate::sokoban::work::{self, Work};

/// Only the tests of this folder can write to what it remembers, so a verdict is never a guess.
#[derive(Debug)]
pub(crate) struct DeadlockDetector<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    corrals: CorralSearch<'a, N>,
    work: Work,
}

impl<'a, const N: usize> DeadlockDetector<'a, N> {
    /// It gives a corral up, as alive, after `corral_positions`.
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, corral_positions: usize) -> Self {
        Self { analysis, direction, corrals: CorralSearch::new(analysis, corral_positions), work: 0 }
    }

    /// Whether a position is proved lost, once a box has been `moved` and the player can walk all over `region`.
    #[inline]
    pub(crate) fn is_dead(&mut self, boxes: Bitboard<N>, region: Bitboard<N>, moved: Cell) -> bool {
        if self.direction == SearchDirection::Forward {
            return self.corrals.is_dead(boxes, region, moved);
        }
        self.work += work::peel(N);
        let is_dead = !stuck_boxes(self.analysis, boxes, region).is_within(self.analysis.board.start.boxes);
        if is_dead {
            self.analysis.config.coverage.hit("box that cannot be pulled");
        }
        is_dead
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.corrals.work()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.corrals.bytes()
    }
}
