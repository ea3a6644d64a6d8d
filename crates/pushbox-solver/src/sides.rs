//! The four sides of a cell: sets of them, and a value for each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use grid_core::Direction;

/// A set of directions, a bit each in the order of [`Direction::ALL`]. `a - b` is those of `a` not in `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(u8);

/// The direction whose number is the two lowest bits. Unlike a table, this compiles to just a mask.
#[inline(always)]
pub(crate) const fn direction_of(bits: u32) -> Direction {
    match bits % 4 {
        0 => Direction::Up,
        1 => Direction::Down,
        2 => Direction::Left,
        _ => Direction::Right,
    }
}

impl Sides {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0b1111);

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn one(side: Direction) -> Self {
        Self(1 << side as u8)
    }

    /// The side if it is `wanted`, and otherwise none, with no branch.
    #[inline(always)]
    pub(crate) const fn one_if(side: Direction, wanted: bool) -> Self {
        Self((wanted as u8) << side as u8)
    }

    #[inline(always)]
    pub(crate) fn from_fn(member: impl Fn(Direction) -> bool) -> Self {
        let [up, down, left, right] = BySide::from_fn(|side| Self::one_if(side, member(side))).0;
        up | down | left | right
    }

    #[inline(always)]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) fn has(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Direction> {
        (!self.is_empty()).then(|| direction_of(self.0.trailing_zeros()))
    }

    /// The sides that come after `side` in order.
    #[inline(always)]
    pub(crate) fn after(self, side: Direction) -> Self {
        Self(self.0 & (0b1110 << side as u8))
    }

    /// The opposite of each.
    #[inline(always)]
    pub(crate) fn opposite(self) -> Self {
        Self((self.0 & 0b0101) << 1 | (self.0 & 0b1010) >> 1)
    }

    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let side = self.first()?;
            self.0 &= self.0 - 1;
            Some(side)
        })
    }
}

impl BitAnd for Sides {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sides {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Sides {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Sides {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A value for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BySide<T>(pub(crate) [T; 4]);

impl<T> BySide<T> {
    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(Direction) -> T) -> Self {
        Self([value(Direction::Up), value(Direction::Down), value(Direction::Left), value(Direction::Right)])
    }

    #[inline(always)]
    pub(crate) const fn filled(value: T) -> Self
    where
        T: Copy,
    {
        Self([value; 4])
    }
}

impl<T> Index<Direction> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Direction) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Direction> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Direction) -> &mut T {
        &mut self.0[side as usize]
    }
}
