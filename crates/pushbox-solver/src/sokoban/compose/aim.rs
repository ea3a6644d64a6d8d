//! What a level of each difficulty must be, and how hard to look for one.

use std::ops::RangeInclusive;

use grid_core::Tier;

use super::plan::RoomSize;

const MAX_POLISH_WORK: u64 = 2_500_000;

pub(super) struct Aim {
    /// It must take this many runs.
    pub(super) runs: RangeInclusive<u16>,
    /// It should have at least this split and this detour.
    pub(super) split: u32,
    pub(super) detour: u32,
    pub(super) room: RoomSize,
    /// The chance that its walls are symmetric. That looks good, but leaves far fewer plans to choose from.
    pub(super) symmetric: f64,
    /// The most that a change may lose and still be kept, at the start of a round and at its end. A cool end makes for a
    /// tidy level, and a warm one finds more runs.
    pub(super) heat: [u64; 2],
    /// The positions that one round may search.
    pub(super) round_work: u64,
    /// The most of that which is spent after a plan has the runs.
    pub(super) polish_work: u64,
}

impl Aim {
    pub(super) fn of(tier: Tier, boxes: usize) -> Self {
        let (runs, split, detour, cells, tenths, symmetric, heat, round_work) = match tier {
            Tier::Easy => (4..=6, 2, 2, [18, 26], 17, 0.5, [300, 0], 300_000),
            Tier::Medium => (8..=12, 4, 8, [18, 30], 17, 0.5, [300, 0], 600_000),
            Tier::Hard => (15..=22, 8, 16, [22, 32], 19, 0.3, [400, 50], 2_200_000),
            _ => (28..=36, 14, 30, [26, 34], 19, 0.0, [650, 350], 14_000_000),
        };
        let room = RoomSize { cells: cells.map(|cells| cells + boxes as u32 - 4), tenths };
        // Fewer boxes cannot get so tangled, and more take a run each in any case.
        let (tenths, more) = match boxes {
            2 => (5, 1),
            3 => (8, 0),
            _ => (10, boxes as u16 - 4),
        };
        let scaled = |runs: u16| runs * tenths / 10 + more;
        Self {
            runs: scaled(*runs.start())..=scaled(*runs.end()),
            split: split * u32::from(tenths) / 10,
            detour: detour * u32::from(tenths) / 10,
            room,
            heat,
            symmetric,
            round_work,
            polish_work: round_work.min(MAX_POLISH_WORK),
        }
    }
}
