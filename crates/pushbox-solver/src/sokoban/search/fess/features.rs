//! What makes one position look better than another.

use super::macro_moves::MacroMove;

/// The bits of a score that `tangle` and `distance` get. Larger values count as the largest that fits.
const TANGLE_BITS: u32 = 10;
const DISTANCE_BITS: u32 = 14;

/// In order of importance. Less is better in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    /// Boxes that the plan is going to shut in.
    pub(super) out_of_plan: u8,
    /// Stages of the plan still to do or, with no plan, targets still empty.
    pub(super) unpacked: u8,
    /// The areas that boxes cut the floor into.
    pub(super) areas: u8,
    /// Boxes in doorways and corridors.
    pub(super) doorways: u8,
    /// Boxes that cut another off from every target.
    pub(super) hotspots: u8,
    /// How much the boxes are in the player's way.
    pub(super) tangle: i16,
    /// The sum of each box's distance to the nearest target.
    pub(super) distance: u16,
}

impl Features {
    /// The position's cell in the feature space.
    #[inline]
    pub(super) fn cell(&self) -> u64 {
        u32::from_be_bytes([self.out_of_plan, self.unpacked, self.areas, self.doorways]).into()
    }

    /// All the features as one number. Less is better.
    #[inline]
    pub(super) fn score(&self) -> u64 {
        let append = |score: u64, feature: u16, bits: u32| score << bits | u64::from(feature).min((1 << bits) - 1);
        let score = append(self.cell(), self.hotspots.into(), u8::BITS);
        append(
            append(score, (self.tangle + (1 << (TANGLE_BITS - 1))).max(0) as u16, TANGLE_BITS),
            self.distance,
            DISTANCE_BITS,
        )
    }
}

/// A move, and the features after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) features: Features,
    pub(super) macro_move: MacroMove,
}

pub(super) fn sort_best_first(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| (candidate.features.score(), candidate.macro_move));
}
