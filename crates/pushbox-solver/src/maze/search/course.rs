//! What the search for the fewest moves needs from a search for the fewest pushes.

use grid_core::{Direction, Pos};

use crate::route::Step;
use crate::sides::{BySide, Sides, direction_of};

/// A cell, by a number that each [`Course`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(pub(super) usize);

/// A number of steps that push nothing.
pub(super) type Walking = u64;

/// The walking after a push that is of no use. It can still be added to.
pub(super) const NEVER: Walking = Walking::MAX / 16;

/// A push, and all the walking that it leads to. The least is the one that the judges want. It is one integer, with the push in
/// its two lowest bits, so that the least is found with no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(u64);

impl Choice {
    pub(super) const NONE: Self = Self::new(NEVER, Direction::Up);

    #[inline(always)]
    pub(super) const fn new(walking: Walking, push: Direction) -> Self {
        Self(walking * 4 + push as u64)
    }

    #[inline(always)]
    pub(super) fn walking(self) -> Walking {
        self.0 / 4
    }

    #[inline(always)]
    pub(super) fn push(self) -> Direction {
        direction_of(self.0 as u32)
    }
}

/// A maze, with the ways that its box may take.
pub(super) trait Course {
    /// Every cell's number is less.
    fn cells(&self) -> usize;

    fn cell(&self, at: Pos) -> Cell;

    fn step(&self, cell: Cell, toward: Direction) -> Cell;

    fn is_floor(&self, cell: Cell) -> bool;

    /// The sides that the player may be on, when the last of so many `pushes` on a best route brings the box to `cell`.
    fn arrivals(&self, cell: Cell, pushes: u32) -> Sides;

    /// At least those sides of a box on `cell` that a player on `side` can reach.
    fn joined(&mut self, _cell: Cell, _side: Direction) -> Sides {
        Sides::ALL
    }

    /// The best push for a player on `from`, if it beats `best`. `after` is the walking that follows each
    /// push. With `steps`, the walk to the best push is appended, the first in `n s w e` order.
    fn choose(
        &mut self,
        from: Cell,
        box_at: Cell,
        after: BySide<Walking>,
        best: Choice,
        steps: Option<&mut Vec<Step>>,
    ) -> Choice;

    /// The push from the nearest side of the box and the walk to there, if that has been searched already.
    fn take_approach(&mut self) -> Option<(Direction, Vec<Step>)> {
        None
    }

    fn best_push(&self, cell: Cell, side: Direction) -> Direction;

    /// It may be set just once.
    fn set_best_push(&mut self, cell: Cell, side: Direction, push: Direction);
}
