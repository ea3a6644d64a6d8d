//! The states of the block on a tile of 16 by 32 cells: a vector for each pose, a lane for each row.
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

use fearless_simd::{Simd, prelude::*, u32x16};
use grid_core::{BitGrid, Direction};

use crate::{Block, Pose, Stage};

pub(super) const HEIGHT: usize = 16;
pub(super) const WIDTH: usize = 32;
pub(super) const ROWS: [u32; HEIGHT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A tile's states in memory, indexed by pose and row.
pub(super) type Stored = [[u32; HEIGHT]; 3];

#[derive(Clone, Copy)]
pub(super) struct Poses<S: Simd> {
    standing: u32x16<S>,
    across: u32x16<S>,
    down: u32x16<S>,
}

/// The bits of `strip` in `N` rows from `top`, with none for what is off the grid.
#[inline(always)]
fn strip_of<const N: usize>(grid: &BitGrid, top: usize, strip: usize) -> [u32; N] {
    let (mut bits, width) = ([0; N], grid.cols().div_ceil(2 * WIDTH));
    if strip / 2 < width {
        let words = grid.words().get(top * width + strip / 2..).unwrap_or_default();
        for (row, bits) in bits.iter_mut().enumerate() {
            *bits = words.get(row * width).map_or(0, |word| (word >> (strip % 2 * WIDTH)) as u32);
        }
    }
    bits
}

/// Where the block can rest on the tile whose first cell is in row `top` and strip `strip`.
#[inline(always)]
pub(super) fn resting_places<S: Simd>(simd: S, stage: &Stage, top: usize, strip: usize) -> Poses<S> {
    let rows: [u32; HEIGHT + 1] = strip_of(&stage.floor, top, strip);
    let (floor, below) = (u32x16::from_slice(simd, &rows[..HEIGHT]), u32x16::from_slice(simd, &rows[1..]));
    let fragile = u32x16::from_slice(simd, &strip_of::<HEIGHT>(&stage.fragile, top, strip));
    Poses::resting(floor, fragile, below, u32x16::from_slice(simd, &strip_of::<HEIGHT>(&stage.floor, top, strip + 1)))
}

/// The first route in `U D L R` order, given whether a block is a number of moves from the hole.
#[inline]
pub(super) fn first_route(mut block: Block, moves: u32, is_at: impl Fn(Block, u32) -> bool) -> Vec<Direction> {
    use Direction::{Down, Left, Right, Up};
    // The rolls that may follow each, in order. Going back is never one, and the last of them needs no test.
    const ONWARD: [[Direction; 3]; 4] = [[Up, Left, Right], [Down, Left, Right], [Up, Down, Left], [Up, Down, Right]];
    // Begin as if after a roll whose onward rolls include the first.
    let mut roll = if is_at(block.roll(Up), moves - 1) { Up } else { Down };
    let roll_closer = |left: u32| {
        let [first, second, third] = ONWARD[roll as usize];
        roll = match () {
            () if is_at(block.roll(first), left) => first,
            () if is_at(block.roll(second), left) => second,
            () => third,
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
        let (standing, across) = (u32x16::from_slice(simd, standing), u32x16::from_slice(simd, across));
        Self { standing, across, down: u32x16::from_slice(simd, down) }
    }

    /// Where the block can rest, given a tile's `floor` and `fragile` cells, the floor `below` each row, and that of the
    /// tile `beside` it on the right.
    #[inline(always)]
    pub(super) fn resting(floor: u32x16<S>, fragile: u32x16<S>, below: u32x16<S>, beside: u32x16<S>) -> Self {
        Self { standing: floor & !fragile, across: floor & (floor >> 1 | beside << 31), down: floor & below }
    }

    /// Just the block, on its strip's tile that starts at row `top`; or nothing, if it is on another.
    #[inline(always)]
    pub(super) fn only(simd: S, Block { at, pose }: Block, top: usize) -> Self {
        let rows = u32x16::from_slice(simd, &ROWS) + top as u32;
        let cell = rows
            .simd_eq(at.row as u32)
            .select(u32x16::splat(simd, 1 << (at.col as usize % WIDTH)), u32x16::splat(simd, 0));
        let mask = |wanted: Pose| u32::from(pose == wanted).wrapping_neg();
        Self { standing: cell & mask(Pose::Standing), across: cell & mask(Pose::Across), down: cell & mask(Pose::Down) }
    }

    #[inline(always)]
    pub(super) fn store(self, [standing, across, down]: &mut Stored) {
        self.standing.store_slice(standing);
        self.across.store_slice(across);
        self.down.store_slice(down);
    }

    #[inline(always)]
    pub(super) fn stored(self) -> Stored {
        [self.standing.to_array(), self.across.to_array(), self.down.to_array()]
    }

    /// The states on 32 columns that begin so `far` into this tile, and end in the one to its `right`.
    #[inline(always)]
    pub(super) fn astride(self, right: Self, far: u32) -> Self {
        Self {
            standing: self.standing >> far | right.standing << 1 << (31 - far),
            across: self.across >> far | right.across << 1 << (31 - far),
            down: self.down >> far | right.down << 1 << (31 - far),
        }
    }

    /// The reverse: the part of those states that is on each of the two tiles.
    #[inline(always)]
    pub(super) fn parted(self, far: u32) -> [Self; 2] {
        let Self { standing, across, down } = self;
        let rest = 31 - far;
        let right = Self { standing: standing >> 1 >> rest, across: across >> 1 >> rest, down: down >> 1 >> rest };
        [Self { standing: standing << far, across: across << far, down: down << far }, right]
    }

    /// Every state on this tile that is one roll from a state on it, or on the tile above or below.
    #[inline(always)]
    pub(super) fn rolled(self, above: Self, below: Self) -> Self {
        let Self { standing, across, down } = self;
        Self {
            standing: (across << 2 | across >> 1)
                | (above.down.slide::<{ HEIGHT - 2 }>(down) | down.slide::<1>(below.down)),
            across: (standing << 1 | standing >> 2)
                | (above.across.slide::<{ HEIGHT - 1 }>(across) | across.slide::<1>(below.across)),
            down: (down << 1 | down >> 1)
                | (above.standing.slide::<{ HEIGHT - 1 }>(standing) | standing.slide::<2>(below.standing)),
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
    pub(super) fn cells(self) -> u32x16<S> {
        self.standing | self.across | self.down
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
pub(super) fn lanes_set<S: Simd>(lanes: u32x16<S>) -> u64 {
    lanes.simd_eq(0).to_bitmask() ^ 0xffff
}
