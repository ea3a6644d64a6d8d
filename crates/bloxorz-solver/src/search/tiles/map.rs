//! One end's tiles, each set up when it is first wanted.
//!
//! Rows and columns are counted here from one tile above and left of the board. Empty tiles lie all round it, so
//! neither a roll nor a look at a neighbour needs an edge test.

use fearless_simd::Simd;
use grid_core::Pos;

use crate::search::tile::{HEIGHT, Poses, Stored, WIDTH, count, resting_places};
use crate::{Block, Stage};

/// The planes of states reached: one for each distance modulo 3.
pub(super) const PLANES: usize = 3;

/// It starts on a cache line, so that no vector straddles two.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    pub(super) planes: [Stored; PLANES],
    /// The states that may still be reached.
    pub(super) open: Stored,
}

impl Tile {
    #[inline(always)]
    pub(super) fn reached<S: Simd>(&self, simd: S) -> Poses<S> {
        let [first, second, third] = &self.planes;
        Poses::load(simd, first).or(Poses::load(simd, second)).or(Poses::load(simd, third))
    }

    /// Takes states that were open into a plane.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&mut self, simd: S, plane: usize, states: Poses<S>) {
        Poses::load(simd, &self.open).xor(states).store(&mut self.open);
        Poses::load(simd, &self.planes[plane]).or(states).store(&mut self.planes[plane]);
    }
}

/// A rectangle of cells, with its last row and column.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub(super) top: usize,
    pub(super) bottom: usize,
    pub(super) left: usize,
    pub(super) right: usize,
}

impl Extent {
    /// A cell that is on the board, or at most a tile off it.
    #[inline(always)]
    pub(super) fn of(at: Pos) -> Self {
        let (row, col) = ((at.row + HEIGHT as i32) as usize, (at.col + WIDTH as i32) as usize);
        Self { top: row, bottom: row, left: col, right: col }
    }

    /// Round the bits of some `rows` and `cols`, which count from a cell. It is `None` if there are none.
    #[inline(always)]
    pub(super) fn round(top: usize, left: usize, rows: u64, cols: u32) -> Option<Self> {
        let (bottom, right) = (top + rows.checked_ilog2()? as usize, left + cols.checked_ilog2()? as usize);
        Some(Self {
            top: top + rows.trailing_zeros() as usize,
            bottom,
            left: left + cols.trailing_zeros() as usize,
            right,
        })
    }

    #[inline]
    pub(super) fn join(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        Self { top, bottom: self.bottom.max(other.bottom), left, right: self.right.max(other.right) }
    }

    #[inline]
    pub(super) fn grown(self, margin: usize) -> Self {
        let (top, left) = (self.top.saturating_sub(margin), self.left.saturating_sub(margin));
        Self { top, bottom: self.bottom + margin, left, right: self.right + margin }
    }
}

/// The fewest moves between two blocks whose first cells are so far apart. The middle of a lying one is half a cell
/// from that.
#[inline]
pub(super) fn least_moves(distance: u32) -> u32 {
    (2 * distance.saturating_sub(1)).div_ceil(3)
}

/// Which states a new tile has open.
#[derive(Clone, Copy)]
pub(super) enum Ground<'a> {
    /// All, unless no route through the tile can get to the other `end` within the `limit`.
    Floor { stage: &'a Stage, end: Pos, limit: u32 },
    /// The states that the other end has reached.
    Reached(&'a Map),
}

/// A tile's *place* is its number in reading order, and its *slot* is where it is kept.
#[derive(Debug, Default)]
pub(super) struct Map {
    /// The places in a row of tiles.
    pub(super) strips: usize,
    /// For each place. Slot 0 has an empty tile, which stands for all that are not set up.
    pub(super) slots: Vec<u32>,
    /// It is 1 for a place that may have no tile, and for a moment for one that is on a list.
    pub(super) is_taken: Vec<u8>,
    pub(super) tiles: Vec<Tile>,
    pub(super) has_left_out: bool,
}

impl Map {
    /// Forgets all tiles.
    pub(super) fn clear(&mut self, stage: &Stage) {
        let (bands, strips) = (stage.rows().div_ceil(HEIGHT), stage.cols().div_ceil(WIDTH));
        self.strips = strips + 2;
        let places = (bands + 3) * self.strips;
        self.slots.clear();
        self.slots.resize(places, 0);
        self.is_taken.clear();
        self.is_taken.resize(places, 1);
        for band in 1..=bands {
            self.is_taken[band * self.strips + 1..][..strips].fill(0);
        }
        self.has_left_out = false;
        // The pages of tiles that are never set up cost nothing.
        self.tiles.clear();
        self.tiles.reserve(bands * strips + 1);
        self.tiles.push(Tile::default());
    }

    #[inline(always)]
    pub(super) fn place(&self, row: usize, col: usize) -> usize {
        row / HEIGHT * self.strips + col / WIDTH
    }

    /// The first row and column of a place.
    #[inline(always)]
    pub(super) fn corner(&self, place: usize) -> (usize, usize) {
        let (place, strips) = (place as u32, self.strips as u32);
        ((place / strips) as usize * HEIGHT, (place % strips) as usize * WIDTH)
    }

    #[inline(always)]
    pub(super) fn tile(&self, place: usize) -> &Tile {
        &self.tiles[self.slots[place] as usize]
    }

    /// The slot of a place, with its tile set up if it may have one. The search has come to this `depth`.
    #[inline(always)]
    pub(super) fn set_up<S: Simd>(&mut self, simd: S, ground: Ground, place: usize, depth: u32) -> usize {
        if self.slots[place] == 0 && self.is_taken[place] == 0 {
            let open = match ground {
                Ground::Floor { stage, end, limit } => {
                    let ((top, left), end) = (self.corner(place), Extent::of(end));
                    let down = end.top.abs_diff(end.top.clamp(top, top + HEIGHT - 1));
                    let across = end.left.abs_diff(end.left.clamp(left, left + WIDTH - 1));
                    if depth + least_moves((down + across) as u32) > limit {
                        (self.is_taken[place], self.has_left_out) = (1, true);
                        return 0;
                    }
                    resting_places(simd, stage, top - HEIGHT, left / WIDTH - 1)
                }
                Ground::Reached(map) => map.tile(place).reached(simd),
            };
            self.slots[place] = self.tiles.len() as u32;
            self.tiles.push(Tile { open: open.stored(), ..Tile::default() });
        }
        self.slots[place] as usize
    }

    /// Whether a plane has the block, which is at most a roll off the board.
    #[inline(always)]
    pub(super) fn has(&self, Block { at, pose }: Block, plane: usize) -> bool {
        let Extent { top, left, .. } = Extent::of(at);
        self.tile(self.place(top, left)).planes[plane][pose as usize][top % HEIGHT] >> (left % WIDTH) & 1 == 1
    }

    pub(super) fn states(&self) -> u64 {
        self.tiles.iter().map(|tile| count(&tile.planes)).sum()
    }
}
