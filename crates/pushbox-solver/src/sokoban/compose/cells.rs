//! Sets of cells in a square small enough for one integer.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use grid_core::{Direction, Pos};

/// The cell in row `r` and column `c` is bit `r * SIDE + c`.
pub(super) trait Cells:
    Copy
    + Eq
    + Hash
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const SIDE: u32;
    const EMPTY: Self;
    const FIRST: Self;
    const FIRST_COLUMN: Self;

    fn count(self) -> u32;

    /// The first of the cells alone, or none.
    fn first(self) -> Self;

    /// The number of the first cell.
    fn number(self) -> u32;

    /// Bits of which the highest depend on all the cells.
    fn digest(self) -> u64;

    fn at(at: Pos) -> Self {
        Self::FIRST << (at.row as u32 * Self::SIDE + at.col as u32)
    }

    /// The place of the first cell.
    fn pos(self) -> Pos {
        Pos::new((self.number() / Self::SIDE) as i32, (self.number() % Self::SIDE) as i32)
    }

    fn of(cells: impl Iterator<Item = Pos>) -> Self {
        cells.fold(Self::EMPTY, |set, at| set | Self::at(at))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }

    /// Each cell alone.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = Some(self.first()).filter(|&cell| cell != Self::EMPTY)?;
            self = self ^ cell;
            Some(cell)
        })
    }

    /// The cells one step on. Those that go past the last row may still be there.
    #[inline(always)]
    fn stepped(self, toward: Direction) -> Self {
        match toward {
            Direction::Up => self >> Self::SIDE,
            Direction::Down => self << Self::SIDE,
            Direction::Left => (self & !Self::FIRST_COLUMN) >> 1,
            Direction::Right => (self << 1) & !Self::FIRST_COLUMN,
        }
    }

    /// The cells and their neighbours.
    #[inline(always)]
    fn grown(self) -> Self {
        Direction::ALL.into_iter().fold(self, |grown, toward| grown | self.stepped(toward))
    }

    /// The `open` cells that can be walked to from these.
    #[inline(always)]
    fn flooded(mut self, open: Self) -> Self {
        loop {
            let next = (self.grown() & open).grown() & open;
            if next == self {
                return self;
            }
            self = next;
        }
    }
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

macro_rules! cells {
    ($integer:ty, $side:literal) => {
        impl Cells for $integer {
            const SIDE: u32 = $side;
            const EMPTY: Self = 0;
            const FIRST: Self = 1;
            const FIRST_COLUMN: Self = (Self::MAX >> (Self::BITS - $side * $side)) / ((1 << $side) - 1);

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn number(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn digest(self) -> u64 {
                let folded = (self as u64).wrapping_mul(GOLDEN_RATIO) ^ (self >> 32 >> 32) as u64;
                (folded ^ folded >> 32).wrapping_mul(GOLDEN_RATIO)
            }
        }
    };
}

cells!(u64, 8);
cells!(u128, 11);
