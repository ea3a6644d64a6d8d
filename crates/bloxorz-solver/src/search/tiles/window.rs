//! Following a small frontier, as in a corridor, with no list of tiles.
//!
//! A *window* is two tiles high and one wide, and may begin at any column. It is taken out of the map, searched in
//! registers until the frontier comes within a roll of its edge, and put back. The next begins further on.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::map::{Extent, Ground, Map, PLANES};
use crate::search::tile::{HEIGHT, Poses, Stored, WIDTH, lanes_set};

const BANDS: usize = 2;
/// The most that one roll moves a state.
const ROLL: usize = 2;
/// The room that is left behind the frontier, for the states that lag and turn back.
const REAR: usize = 2;

/// For each band, the cells from which a roll may leave the window.
const EDGES: [[u32; HEIGHT]; BANDS] = {
    let mut edges = [[0b11 | 0b11 << (WIDTH - ROLL); HEIGHT]; BANDS];
    (edges[0][0], edges[0][1]) = (u32::MAX, u32::MAX);
    (edges[BANDS - 1][HEIGHT - 2], edges[BANDS - 1][HEIGHT - 1]) = (u32::MAX, u32::MAX);
    edges
};

/// Whether a window has room for a frontier, and for a roll from it.
#[inline]
pub(super) fn fits(frontier: Extent) -> bool {
    let Extent { top, bottom, left, right } = frontier.grown(ROLL);
    bottom / HEIGHT - top / HEIGHT < BANDS && right - left + 2 * REAR < WIDTH
}

/// Adds layers for as long as the frontier [`fits`], and keeps off the `other` end's tiles. It gives where the
/// frontier then is, unless that has run dry.
#[inline(always)]
pub(super) fn follow<S: Simd>(
    simd: S,
    map: &mut Map,
    ground: Ground,
    other: Option<&Map>,
    mut frontier: Extent,
    depth: &mut u32,
) -> Option<Extent> {
    let mut before = frontier;
    while fits(frontier) {
        // 1. Place the window, with its room ahead.
        let Extent { top, bottom, left, right } = frontier.grown(ROLL);
        let goes_up = frontier.top + frontier.bottom < before.top + before.bottom;
        let goes_left = frontier.left + frontier.right < before.left + before.right;
        let top = if goes_up { (bottom / HEIGHT + 1).saturating_sub(BANDS) } else { top / HEIGHT } * HEIGHT;
        let left = if goes_left { right + REAR + 1 - WIDTH } else { left - REAR };
        let mut slots = [[0; 2]; BANDS];
        for (band, slots) in slots.iter_mut().enumerate() {
            for (place, slot) in (map.place(top + band * HEIGHT, left)..).zip(slots) {
                if other.is_some_and(|other| other.slots[place] != 0) {
                    return Some(frontier);
                }
                *slot = map.set_up(simd, ground, place, *depth);
            }
        }

        // 2. Search it.
        let (rows, cols) = search(simd, map, slots, (left % WIDTH) as u32, depth);
        (before, frontier) = (frontier, Extent::round(top, left, rows, cols)?);
    }
    Some(frontier)
}

/// The window begins so `far` into the first of each two `slots`. It gives the rows and columns of the last layer.
#[inline(always)]
fn search<S: Simd>(simd: S, map: &mut Map, slots: [[usize; 2]; BANDS], far: u32, depth: &mut u32) -> (u64, u32) {
    let (nothing, mut plane) = (Poses::load(simd, &Stored::default()), *depth as usize % PLANES);
    let (mut open, mut layer) = ([nothing; BANDS], [nothing; BANDS]);
    for band in 0..BANDS {
        let (left, right) = (&map.tiles[slots[band][0]], &map.tiles[slots[band][1]]);
        open[band] = Poses::load(simd, &left.open).astride(Poses::load(simd, &right.open), far);
        layer[band] = Poses::load(simd, &left.planes[plane]).astride(Poses::load(simd, &right.planes[plane]), far);
    }

    let mut planes = [[nothing; BANDS]; PLANES];
    loop {
        (*depth, plane) = (*depth + 1, if plane + 1 == PLANES { 0 } else { plane + 1 });
        let (last, mut cells, mut at_edge) = (layer, nothing.cells(), nothing.cells());
        for band in 0..BANDS {
            let above = if band > 0 { last[band - 1] } else { nothing };
            let below = if band + 1 < BANDS { last[band + 1] } else { nothing };
            layer[band] = last[band].rolled(above, below).and(open[band]);
            open[band] = open[band].xor(layer[band]);
            planes[plane][band] = planes[plane][band].or(layer[band]);
            cells |= layer[band].cells();
            at_edge |= layer[band].cells() & u32x16::from_slice(simd, &EDGES[band]);
        }
        if lanes_set(at_edge) != 0 || lanes_set(cells) == 0 {
            break;
        }
    }

    let (mut rows, mut cells) = (0, nothing.cells());
    for band in 0..BANDS {
        for (plane, states) in planes.iter().enumerate() {
            let [left, right] = states[band].parted(far);
            map.tiles[slots[band][0]].close(simd, plane, left);
            map.tiles[slots[band][1]].close(simd, plane, right);
        }
        rows |= lanes_set(layer[band].cells()) << (band * HEIGHT);
        cells |= layer[band].cells();
    }
    (rows, cells.as_slice().iter().fold(0, |cols, row| cols | row))
}
