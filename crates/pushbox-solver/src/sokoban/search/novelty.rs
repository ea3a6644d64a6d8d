//! Novelty: whether a position has a pair of boxes that none as far along has had.
//!
//! A greedy search stalls by trying every way to shuffle boxes that have nothing to do with each other. Few of
//! those positions have a new pair, so taking the ones that do first gets it out. This is the best-first width
//! search of Lipovetzky and Geffner (AAAI 2017). It changes only the order, and no position is dropped.

use hashbrown::HashMap;

use super::expander::Successor;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Cell, SearchDirection};
use crate::sokoban::work::{self, Work};

/// What is added to the key of an edge with no new pair, to put it behind all that have one.
const STALE: i32 = 1 << 24;
/// Under [`NoveltyMeasure::Boxes`], the pushes that these count for: a unit of tangle, a box off its target, and
/// having no new pair. Values near these solve about as many levels.
const TANGLE_PUSHES: i32 = 8;
const UNPLACED_PUSHES: i32 = 2;
const STALE_PUSHES: i32 = 20;

/// What makes two positions equally far along, and so which goes first. Each solves levels that the other does not.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NoveltyMeasure {
    /// As many pushes left. Novel positions go first, and then those with the fewest.
    Pushes,
    /// As many boxes placed. The pushes left are weighed against novelty, and against the boxes being in the way.
    Boxes,
}

impl NoveltyMeasure {
    pub(crate) const ALL: [Self; 2] = [Self::Pushes, Self::Boxes];
}

/// The pairs that one end of a search has seen.
#[derive(Debug)]
pub(crate) struct Novelty<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    measure: NoveltyMeasure,
    /// For each amount of progress and each cell: where boxes have stood when one was moved to that cell.
    partners: HashMap<(i32, Cell), Bitboard<N>>,
    work: Work,
}

impl<'a, const N: usize> Novelty<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, measure: NoveltyMeasure) -> Self {
        Self { analysis, direction, measure, partners: HashMap::new(), work: 0 }
    }

    /// Notes the `successors` of a position with these `boxes`, and gives each to `queue` with its key.
    pub(crate) fn rank(
        &mut self,
        boxes: Bitboard<N>,
        successors: &[Successor],
        mut queue: impl FnMut(i32, &Successor),
    ) {
        let (board, config) = (&self.analysis.board, &self.analysis.config);
        if self.partners.len() * size_of::<((i32, Cell), Bitboard<N>)>() > config.novelty_bytes {
            config.coverage.hit("pairs forgotten");
            self.partners.clear();
        }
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
                    (unplaced, UNPLACED_PUSHES * unplaced + TANGLE_PUSHES * tangle, STALE_PUSHES)
                }
            };
            let boxes = boxes.toggled(from).toggled(to);
            let partners = self.partners.entry((progress, to)).or_insert(Bitboard::EMPTY);
            let staleness = if boxes.is_within(*partners) { staleness } else { 0 };
            *partners |= boxes;
            queue(next.pushes_left + burden + staleness, next);
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        self.partners.allocation_size()
    }
}
