//! Pushes and pulls: which can be made, and what they lead to.

use std::ops::{Index, IndexMut};

use grid_core::Direction;

use super::bitboard::Bitboard;
use super::cell::{Cell, Numbering};
use super::geometry::{Board, Position};
use super::ring::Ring;
use crate::sides::{BySide, direction_of};

/// Which end of a route a search grows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchDirection {
    /// By pushes, from the start to the goals.
    Forward,
    /// By pulls, from the goals to the start.
    Backward,
}

impl SearchDirection {
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// The side of a box that the player is on, both before and after moving it `toward`.
    #[inline]
    pub(crate) fn player_side(self, toward: Direction) -> Direction {
        if self == Self::Forward { toward.opposite() } else { toward }
    }

    /// Where a player on `side` of a box moves it.
    #[inline]
    pub(crate) fn box_direction(self, side: Direction) -> Direction {
        self.player_side(side)
    }
}

/// A value for each [`SearchDirection`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BothWays<T>([T; 2]);

impl<T> BothWays<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(SearchDirection) -> T) -> Self {
        Self([value(SearchDirection::Forward), value(SearchDirection::Backward)])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    /// The value for this direction, and the one for the other.
    #[inline]
    pub(crate) fn split(&mut self, direction: SearchDirection) -> (&mut T, &mut T) {
        let [forward, backward] = &mut self.0;
        if direction == SearchDirection::Forward { (forward, backward) } else { (backward, forward) }
    }
}

impl<T> Index<SearchDirection> for BothWays<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, direction: SearchDirection) -> &T {
        &self.0[direction as usize]
    }
}

impl<T> IndexMut<SearchDirection> for BothWays<T> {
    #[inline(always)]
    fn index_mut(&mut self, direction: SearchDirection) -> &mut T {
        &mut self.0[direction as usize]
    }
}

/// A box going one cell, by a push or a pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxMove {
    pub(crate) from: Cell,
    pub(crate) toward: Direction,
}

impl Numbering {
    /// Where the box ends up.
    #[inline(always)]
    pub(crate) fn destination(&self, BoxMove { from, toward }: BoxMove) -> Cell {
        self.step(from, toward)
    }

    /// The pull that takes a push back, or the push that takes a pull back.
    pub(crate) fn reverse(&self, made: BoxMove) -> BoxMove {
        BoxMove { from: self.destination(made), toward: made.toward.opposite() }
    }

    /// The moves that take all of these back: pulls for pushes, and pushes for pulls.
    pub(crate) fn undo(&self, moves: &[BoxMove]) -> Vec<BoxMove> {
        moves.iter().rev().map(|&made| self.reverse(made)).collect()
    }
}

/// Some box moves: for each direction, the boxes that go that way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveSet<const N: usize>(pub(crate) BySide<Bitboard<N>>);

impl<const N: usize> MoveSet<N> {
    pub(crate) const EMPTY: Self = Self(BySide::filled(Bitboard::EMPTY));

    /// The boxes that have a move.
    #[inline]
    pub(crate) fn boxes(&self) -> Bitboard<N> {
        let [up, down, left, right] = self.0.0;
        up | down | left | right
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.boxes().is_empty()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.0.iter().map(Bitboard::count).sum()
    }

    #[inline]
    pub(crate) fn also_in(&self, other: &Self) -> Self {
        Self(BySide::from_fn(|toward| self.0[toward] & other.0[toward]))
    }

    /// Gives `visit` each move, in the order of their directions.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(BoxMove)) {
        Bitboard::visit_each(
            self.0.0,
            #[inline(always)]
            |side, from| visit(BoxMove { from, toward: direction_of(side as u32) }),
        );
    }

    /// The moves that go one way.
    pub(crate) fn toward(&self, toward: Direction) -> impl Iterator<Item = BoxMove> + use<N> {
        self.0[toward].cells().map(move |from| BoxMove { from, toward })
    }
}

impl<const N: usize> Board<N> {
    /// Where the player must be to make a push.
    #[inline]
    pub(crate) fn stand(&self, push: BoxMove) -> Cell {
        self.step(push.from, push.toward.opposite())
    }

    /// The player's region in the position that a move has `made`, given the region `before` it. Unless the box may have cut
    /// that in two, the flood has next to nothing to do.
    #[inline]
    pub(crate) fn region_after(&self, before: Bitboard<N>, position: &Position<N>, made: BoxMove) -> Bitboard<N> {
        let (free, to) = (self.floor - position.boxes, self.numbering.destination(made));
        let is_whole = !before.has(to) || Ring::round(&self.numbering, to, free.view()).tangle() <= 0;
        self.flood(if is_whole { (before & free).toggled(made.from) } else { Bitboard::one(position.player) }, free)
    }

    /// Where a search begins.
    pub(crate) fn root(&self, direction: SearchDirection) -> Position<N> {
        match direction {
            SearchDirection::Forward => self.start,
            SearchDirection::Backward => Position { boxes: self.goals, player: Cell::ANYWHERE },
        }
    }

    /// Where a search must take the boxes.
    #[inline]
    pub(crate) fn targets(&self, direction: SearchDirection) -> Bitboard<N> {
        match direction {
            SearchDirection::Forward => self.goals,
            SearchDirection::Backward => self.start.boxes,
        }
    }

    /// The moves onto `allowed` cells, for a player who can walk all over `region`.
    pub(crate) fn legal_moves(
        &self,
        direction: SearchDirection,
        boxes: Bitboard<N>,
        region: Bitboard<N>,
        allowed: Bitboard<N>,
    ) -> MoveSet<N> {
        self.moves(direction, boxes, region, region, allowed - boxes)
    }

    /// The moves that the player can make from one of these `cells` without walking.
    #[inline(always)]
    pub(crate) fn moves_from(&self, direction: SearchDirection, boxes: Bitboard<N>, cells: Bitboard<N>) -> MoveSet<N> {
        let free = self.floor - boxes;
        self.moves(direction, boxes, cells, free, free)
    }

    /// The moves that take a box onto `landing`, with the player on one of the `stands`. In a pull, the player backs into `room`.
    #[inline(always)]
    fn moves(
        &self,
        direction: SearchDirection,
        boxes: Bitboard<N>,
        stands: Bitboard<N>,
        room: Bitboard<N>,
        landing: Bitboard<N>,
    ) -> MoveSet<N> {
        let mut moves = MoveSet::EMPTY;
        for toward in Direction::ALL {
            let able = match direction {
                SearchDirection::Forward => self.having_on(toward.opposite(), stands) & self.having_on(toward, landing),
                SearchDirection::Backward => self.having_on(toward, landing & stands & self.having_on(toward, room)),
            };
            moves.0[toward] = boxes & able;
        }
        moves
    }

    #[inline]
    pub(crate) fn after(&self, direction: SearchDirection, boxes: Bitboard<N>, made: BoxMove) -> Position<N> {
        let to = self.numbering.destination(made);
        let player = if direction == SearchDirection::Forward { made.from } else { self.step(to, made.toward) };
        Position { boxes: boxes.toggled(made.from).toggled(to), player }
    }
}
