//! What a search by macro moves asks about positions. The answers only put moves in order, so they may be guesses.

use super::moves::{Destinations, MacroMove};
use crate::sokoban::board::{Bitboard, Position};
use crate::sokoban::work::Work;

/// Features in order of importance, as one number. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(u64);

impl Score {
    /// With no features yet.
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const WORST: Self = Self(u64::MAX);

    /// With a less important feature added. A value that does not fit in `bits` counts as the nearest that does.
    #[inline(always)]
    pub(crate) fn then(self, feature: i32, bits: u32) -> Self {
        Self(self.0 << bits | feature.clamp(0, (1 << bits) - 1) as u64)
    }

    /// The same for a feature that may be below zero.
    #[inline(always)]
    pub(crate) fn then_signed(self, feature: i32, bits: u32) -> Self {
        self.then(feature + (1 << (bits - 1)), bits)
    }

    /// The features before the last so many `bits`. At most 32 bits may be left.
    #[inline(always)]
    pub(super) fn without(self, bits: u32) -> i32 {
        (self.0 >> bits) as i32
    }
}

/// How good a position is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    pub(crate) score: Score,
    /// Its cell in the [feature space](super::FeatureSpace). With only one cell, the search is plain best-first.
    pub(crate) cell: Score,
}

/// A move, and the score after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub(crate) score: Score,
    pub(crate) macro_move: MacroMove,
}

impl Candidate {
    /// The best `count`, in order. They are brought to the front.
    pub(crate) fn best(all: &mut [Self], count: usize) -> &[Self] {
        let count = count.min(all.len());
        if count < all.len() {
            all.select_nth_unstable(count);
        }
        all[..count].sort_unstable();
        &all[..count]
    }
}

/// Its scores take at most 56 bits, which leaves room to break ties.
pub(crate) trait Guide<const N: usize>: Send {
    /// Ranks a position whose floor is in so many `areas`. The other methods are then about its moves.
    fn rank(&mut self, position: &Position<N>, areas: usize) -> Rank;

    /// The boxes that are worth moving, for a player who can walk all over `region`. If the position is on a *plateau*,
    /// being no better than one on the way to it, the best of those is given too.
    fn focus(&mut self, position: &Position<N>, _region: Bitboard<N>, _plateau: Option<Position<N>>) -> Bitboard<N> {
        position.boxes
    }

    /// Appends each move of one box.
    fn score_moves(&mut self, destinations: &Destinations<N>, candidates: &mut Vec<Candidate>);

    /// How many of a score's last bits are mere detail. Positions that agree in the rest are equally far along, and the
    /// [novel](crate::sokoban::search::pairs) ones go first. With `None`, novelty plays no part.
    fn detail_bits(&self) -> Option<u32> {
        None
    }

    /// If there are any advisors, a line of moves goes before those with more moves that none of them chose.
    fn advisors(&self) -> usize {
        0
    }

    /// Appends the index of each of the `candidates` that an advisor likes, after how much: the least is the best.
    fn advise(&mut self, _advisor: usize, _candidates: &[Candidate], _liked: &mut Vec<(Score, usize)>) {}

    /// The placings of boxes that it leads to, in order.
    fn aims(&self) -> Vec<Bitboard<N>>;

    fn work(&self) -> Work;

    fn bytes(&self) -> usize;
}
