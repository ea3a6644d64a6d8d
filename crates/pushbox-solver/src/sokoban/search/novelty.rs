//! The order of a greedy search that takes [novel](super::pairs) positions first.

use super::expander::Successor;
use super::pairs::Pairs;
use super::seed::Seed;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, SearchDirection};
use crate::sokoban::work::{self, Work};

/// What is added to the key of an edge with no new pair, to put it behind all that have one.
const STALE: i32 = 1 << 24;
/// Under [`NoveltyMeasure::Boxes`], what these count for in pushes.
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

/// What makes two positions equally far along, and so which goes first. Each solves levels that the other does not.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NoveltyMeasure {
    /// As many pushes left. Novel positions go first, and then those with the fewest.
    Pushes,
    /// As many boxes placed. The pushes left are weighed against novelty, and against the boxes being in the way.
    Boxes,
}

/// For one end of a search.
#[derive(Debug)]
pub(crate) struct Novelty<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    measure: NoveltyMeasure,
    weights: Weights,
    pairs: Pairs<N>,
    work: Work,
}

impl<'a, const N: usize> Novelty<'a, N> {
    pub(crate) fn new(
        analysis: &'a Analysis<N>,
        direction: SearchDirection,
        measure: NoveltyMeasure,
        seed: Seed,
    ) -> Self {
        let weights = WEIGHTS[seed.0 as usize % WEIGHTS.len()];
        Self { analysis, direction, measure, weights, pairs: Pairs::default(), work: 0 }
    }

    /// Notes the `successors` of a position with these `boxes`, and gives each to `queue` with its key.
    pub(crate) fn rank(
        &mut self,
        boxes: Bitboard<N>,
        successors: &[Successor],
        mut queue: impl FnMut(i32, &Successor),
    ) {
        let board = &self.analysis.board;
        self.pairs.forget_if_full(&self.analysis.config);
        self.work += successors.len() as Work * work::note_pairs(N);
        let targets = board.targets(self.direction);
        let (unplaced, tangle) = ((boxes - targets).count() as i32, board.tangle(board.floor - boxes));

        for next in successors {
            let made = next.edge.box_move();
            let (from, to) = (made.from, board.numbering.destination(made));
            let (progress, burden, staleness) = match self.measure {
                NoveltyMeasure::Pushes => (next.pushes_left, 0, STALE),
                NoveltyMeasure::Boxes => {
                    let unplaced = unplaced + i32::from(targets.has(from)) - i32::from(targets.has(to));
                    let tangle = tangle + board.tangle_change(boxes, from, to);
                    (unplaced, self.weights.unplaced * unplaced + self.weights.tangle * tangle, self.weights.stale)
                }
            };
            let is_novel = self.pairs.note((progress, to), boxes.toggled(from).toggled(to));
            queue(next.pushes_left + burden + if is_novel { 0 } else { staleness }, next);
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pairs.bytes()
    }
}
