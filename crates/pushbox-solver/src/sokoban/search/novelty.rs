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

/// What is added to the key of an edge with no new pair, to put it behind those that have one.
const STALE: i32 = 1 << 24;
/// The pushes that a box off its target, or an area, counts for in a key that goes by those first.
const RANK: i32 = 1 << 12;

/// What makes two positions equally far along, and so which goes first. Each solves levels that the others do not.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// As many pushes left. The fewest go first.
    Pushes,
    /// As many boxes placed. The fewest pushes left go first.
    Boxes,
    /// As many boxes placed. The most go first.
    Packing,
    /// As many boxes placed, and the floor cut into as many areas before the move. The fewest areas go first.
    Areas,
}

impl Progress {
    pub(crate) const ALL: [Self; 4] = [Self::Pushes, Self::Boxes, Self::Packing, Self::Areas];
}

/// The pairs that one end of a search has seen.
#[derive(Debug)]
pub(crate) struct Novelty<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    progress: Progress,
    /// For each amount of progress and each cell: where boxes have stood when one was moved to that cell.
    partners: HashMap<(i32, Cell), Bitboard<N>>,
    work: Work,
}

impl<'a, const N: usize> Novelty<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, progress: Progress) -> Self {
        Self { analysis, direction, progress, partners: HashMap::new(), work: 0 }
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
        let needs_areas = matches!(self.progress, Progress::Areas) && !successors.is_empty();
        let areas = if needs_areas { board.areas(board.floor - boxes).count() } else { 0 };
        self.work += areas as Work * work::flood(N) + successors.len() as Work * work::note_pairs(N);

        for next in successors {
            let made = next.edge.box_move();
            let boxes = board.after(self.direction, boxes, made).boxes;
            let unplaced = (boxes - board.targets(self.direction)).count() as i32;
            let (progress, rank) = match self.progress {
                Progress::Pushes => (next.pushes_left, 0),
                Progress::Boxes => (unplaced, 0),
                Progress::Packing => (unplaced, unplaced),
                Progress::Areas => (areas as i32 * RANK + unplaced, areas as i32),
            };
            let moved = board.numbering.destination(made);
            let partners = self.partners.entry((progress, moved)).or_insert(Bitboard::EMPTY);
            let staleness = if boxes.is_within(*partners) { STALE } else { 0 };
            *partners |= boxes;
            queue(staleness + rank * RANK + next.pushes_left, next);
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn bytes(&self) -> usize {
        self.partners.allocation_size()
    }
}
