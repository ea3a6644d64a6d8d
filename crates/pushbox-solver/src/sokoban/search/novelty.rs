//! The order of a greedy search that prefers [novel](super::pairs) positions. Two are equally far along if they have as
//! many boxes on targets.

use super::expander::Successor;
use super::pairs::Pairs;
use super::seed::Seed;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, SearchDirection};
use crate::sokoban::work::{self, Work};

/// What these count for, beside the pushes that are left.
#[derive(Clone, Copy, Debug)]
struct Weights {
    /// A unit of tangle, a box off its target, and having no new pair.
    tangle: i32,
    unplaced: i32,
    stale: i32,
}

/// The seed chooses one. Each solves about as many levels, but not the same ones.
const WEIGHTS: [Weights; 4] = [
    Weights { tangle: 8, unplaced: 4, stale: 20 },
    Weights { tangle: 8, unplaced: 2, stale: 8 },
    Weights { tangle: 4, unplaced: 2, stale: 20 },
    Weights { tangle: 16, unplaced: 6, stale: 60 },
];

/// For one end of a search.
#[derive(Debug)]
pub(crate) struct Novelty<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    weights: Weights,
    pairs: Pairs<N>,
    work: Work,
}

impl<'a, const N: usize> Novelty<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, seed: Seed) -> Self {
        let weights = WEIGHTS[seed.0 as usize % WEIGHTS.len()];
        Self { analysis, direction, weights, pairs: Pairs::default(), work: 0 }
    }

    /// Notes the `successors` of a position with these `boxes`, and gives each to `queue` with its key.
    pub(crate) fn rank(
        &mut self,
        boxes: Bitboard<N>,
        successors: &[Successor],
        mut queue: impl FnMut(i32, &Successor),
    ) {
        let (board, weights) = (&self.analysis.board, self.weights);
        self.pairs.forget_if_full(&self.analysis.config);
        self.work += successors.len() as Work * work::note_pairs(N);
        let targets = board.targets(self.direction);
        let (unplaced, tangle) = ((boxes - targets).count() as i32, board.tangle(board.floor - boxes));

        for next in successors {
            let made = next.edge.box_move();
            let (from, to) = (made.from, board.numbering.destination(made));
            let unplaced = unplaced + i32::from(targets.has(from)) - i32::from(targets.has(to));
            let tangle = tangle + board.tangle_change(boxes, from, to);
            let is_stale = !self.pairs.note((unplaced, to), boxes.toggled(from).toggled(to));
            let burden = weights.unplaced * unplaced + weights.tangle * tangle + weights.stale * i32::from(is_stale);
            queue(next.pushes_left + burden, next);
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pairs.bytes()
    }
}
