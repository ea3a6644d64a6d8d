//! PI-corral pruning. A corral is an area that boxes fence off from the player.
//!
//! If a corral has work left in it, and every first push that its fence could ever get goes *inward* and
//! is open to the *player* now, then one of those may as well be made now. That keeps the fewest pushes,
//! but not the fewest moves.

use grid_core::Direction;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, MoveSet, SearchDirection};

#[derive(Clone, Copy, Debug)]
pub(crate) struct PiCorral<const N: usize> {
    pub(crate) fence: Bitboard<N>,
    /// None at all means that the position is lost.
    pub(crate) pushes: MoveSet<N>,
}

/// The PI-corral that has fewest pushes, if there is one. `unfilled` are the goals that count as work left when
/// they lie inside a corral.
pub(crate) fn pi_corral<const N: usize>(
    analysis: &Analysis<N>,
    boxes: Bitboard<N>,
    region: Bitboard<N>,
    unfilled: Bitboard<N>,
) -> Option<PiCorral<N>> {
    let board = &analysis.board;
    let mut fewest: Option<PiCorral<N>> = None;
    for inside in board.areas(board.floor - boxes - region).take(analysis.config.max_pi_corrals) {
        if let Some(corral) = grow(analysis, boxes, region, unfilled, inside)
            && fewest.as_ref().is_none_or(|fewest| corral.pushes.count() < fewest.pushes.count())
        {
            fewest = Some(corral);
        }
    }
    fewest
}

/// The pushes into that corral.
#[inline]
pub(crate) fn pi_corral_pushes<const N: usize>(
    analysis: &Analysis<N>,
    boxes: Bitboard<N>,
    region: Bitboard<N>,
    unfilled: Bitboard<N>,
) -> Option<MoveSet<N>> {
    pi_corral(analysis, boxes, region, unfilled).map(|corral| corral.pushes)
}

/// Grows the corral over what stands in the way of its fence, until all its pushes are inward or one is not.
fn grow<const N: usize>(
    analysis: &Analysis<N>,
    boxes: Bitboard<N>,
    region: Bitboard<N>,
    unfilled: Bitboard<N>,
    mut inside: Bitboard<N>,
) -> Option<PiCorral<N>> {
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
            return has_work.then_some(PiCorral { fence, pushes });
        }
        fence |= obstacles & boxes;
        inside |= board.flood(obstacles - boxes, board.floor - boxes);
    }
}
