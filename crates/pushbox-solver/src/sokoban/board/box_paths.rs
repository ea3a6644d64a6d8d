//! Where one box can be taken while all else stands still: a breadth-first search over its cell and the
//! player's side of it.

use grid_core::Direction;

use super::articulation::ArticulationPoints;
use super::bitboard::{Bitboard, BitboardView};
use super::cell::{Cell, CellMap, Numbering};
use super::floor::Floor;
use super::moves::{BoxMove, SearchDirection};
use crate::sides::Sides;
use crate::sokoban::memory::List;

/// A box on a cell, with the player on any of some sides of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) cell: Cell,
    pub(crate) sides: Sides,
    /// The fewest moves of the box that lead here.
    pub(crate) distance: u16,
    /// The last of them, and the index of the place before it.
    toward: Direction,
    parent: u16,
}

impl Place {
    /// One of the player's sides.
    #[inline]
    pub(crate) fn side(&self) -> Direction {
        self.sides.first().unwrap_or(Direction::Up)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BoxPaths<F = ArticulationPoints> {
    /// Survey it before a search.
    pub(crate) floor: F,
    /// The sides of each cell that `places` has.
    seen: CellMap<Sides>,
    places: Vec<Place>,
}

impl BoxPaths {
    /// With all of `open` surveyed.
    pub(crate) fn over<const N: usize>(numbering: Numbering, open: Bitboard<N>) -> Self {
        let mut paths = Self::on(ArticulationPoints::new(numbering));
        paths.floor.survey(open, open);
        paths
    }

    /// Every place from which a box can be taken to one of the `targets`, nearest first.
    pub(crate) fn leading_to<const N: usize>(&mut self, direction: SearchDirection, targets: Bitboard<N>) -> &[Place] {
        self.places.clear();
        for cell in targets.cells() {
            if self.floor.is_surveyed(cell) {
                self.floor.groups(cell).for_each(|sides| self.begin(cell, sides));
            }
        }
        self.spread_anywhere(direction.reversed())
    }

    /// Every place that any one of the `boxes` can be pushed to, with the others taken away; nearest first.
    pub(crate) fn pushed_from(&mut self, boxes: impl Iterator<Item = Cell>, player: Cell) -> &[Place] {
        self.places.clear();
        for cell in boxes {
            if let Some(side) = self.floor.side_toward(cell, player) {
                self.begin(cell, self.floor.joined(cell, side));
            }
        }
        self.spread_anywhere(SearchDirection::Forward)
    }

    /// It is apart from its caller so that it is compiled once, and not for each width of bitboard.
    fn spread_anywhere(&mut self, direction: SearchDirection) -> &[Place] {
        self.spread(direction, usize::MAX, |_| true)
    }
}

impl<F: Floor> BoxPaths<F> {
    pub(crate) fn on(floor: F) -> Self {
        Self { seen: CellMap::filled(floor.numbering(), Sides::NONE), floor, places: Vec::new() }
    }

    /// The places that the box on `cell` can be taken to by way of `allowed` cells, starting with its own. It stops
    /// soon after it has `enough`, but always has those that are one move away.
    pub(crate) fn leading_from(
        &mut self,
        direction: SearchDirection,
        cell: Cell,
        side: Direction,
        allowed: BitboardView,
        enough: usize,
    ) -> &[Place] {
        self.places.clear();
        self.begin(cell, self.floor.joined(cell, side));
        self.spread(direction, enough.max(2), |cell| allowed.has(cell))
    }

    /// Without the floor's.
    pub(crate) fn bytes(&self) -> usize {
        self.seen.bytes() + self.places.bytes()
    }

    /// The result of the last search.
    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }

    /// The moves that lead to one of those places.
    pub(crate) fn moves_to(&self, mut place: Place) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        while place.distance > 0 {
            let parent = self.places[usize::from(place.parent)];
            moves.push(BoxMove { from: parent.cell, toward: place.toward });
            place = parent;
        }
        moves.reverse();
        moves
    }

    fn begin(&mut self, cell: Cell, sides: Sides) {
        self.seen[cell] |= sides;
        self.places.push(Place { cell, sides, distance: 0, toward: Direction::Up, parent: 0 });
    }

    #[inline]
    fn spread(&mut self, direction: SearchDirection, enough: usize, is_allowed: impl Fn(Cell) -> bool) -> &[Place] {
        let mut parent = 0;
        while let Some(&from) = self.places.get(usize::from(parent))
            && self.places.len() < enough
        {
            let exits = self.floor.open_sides(from.cell);
            for side in from.sides.iter() {
                let toward = direction.box_direction(side);
                let cell = self.floor.numbering().step(from.cell, toward);
                let new_sides = self.floor.open_sides(cell) - self.seen[cell];
                if exits.has(toward) & new_sides.has(side) && is_allowed(cell) {
                    let sides = self.floor.joined(cell, side);
                    self.seen[cell] |= sides;
                    self.places.push(Place { cell, sides, distance: from.distance + 1, toward, parent });
                }
            }
            parent += 1;
        }
        self.places.iter().for_each(|place| self.seen[place.cell] = Sides::NONE);
        &self.places
    }
}
