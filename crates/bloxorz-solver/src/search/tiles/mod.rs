//! Breadth-first search from both ends, a tile of 1,536 states at a time.
//!
//! **A roll is a shift.** `tile.rs` advances all of a tile's states in a few vector operations.
//!
//! **Only tiles near a frontier are visited**, or even set up. A frontier that is small enough stays in registers.
//!
//! **A state keeps just its distance modulo 3**, as a bit in one of three planes. A roll changes the
//! distance by at most 1, so those three values tell the way back from the way on. Here is a block
//! rolling right along a corridor, with the plane that each of its states is in:
//!
//! ```text
//! cell       0 1 2 3 4 5 6 7
//! standing   0 . . 2 . . 1 .      distances 0, 2 and 4
//! across     . 1 . . 0 . . 2      distances 1, 3 and 5, each on its cell and the next
//! ```
//!
//! Layer 4 comes from rolling all of plane 0, which holds distances 0 and 3. The old states do no harm, as
//! they roll only onto states that are no longer open. So no frontier is ever stored or cleared.
//!
//! **Tiles that lie out of the way are left out.** The search guesses a limit on the moves from how much of the floor
//! is void. A roll goes one and a half cells at most, so a tile that is reached too late, too far from the other end,
//! is on no route within the limit. An answer within the limit is therefore the best. If there is none, the search
//! is made again with a limit that is sure.

mod front;
mod map;
mod window;

use fearless_simd::{Level, dispatch};
use grid_core::Direction;

use super::tile::first_route;
use crate::{Block, Stage};
use front::Front;
use map::{Ground, PLANES, least_moves};

/// The start's side grows only if it has this many tiles fewer. Where the two are about equal, as in a
/// corridor, it is the hole's side that should, for a route needs that one in full.
const HOLE_BIAS: usize = 16;

/// The guess allows so many moves more than an empty floor takes, and one and a half for each void cell on the way.
const SPARE_MOVES: u32 = 10;
/// The rows in which the void is counted.
const SAMPLE_ROWS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Search {
    from_start: Front,
    from_hole: Front,
}

impl Search {
    pub(super) fn fewest_moves(&mut self, level: Level, stage: &Stage, start: Block) -> Option<u32> {
        let mut limit = guess(stage, start);
        loop {
            let moves = self.search(level, stage, start, limit);
            let has_left_out = self.from_start.map.has_left_out || self.from_hole.map.has_left_out;
            if !has_left_out || moves.is_some_and(|moves| moves <= limit) {
                return moves;
            }
            limit = moves.unwrap_or(u32::MAX);
        }
    }

    /// The fewest moves, if they are within the `limit`. If not, it may give more, or none.
    fn search(&mut self, level: Level, stage: &Stage, start: Block, limit: u32) -> Option<u32> {
        let (Self { from_start, from_hole }, hole) = (self, Block::standing(stage.hole));
        let (to_hole, to_start) =
            (Ground::Floor { stage, end: hole.at, limit }, Ground::Floor { stage, end: start.at, limit });
        for (front, ground, root) in [(&mut *from_start, to_hole, start), (&mut *from_hole, to_start, hole)] {
            front.map.clear(stage);
            dispatch!(level, simd => front.begin(simd, ground, root));
        }
        while from_start.size() > 0 && from_hole.size() > 0 {
            let (front, ground, other) = match from_start.size() + HOLE_BIAS < from_hole.size() {
                true => (&mut *from_start, to_hole, &*from_hole),
                false => (&mut *from_hole, to_start, &*from_start),
            };
            if let Some(moves) = front.grow(level, ground, Some(other)) {
                return Some(moves);
            }
        }
        None
    }

    /// The first route in `U D L R` order, after [`fewest_moves`](Self::fewest_moves) gave `moves`.
    pub(super) fn route(&mut self, level: Level, start: Block, moves: u32) -> Vec<Direction> {
        // Choosing the first roll takes distances to the hole, so that side runs on to the start. The
        // rest of every shortest route lies among the states that the other side has reached.
        let (reached, front) = (&self.from_start.map, &mut self.from_hole);
        dispatch!(level, simd => front.resume_among(simd, reached));
        while front.depth < moves {
            front.grow(level, Ground::Reached(reached), None);
        }
        first_route(start, moves, |block, left| front.map.has(block, left as usize % PLANES))
    }

    pub(super) fn states(&self) -> u64 {
        self.from_start.map.states() + self.from_hole.map.states()
    }
}

/// A limit that the best route is likely to keep within.
fn guess(stage: &Stage, start: Block) -> u32 {
    let rows = (1..=SAMPLE_ROWS).map(|part| stage.floor.row_words(part * stage.rows() / (SAMPLE_ROWS + 1)));
    let (floor, cells) =
        (rows.flatten().map(|word| u64::from(word.count_ones())).sum::<u64>(), (SAMPLE_ROWS * stage.cols()) as u64);
    let way = start.at.row.abs_diff(stage.hole.row).max(start.at.col.abs_diff(stage.hole.col));
    let void_on_way = (u64::from(way) * (cells - floor) / cells) as u32;
    least_moves(start.at.distance(stage.hole)) + SPARE_MOVES + void_on_way * 3 / 2
}
