//! One end's search. It lists the tiles that the next six layers can reach, and adds those with no test at all.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};

use super::map::{Extent, Ground, Map, PLANES};
use super::window;
use crate::Block;
use crate::search::tile::{HEIGHT, Poses, WIDTH, lanes_set};

/// How far six rolls can take a state.
const REACH: usize = 9;
/// For the bands above, level and below: the [`rows_near`] that are within reach. A state that must go sideways
/// too has only five rolls left, for eight rows.
const NEAR_BAND: [u64; 3] = [0x00ff_01ff_00ff, 0xffff_ffff_ffff, 0xff00_ff80_ff00];
/// A frontier with a longer list is too large for a window.
const MAX_WINDOW_LIST: usize = 12;

/// A tile on the list.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The cells of the last layer on it.
    cells: [u32; HEIGHT],
    place: u32,
    slot: u32,
    /// The slots above, below, left and right.
    neighbours: [u32; 4],
}

#[derive(Debug, Default)]
pub(super) struct Front {
    pub(super) map: Map,
    /// The distance of the last layer.
    pub(super) depth: u32,
    visits: Vec<Visit>,
    /// The places for the next list.
    places: Vec<u32>,
}

impl Front {
    /// Makes `root` the frontier, on a map that is clear.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, ground: Ground, root: Block) {
        self.depth = 0;
        let cell = Extent::of(root.at);
        self.list_round(simd, ground, cell);
        let slot = self.map.slots[self.map.place(cell.top, cell.left)] as usize;
        self.map.tiles[slot].close(simd, 0, Poses::only(simd, root, root.at.row as usize / HEIGHT * HEIGHT));
    }

    /// From now on it reaches only states that `other` has.
    #[inline(always)]
    pub(super) fn resume_among<S: Simd>(&mut self, simd: S, other: &Map) {
        for (place, &slot) in self.map.slots.iter().enumerate().filter(|&(_, &slot)| slot != 0) {
            let open = &mut self.map.tiles[slot as usize].open;
            Poses::load(simd, open).and(other.tile(place).reached(simd)).store(open);
        }
    }

    /// The tiles on its list. There are none once it has run dry.
    pub(super) fn size(&self) -> usize {
        self.visits.len()
    }

    /// Adds six layers or more, but stops if they meet the `other` frontier. It then gives the moves from end to end.
    #[inline]
    pub(super) fn grow(&mut self, level: Level, ground: Ground, other: Option<&Self>) -> Option<u32> {
        let mut add_three = || dispatch!(level, simd => self.add_layers(simd, other));
        let moves = add_three().or_else(add_three);
        let is_small = moves.is_none() && self.visits.len() <= MAX_WINDOW_LIST;
        let extent = if is_small { dispatch!(level, simd => self.extent(simd)) } else { None };
        match extent.filter(|&extent| window::fits(extent)) {
            None => dispatch!(level, simd => self.list_near_frontier(simd, ground)),
            Some(extent) => {
                let (map, depth, other) = (&mut self.map, &mut self.depth, other.map(|other| &other.map));
                match dispatch!(level, simd => window::follow(simd, map, ground, other, extent, depth)) {
                    Some(extent) => dispatch!(level, simd => self.list_round(simd, ground, extent)),
                    None => self.visits.clear(),
                }
            }
        }
        moves
    }

    #[inline(always)]
    fn add_layers<S: Simd>(&mut self, simd: S, other: Option<&Self>) -> Option<u32> {
        let before = self.depth;
        for _ in 0..PLANES {
            self.add_layer(simd);
        }
        // The ends had not met, so a state that both have is on the other's frontier, and in one of the new layers.
        let (other, mut least) = (other?, u32::MAX);
        for visit in self.visits.iter().filter(|visit| other.map.slots[visit.place as usize] != 0) {
            let theirs = Poses::load(simd, &other.map.tile(visit.place as usize).planes[other.depth as usize % PLANES]);
            for depth in before + 1..=self.depth {
                let ours = Poses::load(simd, &self.map.tiles[visit.slot as usize].planes[depth as usize % PLANES]);
                least = least.min(if ours.and(theirs).is_empty() { u32::MAX } else { depth + other.depth });
            }
        }
        (least != u32::MAX).then_some(least)
    }

    #[inline(always)]
    fn add_layer<S: Simd>(&mut self, simd: S) {
        let (last, next) = (self.depth as usize % PLANES, (self.depth as usize + 1) % PLANES);
        let tiles = &mut self.map.tiles[..];
        for Visit { cells, slot, neighbours: [above, below, left, right], .. } in &mut self.visits {
            let above = Poses::load(simd, &tiles[*above as usize].planes[last]);
            let below = Poses::load(simd, &tiles[*below as usize].planes[last]);
            let left = Poses::load(simd, &tiles[*left as usize].planes[last]);
            let right = Poses::load(simd, &tiles[*right as usize].planes[last]);
            let tile = &mut tiles[*slot as usize];
            let rolled = Poses::load(simd, &tile.planes[last]).rolled(above, below).or(Poses::rolled_in(left, right));
            let new = rolled.and(Poses::load(simd, &tile.open));
            tile.close(simd, next, new);
            new.cells().store_slice(cells);
        }
        self.depth += 1;
    }

    /// Where the frontier is, if there is one.
    #[inline(always)]
    fn extent<S: Simd>(&self, simd: S) -> Option<Extent> {
        let mut whole: Option<Extent> = None;
        for Visit { cells, place, .. } in &self.visits {
            let ((top, left), rows) = (self.map.corner(*place as usize), lanes_set(u32x16::from_slice(simd, cells)));
            if let Some(part) = Extent::round(top, left, rows, cells.iter().fold(0, |cols, row| cols | row)) {
                whole = Some(whole.map_or(part, |whole| whole.join(part)));
            }
        }
        whole
    }

    /// Lists each tile that has a part of the frontier or is within its reach, with few branches on which they are.
    #[inline(always)]
    fn list_near_frontier<S: Simd>(&mut self, simd: S, ground: Ground) {
        self.places.resize(self.places.len().max(9 * self.visits.len()), 0);
        let (strips, is_taken, places) = (self.map.strips, &mut self.map.is_taken[..], &mut self.places[..]);
        let mut count = 0;
        for Visit { cells, place, .. } in &self.visits {
            // 1. Claim those of the 3×3 tiles round it that are wanted. Each new one gets the bit 8 × strip + band.
            let (first, rows, mut new) = (*place as usize - strips - 1, rows_near(u32x16::from_slice(simd, cells)), 0);
            for (band, near) in NEAR_BAND.into_iter().enumerate() {
                let flags = is_taken[first + band * strips..].first_chunk_mut().expect("a band of empty tiles is last");
                let (taken, wanted) = (u32::from_le_bytes(*flags), strips_set(rows & near));
                *flags = (taken | wanted).to_le_bytes();
                new |= (wanted & !taken) << band;
            }

            // 2. Write them down three at a time, which is mostly more than there are.
            let end = count + new.count_ones() as usize;
            loop {
                for place in &mut places[count..count + 3] {
                    let bit = new.trailing_zeros() as usize;
                    (*place, new) = ((first + bit % 8 * strips + bit / 8) as u32, new & new.wrapping_sub(1));
                }
                count = end.min(count + 3);
                if new == 0 {
                    break;
                }
            }
        }
        places[..count].iter().for_each(|&place| is_taken[place as usize] = 0);
        self.list(simd, ground, count);
    }

    /// Lists each tile within reach of an extent.
    #[inline(always)]
    fn list_round<S: Simd>(&mut self, simd: S, ground: Ground, extent: Extent) {
        let (Extent { top, bottom, left, right }, map) = (extent.grown(REACH), &self.map);
        let band = |band: usize| (left / WIDTH..=right / WIDTH).map(move |strip| band * map.strips + strip);
        let places = (top / HEIGHT..=bottom / HEIGHT).flat_map(band).filter(|&place| map.is_taken[place] == 0);
        self.places.clear();
        self.places.extend(places.map(|place| place as u32));
        self.list(simd, ground, self.places.len());
    }

    /// Makes the list from so many `places`.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, ground: Ground, count: usize) {
        let (map, places) = (&mut self.map, &self.places[..count]);
        self.visits.resize(count, Visit::default());
        let mut kept = 0;
        for &place in places {
            let visit = &mut self.visits[kept];
            (visit.place, visit.slot) = (place, map.set_up(simd, ground, place as usize, self.depth) as u32);
            kept += usize::from(visit.slot != 0);
        }
        self.visits.truncate(kept);
        for visit in &mut self.visits {
            let (place, strips, slots) = (visit.place as usize, map.strips, &map.slots[..]);
            visit.neighbours = [slots[place - strips], slots[place + strips], slots[place - 1], slots[place + 1]];
        }
    }
}

/// For each of the strips left, level and right, a bit for each row whose `cells` are within reach of it.
#[inline(always)]
fn rows_near<S: Simd>(cells: u32x16<S>) -> u64 {
    const NEAR_LEFT: u32 = (1 << REACH) - 1;
    lanes_set(cells & NEAR_LEFT)
        | lanes_set(cells) << HEIGHT
        | lanes_set(cells & NEAR_LEFT.reverse_bits()) << (2 * HEIGHT)
}

/// A byte for each of those strips, which is 1 if it has any of the `rows`.
#[inline(always)]
fn strips_set(rows: u64) -> u32 {
    let has_any = |strip: usize| u32::from((rows >> (strip * HEIGHT)) as u16 != 0) << (8 * strip);
    has_any(0) | has_any(1) | has_any(2)
}
