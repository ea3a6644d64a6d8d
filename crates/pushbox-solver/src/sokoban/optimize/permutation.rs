//! Solving a stretch afresh, as a small level of its own whose walls include the boxes that it does not move.
//!
//! Any number of its boxes may then go another way, in another order.

use super::draft::{Draft, Patch, Stretch, cost_of};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Board, Position};
use crate::sokoban::search::{CostModel, Event, forward_prover};
use crate::sokoban::work::{self, Work};

pub(super) struct Permuted {
    pub(super) patch: Option<Patch>,
    /// Whether the search ended within its allowance.
    pub(super) is_complete: bool,
    pub(super) work: Work,
}

/// Seeks fewer pushes, for a draft that counts nothing else. If it `frees_neighbours`, the boxes beside the stretch's way may move too.
pub(super) fn permute<const N: usize>(
    whole: &Analysis<N>,
    draft: &Draft,
    stretch: &Stretch<N>,
    frees_neighbours: bool,
) -> Permuted {
    // 1. Make the small level.
    let (board, costs, &Stretch { ref range, start, end, idle }) = (&whole.board, CostModel::PUSHES, stretch);
    let pushes = &draft.pushes[range.clone()];
    let way: Bitboard<N> = pushes.iter().map(|push| push.from).collect();
    let walls = if frees_neighbours { idle - board.beside(way) } else { idle };
    let small = Board {
        floor: board.floor - walls,
        goals: end.boxes - walls,
        start: Position { boxes: start.boxes - walls, ..start },
        ..*board
    };
    let set_up =
        work::replay(N, draft.pushes.len()) + 3 * work::distance_table(small.floor.count(), small.goals.count());
    if small.goals == small.start.boxes {
        return Permuted { patch: None, is_complete: true, work: work::replay(N, draft.pushes.len()) };
    }
    let small = Analysis::new(small, whole.config.clone());

    // 2. Solve it. The player must still get to the push that follows.
    let following = draft.pushes.get(range.end..=range.end).unwrap_or_default();
    let (mut prover, cost) = (forward_prover(&small, costs, 0), costs.total(pushes.len(), 0));
    let (mut best, mut patch, mut is_complete) = (cost, None, false);
    while !is_complete && prover.work() < whole.config.permutation_work {
        match prover.step(best) {
            Event::Working => {}
            Event::Finished => is_complete = true,
            Event::Found(pushes) => {
                best = costs.total(pushes.len(), 0);
                if cost_of(board, costs, start, &[&pushes, following].concat()).is_some() {
                    patch = Some(Patch { range: range.clone(), pushes, gain: cost - best });
                }
            }
        }
    }
    Permuted { patch, is_complete, work: set_up + prover.work() }
}
