//! Which sides of a moving box the player can walk between, for each box of a position in turn.
//!
//! In a plane, two arcs of a [`Ring`] are parted just if one group of obstacles, joined by edges or corners,
//! touches the ring both ways round between them. So it is enough to know the groups. They are the components of
//! a small graph, with a vertex for each box and for each component of wall. Lifting a box splits its group only if it
//! is an articulation point of that graph, so one depth-first search serves all the boxes, where
//! [`ArticulationPoints`](super::ArticulationPoints) would search the whole floor for each.

use std::ops::Range;

use grid_core::Direction;

use super::bitboard::BitboardView;
use super::cell::{Cell, CellMap, Numbering};
use super::floor::Floor;
use super::ring::Ring;
use crate::sides::Sides;
use crate::sokoban::memory::List;

/// The end of a list of edges, and the order of a vertex that the search has not come to.
const NONE: u32 = u32::MAX;

/// A box or a component of wall. Its subtree is the vertices with an order in `order..end`.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    first_edge: u32,
    order: u32,
    end: u32,
    /// The lowest order that its subtree touches.
    low: u32,
    parent: u32,
    /// The order of its tree's root.
    group: u32,
}

impl Vertex {
    const ALONE: Self = Self { first_edge: NONE, order: NONE, end: 0, low: 0, parent: NONE, group: 0 };
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    to: u32,
    next: u32,
}

#[derive(Debug)]
pub(crate) struct Obstacles {
    numbering: Numbering,
    rings: CellMap<Ring>,
    /// The vertex of each wall and box. The walls' come first.
    vertex_of: CellMap<u32>,
    wall_components: usize,
    boxes: Vec<Cell>,
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// The vertices on the way down from a root, each with its next edge.
    stack: Vec<(u32, u32)>,
    lifted: Option<Cell>,
    /// The subtrees that only the lifted box joined to the rest of their group.
    split: Vec<Range<u32>>,
}

impl Obstacles {
    pub(crate) fn new(numbering: Numbering, floor: BitboardView) -> Self {
        let cells = || (0..numbering.cells).map(Cell::new);
        let (mut rings, mut vertex_of) =
            (CellMap::filled(&numbering, Ring::default()), CellMap::filled(&numbering, NONE));
        let (mut wall_components, mut unspread) = (0, Vec::new());
        for cell in cells() {
            if floor.has(cell) {
                rings[cell] = Ring::round(&numbering, cell, floor);
            } else if vertex_of[cell] == NONE {
                unspread.push(cell);
                while let Some(wall) = unspread.pop() {
                    if wall.index() < numbering.cells && !floor.has(wall) && vertex_of[wall] == NONE {
                        vertex_of[wall] = wall_components;
                        unspread.extend(numbering.ring(wall));
                    }
                }
                wall_components += 1;
            }
        }
        let (boxes, vertices, edges, stack, split) = Default::default();
        Self {
            numbering,
            rings,
            vertex_of,
            wall_components: wall_components as usize,
            boxes,
            vertices,
            edges,
            stack,
            lifted: None,
            split,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.rings.bytes() + self.vertex_of.bytes() + self.vertices.bytes() + self.edges.bytes()
    }

    /// Puts the boxes on these cells.
    pub(crate) fn survey(&mut self, boxes: &mut dyn Iterator<Item = Cell>) {
        // 1. Change the boxes.
        self.put_down();
        let mut cells = std::mem::take(&mut self.boxes);
        cells.drain(..).for_each(|cell| self.toggle(cell));
        cells.extend(boxes);
        for (&cell, vertex) in cells.iter().zip(self.wall_components as u32..) {
            self.toggle(cell);
            self.vertex_of[cell] = vertex;
        }

        // 2. Join each box to the obstacles round it. The later of two boxes makes their edge.
        self.vertices.clear();
        self.vertices.resize(self.wall_components + cells.len(), Vertex::ALONE);
        self.edges.clear();
        for &cell in &cells {
            let (vertex, ring, mut last) = (self.vertex_of[cell], self.numbering.ring(cell), NONE);
            for place in self.rings[cell].obstacles() {
                let other = self.vertex_of[ring[place]];
                if other < vertex && other != last {
                    self.add_edge(vertex, other);
                    self.add_edge(other, vertex);
                    last = other;
                }
            }
        }
        self.boxes = cells;

        // 3. Search.
        let mut count = 0;
        for root in 0..self.vertices.len() {
            if self.vertices[root].order == NONE {
                count = self.search_from(root as u32, count);
            }
        }
    }

    /// Takes one box off the floor, in place of any that was off.
    pub(crate) fn lift(&mut self, cell: Cell) {
        self.put_down();
        self.toggle(cell);
        self.lifted = Some(cell);
        let vertex = self.vertex_of[cell];
        let Vertex { order, first_edge: mut edge, .. } = self.vertices[vertex as usize];
        while let Some(&Edge { to, next }) = self.edges.get(edge as usize) {
            let child = &self.vertices[to as usize];
            if child.parent == vertex && child.low >= order {
                self.split.push(child.order..child.end);
            }
            edge = next;
        }
    }

    /// How many areas a box on this cell leaves of the one that the cell is in.
    #[inline]
    pub(crate) fn parts(&self, cell: Cell) -> usize {
        let arcs = self.rings[cell].arcs().len();
        if arcs < 2 {
            return arcs;
        }
        let groups = self.groups_round(cell);
        1 + (1..arcs).filter(|&arc| groups[..arc].contains(&groups[arc])).count()
    }

    /// What a box on this cell adds to the floor's [tangle](super::Board::tangle).
    #[inline]
    pub(crate) fn tangle(&self, cell: Cell) -> i32 {
        self.rings[cell].tangle()
    }

    fn put_down(&mut self) {
        if let Some(cell) = self.lifted.take() {
            self.toggle(cell);
        }
        self.split.clear();
    }

    #[inline]
    fn toggle(&mut self, cell: Cell) {
        for (place, near) in self.numbering.ring(cell).into_iter().enumerate() {
            let opposite = (place + 4) % 8;
            self.rings[near] = self.rings[near].toggled(opposite);
        }
    }

    #[inline]
    fn add_edge(&mut self, from: u32, to: u32) {
        let next = std::mem::replace(&mut self.vertices[from as usize].first_edge, self.edges.len() as u32);
        self.edges.push(Edge { to, next });
    }

    /// Numbers one group from `group` on, and gives the next number.
    fn search_from(&mut self, root: u32, group: u32) -> u32 {
        let mut count = group;
        let mut enter = |this: &mut Self, vertex: u32, parent: u32| {
            let entered = &mut this.vertices[vertex as usize];
            *entered = Vertex { order: count, end: count + 1, low: count, parent, group, ..*entered };
            this.stack.push((vertex, entered.first_edge));
            count += 1;
        };
        enter(self, root, NONE);
        while let Some((vertex, edge)) = self.stack.last_mut() {
            let vertex = *vertex;
            if let Some(&Edge { to, next }) = self.edges.get(*edge as usize) {
                *edge = next;
                match self.vertices[to as usize].order {
                    NONE => enter(self, to, vertex),
                    order => self.vertices[vertex as usize].low = self.vertices[vertex as usize].low.min(order),
                }
            } else {
                self.stack.pop();
                let Vertex { low, end, parent, .. } = self.vertices[vertex as usize];
                if let Some(parent) = self.vertices.get_mut(parent as usize) {
                    (parent.low, parent.end) = (parent.low.min(low), end);
                }
            }
        }
        self.vertices[root as usize].end
    }

    /// The group of the obstacle that ends each arc.
    #[inline]
    fn groups_round(&self, cell: Cell) -> [u32; 4] {
        let (ring, mut groups) = (self.numbering.ring(cell), [NONE; 4]);
        for (group, arc) in groups.iter_mut().zip(self.rings[cell].arcs()) {
            let vertex = &self.vertices[self.vertex_of[ring[usize::from(arc.end)]] as usize];
            let subtree = self.split.iter().find(|subtree| subtree.contains(&vertex.order));
            *group = subtree.map_or(vertex.group, |subtree| subtree.start);
        }
        groups
    }
}

impl Floor for Obstacles {
    #[inline]
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    #[inline]
    fn open_sides(&self, cell: Cell) -> Sides {
        self.rings[cell].open_sides()
    }

    #[inline]
    fn joined(&self, cell: Cell, side: Direction) -> Sides {
        let (arcs, mut joined) = (self.rings[cell].arcs(), self.open_sides(cell));
        if arcs.len() < 2 {
            return joined;
        }
        let groups = self.groups_round(cell);
        for first in 0..arcs.len() - 1 {
            let mut between = Sides::NONE;
            for last in first + 1..arcs.len() {
                between |= arcs[last].sides;
                if groups[first] == groups[last] {
                    joined = if between.has(side) { joined & between } else { joined - between };
                }
            }
        }
        joined
    }
}
