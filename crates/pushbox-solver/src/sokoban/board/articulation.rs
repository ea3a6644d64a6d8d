//! Which sides of one box the player can walk between, wherever that box is put.
//!
//! A box parts the floor only where it stands on an articulation point, and one depth-first search finds
//! them all (Hopcroft and Tarjan). After it, taking a box about never needs a walk. Here cells show their
//! order in the search:
//!
//! ```text
//! 0 3 # 6 7      No cell from 5 on touches one before 4, so 4 cuts that subtree off, and a box on 4
//! 1 2 4 5 8      parts its left from its right. Cell 3 touches 0, so a box on 1 parts nothing.
//! ```

use grid_core::Direction;

use super::bitboard::{Bitboard, BitboardView};
use super::cell::{Cell, CellMap, Numbering};
use super::floor::Floor;
use crate::sides::{BySide, Sides};

/// A cell in the depth-first tree. Its subtree is the cells with an order in `order..end`.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    order: u16,
    end: u16,
    /// The lowest order that its subtree touches.
    low: u16,
    root: Cell,
    /// The side that its parent is on.
    back: Direction,
    /// The sides that are floor.
    open: Sides,
    /// The sides with a subtree that this cell cuts off.
    cuts: Sides,
    /// For each side, the sides that can be walked to from it.
    joined: BySide<Sides>,
}

impl Vertex {
    const UNSURVEYED: Self = Self {
        order: 0,
        end: 0,
        low: 0,
        root: Cell::ANYWHERE,
        back: Direction::Up,
        open: Sides::NONE,
        cuts: Sides::NONE,
        joined: BySide::filled(Sides::NONE),
    };
}

#[derive(Clone, Debug)]
pub(crate) struct ArticulationPoints {
    numbering: Numbering,
    vertices: CellMap<Vertex>,
    surveyed: CellMap<bool>,
    /// How many cells the last survey covered.
    count: u16,
    /// The cells on the way down from the root, each with the sides still to try.
    stack: Vec<(Cell, Sides)>,
}

impl ArticulationPoints {
    pub(crate) fn new(numbering: Numbering) -> Self {
        let vertices = CellMap::filled(&numbering, Vertex::UNSURVEYED);
        Self { numbering, vertices, surveyed: CellMap::filled(&numbering, false), count: 0, stack: Vec::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.vertices.bytes() + self.surveyed.bytes()
    }

    /// Surveys the parts of `open` that hold any of the `roots`.
    pub(crate) fn survey<const N: usize>(&mut self, open: Bitboard<N>, roots: Bitboard<N>) {
        self.count = 0;
        self.surveyed.fill(false);
        roots.cells().for_each(|root| self.search_from(open.view(), root));
    }

    fn search_from(&mut self, floor: BitboardView, root: Cell) {
        if self.is_surveyed(root) {
            return;
        }
        self.enter(floor, root, root, Direction::Up);
        while let Some((cell, untried)) = self.stack.last_mut() {
            let cell = *cell;
            match untried.iter().find(|&side| !self.surveyed[self.numbering.step(cell, side)]) {
                Some(side) => {
                    *untried = untried.after(side);
                    self.enter(floor, self.numbering.step(cell, side), root, side.opposite());
                }
                None => self.leave(cell),
            }
        }
    }

    #[inline]
    fn enter(&mut self, floor: BitboardView, cell: Cell, root: Cell, back: Direction) {
        let order = self.count;
        let (mut open, mut low) = (Sides::NONE, order);
        for side in Direction::ALL {
            let next = self.numbering.step(cell, side);
            open |= Sides::one_if(side, floor.has(next));
            low = low.min(if self.is_surveyed(next) { self.vertices[next].order } else { low });
        }
        let joined = BySide::filled(open);
        self.vertices[cell] = Vertex { order, end: 0, low, root, back, open, cuts: Sides::NONE, joined };
        self.surveyed[cell] = true;
        self.stack.push((cell, open));
        self.count += 1;
    }

    #[inline]
    fn leave(&mut self, cell: Cell) {
        self.stack.pop();
        self.vertices[cell].end = self.count;
        let Vertex { low, back, open, cuts, .. } = self.vertices[cell];
        if !cuts.is_empty() {
            let mut joined = BySide::filled(Sides::NONE);
            let mut rest = open;
            for cut in cuts.iter() {
                let subtree = self.numbering.step(cell, cut);
                let group = open & Sides::from_fn(|side| self.is_under(subtree, self.numbering.step(cell, side)));
                group.iter().for_each(|side| joined[side] = group);
                rest = rest - group;
            }
            rest.iter().for_each(|side| joined[side] = rest);
            self.vertices[cell].joined = joined;
        }
        if let Some(&(parent, _)) = self.stack.last() {
            let parent = &mut self.vertices[parent];
            parent.cuts |= Sides::one_if(back.opposite(), low >= parent.order);
            parent.low = parent.low.min(low);
        }
    }

    #[inline]
    fn is_under(&self, ancestor: Cell, cell: Cell) -> bool {
        (self.vertices[ancestor].order..self.vertices[ancestor].end).contains(&self.vertices[cell].order)
    }

    #[inline]
    pub(crate) fn is_surveyed(&self, cell: Cell) -> bool {
        self.surveyed[cell]
    }

    /// A side of a box on `cell` that a player on another surveyed cell can walk to.
    #[inline]
    pub(crate) fn side_toward(&self, cell: Cell, player: Cell) -> Option<Direction> {
        let vertex = &self.vertices[cell];
        if !self.is_surveyed(cell) || vertex.root != self.vertices[player].root {
            return None;
        }
        let cut = vertex.cuts.iter().find(|&cut| self.is_under(self.numbering.step(cell, cut), player));
        Some(cut.unwrap_or(vertex.back))
    }

    /// The groups of sides that a box on a surveyed cell parts from each other.
    #[inline]
    pub(crate) fn groups(&self, cell: Cell) -> impl Iterator<Item = Sides> + use<> {
        let Vertex { open, joined, .. } = self.vertices[cell];
        open.iter().filter(move |&side| joined[side].first() == Some(side)).map(move |side| joined[side])
    }
}

/// For the cells that were surveyed.
impl Floor for ArticulationPoints {
    #[inline]
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    #[inline]
    fn open_sides(&self, cell: Cell) -> Sides {
        self.vertices[cell].open
    }

    #[inline]
    fn joined(&self, cell: Cell, side: Direction) -> Sides {
        self.vertices[cell].joined[side]
    }
}
