//! The advisors. Most like the moves that gain in one feature, at no loss in more important ones.

use super::features::Features;

#[derive(Clone, Copy, Debug)]
pub(super) enum Advisor {
    Packs,
    PacksOpenly,
    JoinsAreas,
    RescuesStray,
    ClearsDoorway,
    ClearsHotspot,
    /// When no box can be packed, it takes the box nearest to the plan's next cell far from there.
    OpensPlan,
    /// The same round a box that is out of plan.
    OpensStray,
}

impl Advisor {
    pub(super) const ALL: [Self; 8] = [
        Self::Packs,
        Self::PacksOpenly,
        Self::JoinsAreas,
        Self::RescuesStray,
        Self::ClearsDoorway,
        Self::ClearsHotspot,
        Self::OpensPlan,
        Self::OpensStray,
    ];

    /// Whether it may like a move that leads from the features `now` to `next`.
    #[inline]
    pub(super) fn allows(self, now: &Features, next: &Features) -> bool {
        let is_no_loss =
            next.unpacked <= now.unpacked && next.out_of_plan <= now.out_of_plan && next.areas <= now.areas;
        match self {
            Self::Packs => next.unpacked < now.unpacked,
            Self::PacksOpenly => next.unpacked < now.unpacked && next.areas <= now.areas,
            Self::JoinsAreas => next.areas < now.areas,
            Self::RescuesStray => next.out_of_plan < now.out_of_plan && next.unpacked <= now.unpacked,
            Self::ClearsDoorway => is_no_loss && next.doorways < now.doorways,
            Self::ClearsHotspot => is_no_loss && next.hotspots < now.hotspots,
            Self::OpensPlan | Self::OpensStray => is_no_loss && next.doorways <= now.doorways,
        }
    }
}
