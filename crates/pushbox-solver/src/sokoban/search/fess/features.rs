//! What makes one position look better than another.

use crate::sokoban::search::macros::Score;

const HOTSPOT_BITS: u32 = 7;
const CROWDING_BITS: u32 = 17;

/// In order of importance. Less is better in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    /// Boxes that the plan is going to shut in.
    pub(super) out_of_plan: i32,
    /// Stages of the plan still to do.
    pub(super) unpacked: i32,
    /// The areas that boxes cut the floor into.
    pub(super) areas: i32,
    /// Boxes in doorways and corridors.
    pub(super) doorways: i32,
    /// Boxes that cut another off from every goal.
    pub(super) hotspots: i32,
    /// How near the boxes are to goals. One that cannot be packed yet is least in the way far off.
    pub(super) crowding: i32,
}

impl Features {
    /// The bits that a score has after those of its cell.
    pub(super) const DETAIL_BITS: u32 = HOTSPOT_BITS + CROWDING_BITS;

    /// The position's cell in the feature space.
    #[inline]
    pub(super) fn cell(&self) -> Score {
        Score::EMPTY.then(self.out_of_plan, 8).then(self.unpacked, 10).then(self.areas, 7).then(self.doorways, 7)
    }

    #[inline]
    pub(super) fn score(&self) -> Score {
        self.cell().then(self.hotspots, HOTSPOT_BITS).then_signed(self.crowding, CROWDING_BITS)
    }
}
