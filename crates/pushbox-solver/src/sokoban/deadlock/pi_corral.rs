//! PI-corral pruning. A corral is an area that boxes fence off from the player.
//!
//! If a corral has work left in it, and every first push that its fence could ever get goes *inward* and
//! is open to the *player* now, then one of those may as well be made now. That keeps the fewest pushes,
//! but not the fewest moves.

use grid_core::Direction;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, MoveSet, SearchDirection};

/// The pushes into the PI-corral that has fewest, if there is one. None at all means that the position
/// is lost. `unfilled` are the goals that count as work left when they lie inside a corral.
pub(crate) fn pi_corral_pushes<const N: usize>(
    analysis: &Analysis<N>,
    boxes: Bitboard<N>,
    region: Bitboard<N>,
    unfilled: Bitboard<N>,
) -> Option<MoveSet<N>> {
    let board = &analysis.board;
    let mut fewest: Option<MoveSet<N>> = None;
    for inside in board.areas(board.floor - boxes - region).take(analysis.config.max_pi_corrals) {
        if let Some(pushes) = inward_pushes(analysis, boxes, region, unfilled, inside)
            && fewest.as_ref().is_none_or(|fewest| pushes.count() < fewest.count())
        {
            fewest = Some(pushes);
        }
    }
    fewest
}

/// Grows the corral over what stands in the way of its fence, until all its pushes are inward or one is not.
fn inward_pushes<const N: usize>(
    analysis: &Analysis<N>,
    boxes: Bitboard<N>,
    region: Bitboard<N>,
    unfilled: Bitboard<N>,
    mut inside: Bitboard<N>,
) -> Option<MoveSet<N>> {
    let board = &analysis.board;
    let mut fence = Bitboard::EMPTY;
    loop {
        fence |= board.beside(inside) & boxes;
        let outside = board.floor - inside - fence;
        let landing = analysis.live(SearchDirection::Forward) - fence;
        let (mut pushes, mut obstacles) = (MoveSet::EMPTY, Bitboard::EMPTY);
        for toward in Direction::ALL {
            let behind = toward.opposite();
            let ever = fence & board.having_on(behind, outside) & board.having_on(toward, landing);
            let now = ever & board.having_on(behind, region);
            if now.meets(board.having_on(toward, region)) {
                return None;
            }
            let inward = now & board.having_on(toward, inside);
            pushes.0[toward] = inward;
            obstacles |= board.shifted(ever - now, behind) | board.shifted(now - inward, toward);
        }
        if obstacles.is_empty() {
            let has_work = !fence.is_within(board.goals) || inside.meets(unfilled);
            return has_work.then_some(pushes);
        }
        fence |= obstacles & boxes;
        inside |= board.flood(obstacles - boxes, board.floor - boxes);
    }
}
