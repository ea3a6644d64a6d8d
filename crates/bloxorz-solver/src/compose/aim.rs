//! What a stage of each difficulty must be, and how hard to look for one.

use std::ops::RangeInclusive;

use grid_core::Tier;

pub(super) struct Aim {
    /// Its fewest moves must be in this range.
    pub(super) moves: RangeInclusive<u16>,
    /// It should have this many tiles.
    pub(super) tiles: RangeInclusive<i32>,
    /// The switches that it has unless it is told otherwise.
    pub(super) switches: usize,
    /// The states that one round may search.
    pub(super) round_work: u64,
}

impl Aim {
    pub(super) fn of(tier: Tier, (rows, cols): (usize, usize)) -> Self {
        let (moves, tiles, switches, round_work) = match tier {
            Tier::Easy => (12..=24, 28..=42, 1, 6_000_000),
            Tier::Medium => (30..=48, 38..=56, 2, 20_000_000),
            Tier::Hard => (62..=90, 50..=68, 3, 60_000_000),
            _ => (100..=140, 58..=84, 4, 150_000_000),
        };
        // A stage needs as much void as floor, or it has no shape.
        let room = (rows * cols / 2) as i32;
        Self { moves, tiles: room.min(*tiles.start())..=(room * 5 / 4).min(*tiles.end()), switches, round_work }
    }
}
