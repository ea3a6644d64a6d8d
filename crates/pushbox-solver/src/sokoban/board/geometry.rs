//! The floor of a level, and where the player can walk on it.

use grid_core::{BitGrid, Direction};

use super::bitboard::Bitboard;
use super::cell::{Cell, Numbering};
use super::ring::Ring;
use crate::maze::Maze;
use crate::rules::State;
use crate::sides::Sides;
use crate::sokoban::level::Level;

/// The boxes and the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize> {
    pub(crate) boxes: Bitboard<N>,
    pub(crate) player: Cell,
}

impl<const N: usize> Position<N> {
    /// The pieces of `state` that are in `interior`, as its player is.
    pub(crate) fn of(state: &State, interior: &BitGrid, numbering: &Numbering) -> Self {
        let boxes = numbering.cells_within(&mut state.boxes(), interior).collect();
        Self { boxes, player: numbering.cell(state.player) }
    }
}

/// The part of a level that the player is in, on bitboards of `N` words.
#[derive(Clone, Debug)]
pub(crate) struct Board<const N: usize> {
    pub(crate) numbering: Numbering,
    pub(crate) floor: Bitboard<N>,
    pub(crate) goals: Bitboard<N>,
    pub(crate) start: Position<N>,
}

impl<const N: usize> Board<N> {
    /// The part of a level that is in `interior`, starting from `state`.
    pub(crate) fn new(level: &Level, state: &State, interior: &BitGrid, numbering: Numbering) -> Self {
        let floor = numbering.cells_within(&mut interior.iter(), interior).collect();
        let goals = numbering.cells_within(&mut level.goals(), interior).collect();
        Self { numbering, floor, goals, start: Position::of(state, interior, &numbering) }
    }

    /// The same puzzle for the one-box solver, if it has just one box.
    pub(crate) fn as_maze(&self, level: &Level) -> Option<Maze> {
        let only = |cells: Bitboard<N>| cells.first().filter(|_| cells.count() == 1);
        let box_at = self.numbering.pos(only(self.start.boxes)?);
        let target = self.numbering.pos(only(self.goals)?);
        let mut floor = BitGrid::new(level.rows(), level.cols());
        self.floor.cells().for_each(|cell| floor.set(self.numbering.pos(cell), true));
        Maze::new(floor, self.numbering.pos(self.start.player), box_at, target).ok()
    }

    /// The boxes times the floor cells.
    pub(crate) fn size(&self) -> usize {
        self.goals.count() * self.floor.count()
    }

    #[inline(always)]
    pub(crate) fn step(&self, cell: Cell, toward: Direction) -> Cell {
        self.numbering.step(cell, toward)
    }

    /// Every cell moved one step.
    #[inline(always)]
    pub(crate) fn shifted(&self, cells: Bitboard<N>, toward: Direction) -> Bitboard<N> {
        match toward {
            Direction::Up => cells.lowered(self.numbering.stride),
            Direction::Down => cells.raised(self.numbering.stride),
            Direction::Left => cells.lowered(1),
            Direction::Right => cells.raised(1),
        }
    }

    /// The cells whose neighbour on `side` is one of these.
    #[inline(always)]
    pub(crate) fn having_on(&self, side: Direction, cells: Bitboard<N>) -> Bitboard<N> {
        self.shifted(cells, side.opposite())
    }

    /// The cells beside any of these.
    #[inline(always)]
    pub(crate) fn beside(&self, cells: Bitboard<N>) -> Bitboard<N> {
        let upright = self.shifted(cells, Direction::Up) | self.shifted(cells, Direction::Down);
        upright | self.shifted(cells, Direction::Left) | self.shifted(cells, Direction::Right)
    }

    /// The floor within so many `steps` of these cells, with no boxes in the way.
    pub(crate) fn near(&self, cells: Bitboard<N>, steps: usize) -> Bitboard<N> {
        (0..steps).fold(cells, |near, _| near | (self.beside(near) & self.floor))
    }

    /// The sides of a cell that are among `cells`.
    #[inline]
    pub(crate) fn sides_in(&self, cell: Cell, cells: &Bitboard<N>) -> Sides {
        Sides::from_fn(|side| cells.has(self.step(cell, side)))
    }

    /// The cells of `open` that are joined to `from`.
    #[inline]
    pub(crate) fn flood(&self, from: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        from.flooded(&open, self.numbering.stride)
    }

    /// The cells that the player can walk to.
    #[inline]
    pub(crate) fn region(&self, position: &Position<N>) -> Bitboard<N> {
        let free = self.floor - position.boxes;
        if position.player == Cell::ANYWHERE { free } else { self.flood(Bitboard::one(position.player), free) }
    }

    /// The separate areas that `open` falls into.
    pub(crate) fn areas(&self, mut open: Bitboard<N>) -> impl Iterator<Item = Bitboard<N>> {
        std::iter::from_fn(move || {
            let area = self.flood(Bitboard::one(open.first()?), open);
            open = open - area;
            Some(area)
        })
    }

    /// The areas that the `free` cells fall into, less the islands that the player can walk round. A box adds to
    /// it by blocking a way, even where there is another, and lowers it by standing clear.
    ///
    /// It is their Euler characteristic, so it takes no flood: cells, less pairs side by side, plus squares of four.
    #[inline]
    pub(crate) fn tangle(&self, free: Bitboard<N>) -> i32 {
        let across = free & self.shifted(free, Direction::Left);
        let upright = free & self.shifted(free, Direction::Up);
        let squares = across & self.shifted(across, Direction::Up);
        (free.count() + squares.count()) as i32 - (across.count() + upright.count()) as i32
    }

    /// What the tangle changes by when one of the `boxes` goes from one cell to another.
    #[inline]
    pub(crate) fn tangle_change(&self, boxes: Bitboard<N>, from: Cell, to: Cell) -> i32 {
        let free = (self.floor - boxes).toggled(from);
        let tangle = |cell: Cell| Ring::round(&self.numbering, cell, free.view()).tangle();
        tangle(to) - tangle(from)
    }

    /// The cells at each walking distance from the player, nearest first.
    #[inline]
    pub(crate) fn bfs_layers(&self, position: &Position<N>) -> BfsLayers<'_, N> {
        let open = self.floor - position.boxes;
        let layer = if position.player == Cell::ANYWHERE { open } else { Bitboard::one(position.player) };
        BfsLayers { board: self, open, layer }
    }
}

/// See [`Board::bfs_layers`].
pub(crate) struct BfsLayers<'a, const N: usize> {
    board: &'a Board<N>,
    open: Bitboard<N>,
    layer: Bitboard<N>,
}

impl<const N: usize> Iterator for BfsLayers<'_, N> {
    type Item = Bitboard<N>;

    #[inline]
    fn next(&mut self) -> Option<Bitboard<N>> {
        let layer = self.layer;
        if layer.is_empty() {
            return None;
        }
        self.open = self.open - layer;
        self.layer = self.board.beside(layer) & self.open;
        Some(layer)
    }
}
