//! The eight cells round a cell, and what a box there does to the floor.
//!
//! Obstacles, which are walls and boxes, break the ring into *arcs*. The player can walk along an arc, so a box
//! with just one parts nothing. Bits go clockwise from the top:
//!
//! ```text
//! 7 0 1      # . .      Obstacles 7 and 3 leave two arcs: the sides up and right,
//! 6 B 2      . B .      and the sides down and left.
//! 5 4 3      . . $
//! ```

use grid_core::Direction::{self, Down, Left, Right, Up};

use super::bitboard::BitboardView;
use super::cell::{Cell, Numbering};
use crate::sides::Sides;

const CLOCKWISE: [Direction; 4] = [Up, Right, Down, Left];

/// Which of the eight cells are obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring(u8);

/// A run of free cells in a ring, with at least one side in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub(super) sides: Sides,
    /// The place in the ring of the obstacle that ends it.
    pub(super) end: u8,
}

#[derive(Clone, Copy)]
struct Shape {
    open: Sides,
    arcs: [Arc; 4],
    arc_count: u8,
    tangle: i8,
}

static SHAPES: [Shape; 256] = {
    let (mut shapes, mut bits) = ([Shape::of(0); 256], 0);
    while bits < 256 {
        shapes[bits] = Shape::of(bits as u8);
        bits += 1;
    }
    shapes
};

impl Shape {
    const fn of(obstacles: u8) -> Self {
        let no_arc = Arc { sides: Sides::NONE, end: 0 };
        let mut shape = Self { open: Sides::NONE, arcs: [no_arc; 4], arc_count: 0, tangle: 0 };
        let (first, mut sides, mut step) = (obstacles.trailing_zeros() as u8, Sides::NONE, 1);
        while step <= 8 {
            let place = (first + step) % 8;
            let is_free = obstacles >> place & 1 == 0;
            if is_free && place % 2 == 0 {
                sides = sides.union(Sides::one(CLOCKWISE[place as usize / 2]));
            }
            if (!is_free || step == 8) && sides.bits() != 0 {
                shape.arcs[shape.arc_count as usize] = Arc { sides, end: place };
                shape.arc_count += 1;
                shape.open = shape.open.union(sides);
                sides = Sides::NONE;
            }
            step += 1;
        }
        shape.tangle = if obstacles == 0 { -1 } else { shape.arc_count as i8 - 1 };
        shape
    }
}

impl Ring {
    /// The ring round a floor cell, where all but the `free` cells are obstacles.
    #[inline]
    pub(super) fn round(numbering: &Numbering, cell: Cell, free: BitboardView) -> Self {
        let three = |middle: Cell| free.three_from(numbering.step(middle, Left));
        let (above, level, below) = (three(numbering.step(cell, Up)), three(cell), three(numbering.step(cell, Down)));
        let upper = above.rotate_right(1) | (level & 0b100) | (level & 1) << 6;
        Self(!(upper | (below & 0b100) << 1 | (below & 0b010) << 3 | (below & 1) << 5))
    }

    /// With the obstacle at this place put in or taken out.
    #[inline]
    pub(super) fn toggled(self, place: usize) -> Self {
        Self(self.0 ^ 1 << place)
    }

    /// The places of the obstacles.
    #[inline]
    pub(super) fn obstacles(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(place)
        })
    }

    #[inline]
    pub(super) fn open_sides(self) -> Sides {
        SHAPES[usize::from(self.0)].open
    }

    /// Clockwise.
    #[inline]
    pub(super) fn arcs(self) -> &'static [Arc] {
        let shape = &SHAPES[usize::from(self.0)];
        &shape.arcs[..shape.arc_count.into()]
    }

    /// What a box in the middle adds to the floor's [tangle](super::Board::tangle).
    #[inline]
    pub(super) fn tangle(self) -> i32 {
        SHAPES[usize::from(self.0)].tangle.into()
    }
}

impl Numbering {
    /// The cells round a floor cell, in the order of a [`Ring`].
    #[inline]
    pub(super) fn ring(&self, cell: Cell) -> [Cell; 8] {
        let (up, down) = (self.step(cell, Up), self.step(cell, Down));
        let (right, left) = (|cell: Cell| self.step(cell, Right), |cell: Cell| self.step(cell, Left));
        [up, right(up), right(cell), right(down), down, left(down), left(cell), left(up)]
    }
}
