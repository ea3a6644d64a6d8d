//! The advisors. Each likes the moves that gain in one feature, at no loss in more important ones.

use super::features::Features;

/// Whether it likes a move that leads from the features `now` to `next`.
pub(super) type Advisor = fn(now: &Features, next: &Features) -> bool;

pub(super) const ADVISORS: [Advisor; 7] =
    [packs, packs_openly, joins_areas, rescues_stray, clears_doorway, clears_hotspot, frees_player];

fn packs(now: &Features, next: &Features) -> bool {
    next.unpacked < now.unpacked
}

fn packs_openly(now: &Features, next: &Features) -> bool {
    next.unpacked < now.unpacked && next.areas <= now.areas
}

fn joins_areas(now: &Features, next: &Features) -> bool {
    next.areas < now.areas
}

fn rescues_stray(now: &Features, next: &Features) -> bool {
    next.out_of_plan < now.out_of_plan && next.unpacked <= now.unpacked
}

fn clears_doorway(now: &Features, next: &Features) -> bool {
    next.doorways < now.doorways && keeps_plan(now, next) && next.areas <= now.areas
}

fn clears_hotspot(now: &Features, next: &Features) -> bool {
    next.hotspots < now.hotspots && keeps_plan(now, next) && next.areas <= now.areas
}

fn frees_player(now: &Features, next: &Features) -> bool {
    next.tangle < now.tangle && keeps_plan(now, next) && next.areas <= now.areas
}

fn keeps_plan(now: &Features, next: &Features) -> bool {
    next.unpacked <= now.unpacked && next.out_of_plan <= now.out_of_plan
}
