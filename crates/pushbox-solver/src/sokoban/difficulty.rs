//! How hard a generated level is, by a small search of its own.
//!
//! **This file is frozen.** A seed must give the same level in every release, and any change here may change
//! which candidate wins. That is why it does not use the solver, which is meant to keep changing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use grid_core::{BitGrid, Direction, Grid, Pos};

use super::level::Level;

/// The cells that one search may look at or copy: some milliseconds' worth.
const BUDGET: usize = 300_000;

/// A position that waits for A*. The greatest goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    estimate: Reverse<u32>,
    pushes: u32,
    /// In reading order.
    boxes: Vec<Pos>,
    player: Pos,
}

/// The fewest pushes or, if the budget runs out first, a lower bound on them. `None` proves that there is no route.
pub(super) fn pushes_at_least(level: &Level) -> Option<u64> {
    let distances = distances_to_goals(level);
    let wait = |pushes: u32, boxes: Vec<Pos>, player: Pos| {
        let left: Option<u32> = boxes.iter().map(|&at| distances[at]).sum();
        left.map(|left| Waiting { estimate: Reverse(pushes + left), pushes, boxes, player })
    };
    let mut heap = BinaryHeap::from_iter(wait(0, level.start.boxes().collect(), level.start.player));
    // For each placing of the boxes, the player's regions that have been expanded.
    let mut seen: BTreeMap<Vec<Pos>, Vec<BitGrid>> = BTreeMap::new();
    let mut spent = 0;
    while let Some(Waiting { estimate: Reverse(estimate), pushes, boxes, player }) = heap.pop() {
        if estimate == pushes || spent > BUDGET {
            return Some(estimate.into());
        }
        spent += level.rows() * level.cols();
        let regions = seen.entry(boxes.clone()).or_default();
        if regions.iter().any(|region| region.contains(player)) {
            continue;
        }
        let mut free: BitGrid = level.floor.clone();
        boxes.iter().for_each(|&at| free.set(at, false));
        let region = free.joined_to(player);
        for (index, &at) in boxes.iter().enumerate() {
            for toward in Direction::ALL {
                if region.contains(at.step(toward.opposite())) && free.contains(at.step(toward)) {
                    let mut after = boxes.clone();
                    after.remove(index);
                    after.insert(after.partition_point(|&other| other < at.step(toward)), at.step(toward));
                    spent += after.len();
                    heap.extend(wait(pushes + 1, after, at));
                }
            }
        }
        regions.push(region);
    }
    None
}

/// For each cell, the fewest pushes to the nearest goal, if the player could get anywhere.
fn distances_to_goals(level: &Level) -> Grid<Option<u32>> {
    let mut distances = Grid::filled(level.rows(), level.cols(), None);
    let mut queue: VecDeque<(Pos, u32)> = level.goals().map(|goal| (goal, 0)).collect();
    while let Some((at, distance)) = queue.pop_front() {
        if distances[at].is_none() {
            distances[at] = Some(distance);
            for toward in Direction::ALL {
                if level.floor.contains(at.step(toward)) && level.floor.contains(at.step(toward).step(toward)) {
                    queue.push_back((at.step(toward), distance + 1));
                }
            }
        }
    }
    distances
}
