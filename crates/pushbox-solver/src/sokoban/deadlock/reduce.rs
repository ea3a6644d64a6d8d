//! What is settled before the first push.

use super::freeze::frozen_boxes;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, Board, Position, SearchDirection};

/// The part of the board that can change, or `None` if the start is plainly lost.
///
/// Frozen boxes become walls. That may shut off floor and kill cells, which may freeze more boxes.
pub(crate) fn reduce<const N: usize>(mut analysis: Analysis<N>) -> Option<Analysis<N>> {
    loop {
        let Analysis { board, config, .. } = &analysis;
        let Position { boxes, player } = board.start;
        let floor = board.flood(Bitboard::one(player), board.floor - frozen_boxes(&analysis, boxes));
        let unsolved = boxes ^ board.goals;
        if !unsolved.is_within(floor) || !boxes.is_within(analysis.live(SearchDirection::Forward)) {
            config.coverage.hit("lost at the start");
            return None;
        }
        if floor == board.floor {
            return Some(analysis);
        }
        config.coverage.hit("boxes frozen at the start");
        let start = Position { boxes: boxes & floor, player };
        analysis = Analysis::new(Board { floor, goals: board.goals & floor, start, ..*board }, analysis.config);
    }
}
