//! Rearrangement: making a *run* of one box's pushes earlier or later, where that saves walking. It needs no search.

use super::draft::{Draft, Patch, Stretch, cost_of};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{BoxMove, Position};
use crate::sokoban::search::Cost;
use crate::sokoban::work::{self, Work};

/// A run changes places with fewer than this many others. Thirty costs more than it gains.
const MAX_RUNS: usize = 8;

/// Goes along a stretch, a run at a time.
#[derive(Debug)]
pub(super) struct Rearrangement<const N: usize> {
    /// The pushes that it has passed, the position after them, and where it ends.
    time: usize,
    position: Position<N>,
    end: usize,
    pub(super) work: Work,
}

impl<const N: usize> Rearrangement<N> {
    pub(super) fn new(stretch: &Stretch<N>) -> Self {
        Self { time: stretch.range.start, position: stretch.start, end: stretch.range.end, work: 0 }
    }

    /// Makes the best change that begins at the next run, or passes that run. It is false at the end.
    pub(super) fn step(&mut self, analysis: &Analysis<N>, draft: &mut Draft) -> bool {
        let (board, rest) = (&analysis.board, &draft.pushes[self.time..]);
        let goes_on = |push: &BoxMove, next: &BoxMove| board.numbering.destination(*push) == next.from;
        let mut runs = rest.chunk_by(goes_on).take(MAX_RUNS);
        let Some(first) = runs.next().filter(|_| self.time < self.end) else { return false };
        let (mut length, mut best) = (first.len(), None::<Patch>);
        for last in runs {
            // The walk to the push that follows changes too.
            length += last.len();
            let old = &rest[..rest.len().min(length + 1)];
            let mut old_cost = None;
            for moved_back in [first.len(), length - last.len()] {
                let mut pushes = old.to_vec();
                pushes[..length].rotate_left(moved_back);
                self.work += work::replay(N, old.len());
                let Some(cost) = cost_of(board, draft.costs, self.position, &pushes) else { continue };
                let replay = || cost_of(board, draft.costs, self.position, old).expect("the draft is legal");
                let gain = *old_cost.get_or_insert_with(replay) - cost;
                if gain > best.as_ref().map_or(Cost::ZERO, |best| best.gain) {
                    best = Some(Patch { range: self.time..self.time + old.len(), pushes, gain });
                }
            }
        }
        match best {
            Some(patch) => {
                analysis.config.coverage.hit("gain by rearrangement");
                draft.apply(patch);
            }
            None => {
                self.position = first.iter().fold(self.position, |at, &push| board.after(Forward, at.boxes, push));
                self.time += first.len();
            }
        }
        true
    }
}
