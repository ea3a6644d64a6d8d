//! The states of the block on a tile of 8 by 32 cells: a vector for each pose, a lane for each row.
//!
//! A state is the bit of the block's top left cell. A roll moves every block of one pose by the same offset,
//! so it is a shift within the lanes to go left or right, and a slide across them to go up or down. In one
//! lane, with column 0, the lowest bit, on the left:
//!
//! ```text
//! floor                       1 1 1 1 1 0 1 1
//! where it can lie across     1 1 1 1 0 0 1 0      floor & floor >> 1
//! standing                    0 0 0 1 0 0 0 0
//! rolled right and left       0 1 0 0 1 0 0 0      standing << 1 | standing >> 2
//! and still on the floor      0 1 0 0 0 0 0 0
//! ```

use fearless_simd::{Simd, prelude::*, u32x8};
use grid_core::{BitGrid, Direction};

use crate::{Block, Pose, Stage};

pub(super) const HEIGHT: usize = 8;
pub(super) const WIDTH: usize = 32;

/// A tile's states in memory, indexed by pose and row.
pub(super) type Stored = [[u32; HEIGHT]; 3];

/// A set of a tile's edges, with a bit for each [`Direction`].
pub(super) type Edges = u8;

/// A roll goes at most two cells, so only from these rows and columns can it leave the tile.
const TOP_ROWS: u64 = 0b11;
const BOTTOM_ROWS: u64 = 0b11 << (HEIGHT - 2);
const LEFT_COLUMNS: u32 = 0b11;
const RIGHT_COLUMNS: u32 = 0b11 << (WIDTH - 2);

const fn has_edge(edges: usize, edge: Direction) -> bool {
    edges >> edge as usize & 1 == 1
}

/// For each set of edges, the cells from which a roll may cross any other edge.
const NEAR_OTHER_EDGES: [[u32; HEIGHT]; 16] = {
    let mut table = [[0; HEIGHT]; 16];
    let mut index = 0;
    while index < 16 * HEIGHT {
        let (others, row) = (!(index / HEIGHT), index % HEIGHT);
        let is_near_top = has_edge(others, Direction::Up) && TOP_ROWS >> row & 1 == 1;
        let is_near_bottom = has_edge(others, Direction::Down) && BOTTOM_ROWS >> row & 1 == 1;
        let left = if has_edge(others, Direction::Left) { LEFT_COLUMNS } else { 0 };
        let right = if has_edge(others, Direction::Right) { RIGHT_COLUMNS } else { 0 };
        table[index / HEIGHT][row] = if is_near_top || is_near_bottom { u32::MAX } else { left | right };
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Poses<S: Simd> {
    standing: u32x8<S>,
    across: u32x8<S>,
    down: u32x8<S>,
}

/// The bits of `strip` in `N` rows from `top`, with none for what is off the grid.
#[inline(always)]
fn strip_of<const N: usize>(grid: &BitGrid, top: usize, strip: usize) -> [u32; N] {
    let mut bits = [0; N];
    for (bits, row) in bits.iter_mut().zip(top..grid.rows()) {
        *bits = grid.row_words(row).get(strip / 2).map_or(0, |word| (word >> (strip % 2 * WIDTH)) as u32);
    }
    bits
}

/// Where the block can rest on the tile whose first cell is in row `top` and strip `strip`.
#[inline(always)]
pub(super) fn resting_places<S: Simd>(simd: S, stage: &Stage, top: usize, strip: usize) -> Poses<S> {
    let rows: [u32; HEIGHT + 1] = strip_of(&stage.floor, top, strip);
    let (floor, below) = (u32x8::from_slice(simd, &rows[..HEIGHT]), u32x8::from_slice(simd, &rows[1..]));
    let fragile = u32x8::from_slice(simd, &strip_of::<HEIGHT>(&stage.fragile, top, strip));
    let beside = if stage.cols() > (strip + 1) * WIDTH { strip_of(&stage.floor, top, strip + 1) } else { [0; HEIGHT] };
    let right = floor >> 1 | u32x8::from_slice(simd, &beside) << 31;
    Poses { standing: floor & !fragile, across: floor & right, down: floor & below }
}

/// The cells of that tile from which a roll can leave it: those at its sides, and those near its top or
/// bottom that have floor all the way across the edge.
#[inline(always)]
pub(super) fn exits(stage: &Stage, top: usize, strip: usize) -> [u32; HEIGHT] {
    let [above, first] = top.checked_sub(1).map_or([0; 2], |row| strip_of(&stage.floor, row, strip));
    let [last, below] = strip_of(&stage.floor, top + HEIGHT - 1, strip);
    [above, above & first, 0, 0, 0, 0, below & last, below].map(|cells| cells | LEFT_COLUMNS | RIGHT_COLUMNS)
}

/// The first route in `U D L R` order, given whether a block is a number of moves from the hole.
#[inline]
pub(super) fn first_route(mut block: Block, moves: u32, is_at: impl Fn(Block, u32) -> bool) -> Vec<Direction> {
    let roll_closer = |left: u32| {
        let roll = match () {
            () if is_at(block.roll(Direction::Up), left) => Direction::Up,
            () if is_at(block.roll(Direction::Down), left) => Direction::Down,
            () if is_at(block.roll(Direction::Left), left) => Direction::Left,
            () => Direction::Right,
        };
        block = block.roll(roll);
        roll
    };
    (0..moves).rev().map(roll_closer).collect()
}

pub(super) fn count(tiles: &[Stored]) -> u64 {
    tiles.as_flattened().as_flattened().iter().map(|row| u64::from(row.count_ones())).sum()
}

impl<S: Simd> Poses<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, [standing, across, down]: &Stored) -> Self {
        let (standing, across) = (u32x8::from_slice(simd, standing), u32x8::from_slice(simd, across));
        Self { standing, across, down: u32x8::from_slice(simd, down) }
    }

    /// Just the block, on its strip's tile that starts at row `top`; or nothing, if it is on another.
    #[inline(always)]
    pub(super) fn only(simd: S, Block { at, pose }: Block, top: usize) -> Self {
        let rows = u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + top as u32;
        let cell = rows
            .simd_eq(at.row as u32)
            .select(u32x8::splat(simd, 1 << (at.col as usize % WIDTH)), u32x8::splat(simd, 0));
        let mask = |wanted: Pose| u32::from(pose == wanted).wrapping_neg();
        Self { standing: cell & mask(Pose::Standing), across: cell & mask(Pose::Across), down: cell & mask(Pose::Down) }
    }

    #[inline(always)]
    pub(super) fn store(self, [standing, across, down]: &mut Stored) {
        self.standing.store_slice(standing);
        self.across.store_slice(across);
        self.down.store_slice(down);
    }

    /// Every state on this tile that is one roll from a state on it, or on the tile above or below.
    #[inline(always)]
    pub(super) fn rolled(self, above: Self, below: Self) -> Self {
        let Self { standing, across, down } = self;
        Self {
            standing: (across << 2 | across >> 1) | (above.down.slide::<6>(down) | down.slide::<1>(below.down)),
            across: (standing << 1 | standing >> 2)
                | (above.across.slide::<7>(across) | across.slide::<1>(below.across)),
            down: (down << 1 | down >> 1) | (above.standing.slide::<7>(standing) | standing.slide::<2>(below.standing)),
        }
    }

    /// Every state on a tile that is one roll from a state on the tile to its left or right.
    #[inline(always)]
    pub(super) fn rolled_in(left: Self, right: Self) -> Self {
        Self {
            standing: left.across >> 30 | right.across << 31,
            across: left.standing >> 31 | right.standing << 30,
            down: left.down >> 31 | right.down << 31,
        }
    }

    #[inline(always)]
    fn cells(self) -> u32x8<S> {
        self.standing | self.across | self.down
    }

    /// The edges that a roll from these states may cross, by way of the tile's [`exits`].
    #[inline(always)]
    pub(super) fn edges(self, simd: S, exits: &[u32; HEIGHT]) -> Edges {
        let cells = self.cells() & u32x8::from_slice(simd, exits);
        let (rows, left, right) = (lanes_set(cells), lanes_set(cells & LEFT_COLUMNS), lanes_set(cells & RIGHT_COLUMNS));
        let edge = |edge: Direction, lanes: u64| u8::from(lanes != 0) << edge as u8;
        let upright = edge(Direction::Up, rows & TOP_ROWS) | edge(Direction::Down, rows & BOTTOM_ROWS);
        upright | edge(Direction::Left, left) | edge(Direction::Right, right)
    }

    /// Whether [`edges`](Self::edges) has any but those `known`.
    #[inline(always)]
    pub(super) fn has_other_edges(self, simd: S, exits: &[u32; HEIGHT], known: Edges) -> bool {
        let watched =
            u32x8::from_slice(simd, exits) & u32x8::from_slice(simd, &NEAR_OTHER_EDGES[usize::from(known % 16)]);
        lanes_set(self.cells() & watched) != 0
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        lanes_set(self.cells()) == 0
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            standing: self.standing & other.standing,
            across: self.across & other.across,
            down: self.down & other.down,
        }
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            standing: self.standing | other.standing,
            across: self.across | other.across,
            down: self.down | other.down,
        }
    }

    #[inline(always)]
    pub(super) fn xor(self, other: Self) -> Self {
        Self {
            standing: self.standing ^ other.standing,
            across: self.across ^ other.across,
            down: self.down ^ other.down,
        }
    }
}

/// A bit for each lane that is not zero.
#[inline(always)]
fn lanes_set<S: Simd>(lanes: u32x8<S>) -> u64 {
    lanes.simd_eq(0).to_bitmask() ^ 0xff
}
