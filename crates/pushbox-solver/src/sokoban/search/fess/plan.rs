//! The packing plan: the order in which to fill the goals, and where the other boxes may wait meanwhile.

use crate::sokoban::analysis::basin;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Board, Cell};

/// One step of a plan.
#[derive(Clone, Debug)]
pub(super) struct Stage<const N: usize> {
    /// The cells that hold a box once it is done.
    pub(super) packed: Bitboard<N>,
    /// Where boxes may be, without the rest of the plan shutting them in.
    pub(super) safe: Bitboard<N>,
}

/// One position on the way back from the goals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unpacked<const N: usize> {
    pub(super) boxes: Bitboard<N>,
    /// Where a box vanished to make it, if one did.
    pub(super) sink: Option<Cell>,
}

/// A plan that wants every box brought to where it can feed the last goal, or left on a sink that is counted on.
pub(super) fn gathering<const N: usize>(board: &Board<N>, way_back: &[Unpacked<N>]) -> Vec<Stage<N>> {
    let (mut stages, mut safe, mut after) = (Vec::new(), Bitboard::EMPTY, board.goals);
    for &Unpacked { boxes, sink } in way_back {
        if safe.is_empty() && boxes.count() < after.count() {
            safe = basin(board, Forward, board.floor - boxes, after - boxes);
        }
        sink.into_iter().for_each(|sink| safe.insert(sink));
        stages.push(Stage { packed: boxes, safe: safe | boxes });
        after = boxes;
    }
    stages.reverse();
    stages
}

/// A plan that lets a box wait wherever it can still reach a later stage's cell once the next stage is done.
pub(super) fn stepwise<const N: usize>(board: &Board<N>, way_back: &[Unpacked<N>]) -> Vec<Stage<N>> {
    // The boxes of the stage after, those of them that never move again, and the cells that are filled later still.
    let (mut after, mut settled, mut later) = (board.goals, board.goals, Bitboard::EMPTY);
    let mut stages = Vec::new();
    for &Unpacked { boxes, .. } in way_back {
        let (walls, wanted) = if later.is_empty() { (settled & boxes, after - boxes) } else { (settled, later) };
        let safe = basin(board, Forward, board.floor - walls, wanted - walls) | boxes | after;
        stages.push(Stage { packed: boxes, safe });
        later |= after - boxes;
        (after, settled) = (boxes, settled & boxes);
    }
    stages.reverse();
    stages
}
