//! Breadth-first search from both ends, a tile of 768 states at a time.
//!
//! Three ideas make it fast.
//!
//! **A roll is a shift.** `tile.rs` advances all of a tile's states in a few vector operations.
//!
//! **Only tiles near a frontier are visited**, or even set up. They are kept in a list. A frontier takes
//! many layers to cross a tile, so the list is only added to, except at every third layer, when it is made
//! afresh. A tile is listed when a frontier comes within a roll of it.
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

use fearless_simd::{Level, Simd, dispatch};
use grid_core::{Direction, Pos};

use super::tile::{Edges, HEIGHT, Poses, Stored, WIDTH, count, exits, first_route, resting_places};
use crate::{Block, Stage};

/// The planes of states reached: one for each distance modulo 3.
const PLANES: usize = 3;

/// A tile's [`PLANES`], then the states still [`OPEN`], then its [`exits`] in the first rows of [`EXITS`].
type Tile = [Stored; PLANES + 2];
const OPEN: usize = PLANES;
const EXITS: usize = PLANES + 1;
const TILE_WORDS: usize = size_of::<Tile>() / size_of::<u32>();

/// Tiles start on a cache line, so that no vector straddles two.
const CACHE_LINE: usize = 64;
const LINE_WORDS: usize = CACHE_LINE / size_of::<u32>();

/// A tile's flags. The low bits are the [`Edges`] beyond which the neighbour is known to be listed.
const LISTED: u8 = 0x10;
const SET_UP: u8 = 0x20;

/// The start's side grows only if it has this many tiles fewer. Where the two are about equal, as in a
/// corridor, it is the hole's side that should, for a route needs that one in full.
const HOLE_BIAS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Search {
    from_start: Side,
    from_hole: Side,
}

/// One end's search. A row of empty tiles lies above and below the board, and every row of cells ends in
/// void, so neither a roll nor a look at a neighbour needs an edge test.
#[derive(Debug, Default)]
struct Side {
    /// The tiles in a row of tiles.
    strips: usize,
    /// The tiles start at `words[skip]`, on a cache line. Plain words can be had zeroed from the system,
    /// so tiles that are never visited cost no memory.
    words: Vec<u32>,
    skip: usize,
    flags: Vec<u8>,
    /// The tiles that the next layer may reach.
    list: Vec<u32>,
    /// The tiles where the frontier is, or has just come near an edge, with the edges that it is near.
    notes: Vec<(u32, Edges)>,
    /// The distance of the last layer.
    depth: u32,
}

impl Search {
    pub(super) fn fewest_moves(&mut self, level: Level, stage: &Stage, start: Block) -> Option<u32> {
        let Self { from_start, from_hole } = self;
        for (side, root) in [(&mut *from_start, start), (&mut *from_hole, Block::standing(stage.hole))] {
            dispatch!(level, simd => side.begin(simd, stage, root));
        }
        while !from_start.list.is_empty() && !from_hole.list.is_empty() {
            // The smaller frontier grows.
            let (side, other) = match from_start.list.len() + HOLE_BIAS < from_hole.list.len() {
                true => (&mut *from_start, &*from_hole),
                false => (&mut *from_hole, &*from_start),
            };
            if dispatch!(level, simd => side.grow::<_, false>(simd, stage, other)) {
                return Some(side.depth + other.depth);
            }
        }
        None
    }

    /// The first route in `U D L R` order, after [`fewest_moves`](Self::fewest_moves) gave `moves`.
    pub(super) fn route(&mut self, level: Level, stage: &Stage, start: Block, moves: u32) -> Vec<Direction> {
        // Choosing the first roll takes distances to the hole, so that side runs on to the start. The
        // rest of every shortest route lies among the states that the other side has reached.
        let (from_start, from_hole) = (&self.from_start, &mut self.from_hole);
        while from_hole.depth < moves {
            dispatch!(level, simd => from_hole.grow::<_, true>(simd, stage, from_start));
        }
        let tiles = from_hole.tiles();
        first_route(start, moves, |Block { at, pose }, left| {
            let (tile, row) = from_hole.locate(at);
            let row = tiles.get(tile).map_or(0, |tile| tile[left as usize % PLANES][pose as usize][row]);
            row >> (at.col as usize % WIDTH) & 1 == 1
        })
    }

    pub(super) fn states(&self) -> u64 {
        let tiles =
            [&self.from_start, &self.from_hole].into_iter().flat_map(|side| side.tiles().iter().zip(&side.flags));
        tiles.filter(|&(_, flags)| flags & SET_UP != 0).map(|(tile, _)| count(&tile[..PLANES])).sum()
    }
}

#[inline(always)]
fn as_tiles(words: &mut [u32]) -> &mut [Tile] {
    words.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0
}

impl Side {
    #[inline(always)]
    fn tiles(&self) -> &[Tile] {
        self.words[self.skip..].as_chunks().0.as_chunks().0.as_chunks().0
    }

    /// The tile of a cell at most two steps off the board, and its row there.
    #[inline(always)]
    fn locate(&self, at: Pos) -> (usize, usize) {
        let row = (at.row + HEIGHT as i32) as usize;
        let strip = at.col.div_euclid(WIDTH as i32) as isize;
        let first_in_row = row / HEIGHT * self.strips;
        (first_in_row.wrapping_add_signed(strip), row % HEIGHT)
    }

    /// Wipes the last search, and makes `root` the frontier.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, stage: &Stage, root: Block) {
        self.strips = stage.cols() / WIDTH + 1;
        let count = (stage.rows().div_ceil(HEIGHT) + 2) * self.strips;
        if self.words.len() < count * TILE_WORDS + LINE_WORDS {
            self.words = vec![0; count * TILE_WORDS + LINE_WORDS];
            self.notes = vec![(0, 0); count];
            self.skip = self.words.as_ptr().align_offset(CACHE_LINE).min(LINE_WORDS);
        } else {
            for (tile, flags) in as_tiles(&mut self.words[self.skip..]).iter_mut().zip(&self.flags) {
                if flags & SET_UP != 0 {
                    tile[..PLANES].fill(Stored::default());
                }
            }
        }
        // The empty tiles pass for listed, so they never are.
        self.flags.clear();
        self.flags.resize(count, LISTED);
        self.flags[self.strips..count - self.strips].fill(0);
        self.list.clear();
        self.depth = 0;

        let (index, row) = self.locate(root.at);
        let root = Poses::only(simd, root, root.at.row as usize - row);
        self.enlist(simd, stage, index);
        self.enlist_round(simd, stage, index, root.edges(simd, &[u32::MAX; HEIGHT]));
        let tile = &mut as_tiles(&mut self.words[self.skip..])[index];
        Poses::load(simd, &tile[OPEN]).xor(root).store(&mut tile[OPEN]);
        root.store(&mut tile[0]);
    }

    #[inline(always)]
    fn enlist<S: Simd>(&mut self, simd: S, stage: &Stage, index: usize) {
        let flags = self.flags[index];
        if flags & LISTED != 0 {
            return;
        }
        self.flags[index] = LISTED | SET_UP;
        self.list.push(index as u32);
        if flags & SET_UP == 0 {
            let (top, strip) = ((index / self.strips - 1) * HEIGHT, index % self.strips);
            let tile = &mut as_tiles(&mut self.words[self.skip..])[index];
            resting_places(simd, stage, top, strip).store(&mut tile[OPEN]);
            tile[EXITS][0] = exits(stage, top, strip);
        }
    }

    /// Lists the neighbours beyond these edges of a listed tile.
    #[inline(always)]
    fn enlist_round<S: Simd>(&mut self, simd: S, stage: &Stage, index: usize, edges: Edges) {
        let mut left = edges & !self.flags[index];
        self.flags[index] |= edges;
        while left != 0 {
            let neighbours = [index - self.strips, index + self.strips, index - 1, index + 1];
            self.enlist(simd, stage, neighbours[left.trailing_zeros() as usize % 4]);
            left &= left - 1;
        }
    }

    /// Adds three layers, or stops at one that meets the `other` frontier and says so. If `CONFINED`,
    /// it adds only states that `other` has reached instead.
    #[inline(always)]
    fn grow<S: Simd, const CONFINED: bool>(&mut self, simd: S, stage: &Stage, other: &Self) -> bool {
        self.add_layer::<S, CONFINED, 0>(simd, stage, other)
            || self.add_layer::<S, CONFINED, 1>(simd, stage, other)
            || self.add_layer::<S, CONFINED, 2>(simd, stage, other)
    }

    /// Adds a layer if the last is at distance `LAST` modulo 3, and lists the tiles for the next.
    #[inline(always)]
    fn add_layer<S: Simd, const CONFINED: bool, const LAST: usize>(
        &mut self,
        simd: S,
        stage: &Stage,
        other: &Self,
    ) -> bool {
        if CONFINED && self.depth as usize % PLANES != LAST {
            return false;
        }
        let (met, noted) = self.advance::<S, CONFINED, LAST>(simd, other);
        self.depth += 1;
        if LAST == PLANES - 1 {
            // Keep just the tiles that have a frontier.
            let (flags, notes) = (&mut self.flags[..], &self.notes[..noted]);
            self.list.drain(..).for_each(|index| flags[index as usize] = SET_UP);
            self.list.extend(notes.iter().map(|&(index, _)| index));
            notes.iter().for_each(|&(index, _)| flags[index as usize] = SET_UP | LISTED);
        }
        for note in 0..noted {
            let (index, edges) = self.notes[note];
            self.enlist_round(simd, stage, index as usize, edges);
        }
        met
    }

    /// Adds the layer after one at distance `LAST` modulo 3. It notes each tile whose frontier has come
    /// near another edge or, at a third layer, each that has a frontier. It gives whether the layer
    /// meets the other side, and the number of notes.
    #[inline(always)]
    fn advance<S: Simd, const CONFINED: bool, const LAST: usize>(&mut self, simd: S, other: &Self) -> (bool, usize) {
        let (strips, flags, notes) = (self.strips, &self.flags[..], &mut self.notes[..]);
        let tiles = &mut as_tiles(&mut self.words[self.skip..])[..flags.len()];
        let other_flags = &other.flags[..flags.len()];
        let next = (LAST + 1) % PLANES;
        let (mut met, mut noted) = (false, 0);
        for &index in &self.list {
            let index = index as usize;

            // 1. Roll the last layer, from this tile and from its neighbours.
            let above = Poses::load(simd, &tiles[index - strips][LAST]);
            let below = Poses::load(simd, &tiles[index + strips][LAST]);
            let [left, tile, right] = &mut tiles[index - 1..index + 2] else { continue };
            let mut rolled = Poses::load(simd, &tile[LAST]).rolled(above, below);
            if (flags[index - 1] | flags[index + 1]) & LISTED != 0 {
                rolled = rolled.or(Poses::rolled_in(Poses::load(simd, &left[LAST]), Poses::load(simd, &right[LAST])));
            }

            // 2. Keep the states that are new, and hold them against the other side's.
            let open = Poses::load(simd, &tile[OPEN]);
            let mut new = rolled.and(open);
            if CONFINED {
                let theirs = &other.tiles()[index];
                new = new.and(
                    Poses::load(simd, &theirs[0]).or(Poses::load(simd, &theirs[1])).or(Poses::load(simd, &theirs[2])),
                );
            } else if other_flags[index] & LISTED != 0 {
                let their_frontier = Poses::load(simd, &other.tiles()[index][other.depth as usize % PLANES]);
                met |= !new.and(their_frontier).is_empty();
            }

            // 3. Close them, and put them in their plane.
            open.xor(new).store(&mut tile[OPEN]);
            Poses::load(simd, &tile[next]).or(new).store(&mut tile[next]);

            // 4. Note the tile if the list may need to change.
            if LAST == PLANES - 1 || new.has_other_edges(simd, &tile[EXITS][0], flags[index]) {
                notes[noted] = (index as u32, new.edges(simd, &tile[EXITS][0]));
                noted += usize::from(!new.is_empty());
            }
        }
        (met, noted)
    }
}
