//! The backward search that tells how good a floor plan is.
//!
//! It starts with the boxes on the goals, and finds every position that has a solution, in order of the fewest runs that
//! solve it. From a position that takes k runs, it pulls one box wherever that can go. All the new positions on the way take
//! k + 1. Each box of each position is pulled just once, so this costs no more than a plain search.

use grid_core::Direction;

use super::cells::Cells;

/// The search stops at this many positions. Those that it has by then are still counted rightly.
const MAX_POSITIONS: usize = 40_000;
const SLOT_BITS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Found<C> {
    pub(super) boxes: C,
    /// Where the player may be.
    pub(super) region: C,
    /// The boxes that have been pulled from here.
    pulled: C,
    pub(super) runs: u16,
    /// The pushes of the solution that goes by way of `parent`. There may be a shorter one.
    pub(super) pushes: u16,
    parent: u16,
}

pub(super) struct Pulls<C> {
    /// In order of their runs.
    pub(super) found: Vec<Found<C>>,
    /// A hash table of places in `found`, from 1.
    slots: Vec<u16>,
    /// The positions of the run at hand, each with the cell of the box that it moves.
    run: Vec<(usize, C)>,
}

impl<C: Cells> Pulls<C> {
    pub(super) fn new() -> Self {
        Self { found: Vec::new(), slots: vec![0; 1 << SLOT_BITS], run: Vec::new() }
    }

    /// Finds the positions that take up to `most_runs`.
    pub(super) fn search(&mut self, floor: C, goals: C, most_runs: u16) {
        self.found.clear();
        self.slots.fill(0);
        let open = floor & !goals;
        let solved = Found { boxes: goals, region: open, pulled: C::EMPTY, runs: 0, pushes: 0, parent: 0 };
        open.each().for_each(|player| _ = self.place(solved, player, floor));
        let mut next = 0;
        while let Some(&Found { boxes, region, pulled, runs, .. }) =
            self.found.get(next).filter(|it| it.runs < most_runs)
        {
            let has_room = |toward: Direction| (region & region.stepped(toward)).stepped(toward);
            let pullable = Direction::ALL.into_iter().fold(C::EMPTY, |cells, toward| cells | has_room(toward));
            for cell in (boxes & pullable & !pulled).each() {
                if self.found.len() >= MAX_POSITIONS {
                    return;
                }
                self.pull_all_over(next, cell, runs + 1, floor);
            }
            next += 1;
        }
    }

    /// Pulls the box on a `cell` of a position wherever it can go, while the others stay.
    #[inline(always)]
    fn pull_all_over(&mut self, position: usize, cell: C, runs: u16, floor: C) {
        self.run.clear();
        self.enter(position, cell);
        let mut next = 0;
        while let Some(&(position, cell)) = self.run.get(next) {
            let Found { boxes, region, pushes, .. } = self.found[position];
            for toward in Direction::ALL {
                let to = cell.stepped(toward) & region;
                let player = to.stepped(toward) & region;
                if player != C::EMPTY {
                    let (boxes, parent) = (boxes ^ cell ^ to, position as u16);
                    let found = Found { boxes, region, pulled: C::EMPTY, runs, pushes: pushes + 1, parent };
                    let place = self.place(found, player, floor);
                    self.enter(place, to);
                }
            }
            next += 1;
        }
    }

    #[inline(always)]
    fn enter(&mut self, position: usize, cell: C) {
        let pulled = &mut self.found[position].pulled;
        if !pulled.meets(cell) {
            *pulled = *pulled | cell;
            self.run.push((position, cell));
        }
    }

    /// The place of the position that has these boxes and this player. Only a new one needs its region flooded.
    #[inline(always)]
    fn place(&mut self, new: Found<C>, player: C, floor: C) -> usize {
        let mut slot = (new.boxes.digest() >> (u64::BITS - SLOT_BITS)) as u16;
        while let Some(place) = usize::from(self.slots[usize::from(slot)]).checked_sub(1) {
            if self.found[place].boxes == new.boxes && self.found[place].region.meets(player) {
                return place;
            }
            slot = slot.wrapping_add(1);
        }
        self.found.push(Found { region: player.flooded(floor & !new.boxes), ..new });
        self.slots[usize::from(slot)] = self.found.len() as u16;
        self.found.len() - 1
    }

    /// The positions that take the most runs.
    pub(super) fn deepest(&self) -> &[Found<C>] {
        let most = self.found.last().map_or(0, |last| last.runs);
        &self.found[self.found.partition_point(|found| found.runs < most)..]
    }

    /// The floor that one solution of a position leaves untouched, and the boxes that it never moves.
    pub(super) fn idle(&self, start: &Found<C>, floor: C) -> (C, C) {
        let (mut at, mut player, mut idle_floor, mut idle_boxes) = (start, None, floor & !start.boxes, start.boxes);
        while at.runs > 0 {
            let next = &self.found[usize::from(at.parent)];
            let (from, to) = (at.boxes & !next.boxes, next.boxes & !at.boxes);
            let way_back = Direction::ALL.into_iter().find(|&toward| to.stepped(toward) == from);
            let behind = way_back.map_or(C::EMPTY, |toward| from.stepped(toward));
            idle_floor = idle_floor & !(to | walk(player.unwrap_or(behind), behind, at.region));
            (at, player, idle_boxes) = (next, Some(from), idle_boxes & !from);
        }
        (idle_floor, idle_boxes)
    }
}

/// The cells of a shortest walk within a region.
fn walk<C: Cells>(from: C, to: C, region: C) -> C {
    fn back<C: Cells>(reached: C, to: C, region: C) -> (C, C) {
        if reached.meets(to) {
            return (to, to);
        }
        let (later, cells) = back(reached.grown() & region, to, region);
        let cell = (later.grown() & reached).first();
        (cell, cells | cell)
    }
    back(from, to, region).1
}
