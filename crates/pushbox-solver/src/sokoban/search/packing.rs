//! Judging the order in which the goals are being filled. It only breaks ties, so it may guess.

use hashbrown::HashMap;

use super::expander::Successor;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::Bitboard;
use crate::sokoban::board::SearchDirection::Backward;
use crate::sokoban::heuristic::{Clearing, Detours, Group};
use crate::sokoban::memory::while_growing;
use crate::sokoban::work::Work;

pub(super) struct Packing<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    unpacking: Clearing<'a, N>,
    /// For a set of filled goals, how many of the others can then not be filled without a detour.
    disorder: HashMap<Bitboard<N>, usize>,
}

impl<'a, const N: usize> Packing<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, detours: &Detours) -> Self {
        let unpacking = Clearing::new(analysis, detours, Backward, analysis.board.floor);
        Self { analysis, unpacking, disorder: HashMap::new() }
    }

    /// The lower the better: the least disorder comes first, and then the most goals filled.
    pub(super) fn rank(&mut self, boxes: Bitboard<N>) -> i32 {
        let board = &self.analysis.board;
        let filled = boxes & board.goals;
        let disorder = *self.disorder.entry(filled).or_insert_with(|| {
            let packed = Group { boxes: board.goals - (board.start.boxes - filled), region: board.floor - board.goals };
            (self.unpacking.core(packed, filled).boxes - filled).count()
        });
        (disorder * (board.goals.count() + 1) + (board.goals - filled).count()) as i32
    }

    /// By the rank of the boxes that stay, and then going on with the same box.
    pub(super) fn tie(&mut self, boxes: Bitboard<N>, next: &Successor) -> i32 {
        2 * self.rank(boxes.toggled(next.edge.box_move().from)) + i32::from(!next.moves_same_box)
    }

    pub(super) fn work(&self) -> Work {
        self.unpacking.work
    }

    pub(super) fn bytes(&self) -> usize {
        while_growing(self.disorder.allocation_size())
    }
}
