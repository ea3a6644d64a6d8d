//! Macro moves: one box taken any distance, while the others stand still.

use grid_core::Direction;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxPaths, Cell, Obstacles, Place, Position, SearchDirection};
use crate::sokoban::work::{self, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroMove {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The side of the box that the player ends on.
    pub(crate) side: Direction,
}

/// One box, and everywhere that it can be taken.
pub(crate) struct Destinations<'a, const N: usize> {
    pub(crate) from: Cell,
    /// All the other boxes.
    pub(crate) others: Bitboard<N>,
    /// How many areas the floor falls into with the box taken off.
    pub(crate) areas_without: usize,
    paths: &'a BoxPaths<Obstacles>,
}

impl<const N: usize> Destinations<'_, N> {
    /// Nearest first.
    pub(crate) fn places(&self) -> &[Place] {
        &self.paths.places()[1..]
    }

    pub(crate) fn macro_move(&self, place: &Place) -> MacroMove {
        MacroMove { from: self.from, to: place.cell, side: place.side() }
    }

    /// How many areas the floor falls into with the box there.
    pub(crate) fn areas_with(&self, place: &Place) -> usize {
        self.areas_without - 1 + self.paths.floor.parts(place.cell)
    }

    /// What the box adds to the floor's tangle by going there.
    pub(crate) fn tangle_change(&self, place: &Place) -> i32 {
        self.paths.floor.tangle(place.cell) - self.paths.floor.tangle(self.from)
    }
}

#[derive(Debug)]
pub(crate) struct MacroMoveGenerator<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    paths: BoxPaths<Obstacles>,
    max_moves: usize,
    pub(crate) work: Work,
}

impl<'a, const N: usize> MacroMoveGenerator<'a, N> {
    /// Of more than about `max_moves` in a position, it leaves out the longest.
    pub(crate) fn new(analysis: &'a Analysis<N>, direction: SearchDirection, max_moves: usize) -> Self {
        let obstacles = Obstacles::new(analysis.board.numbering, analysis.board.floor.view());
        Self { analysis, direction, paths: BoxPaths::on(obstacles), max_moves, work: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.paths.bytes() + self.paths.floor.bytes()
    }

    /// The root's positions: backward, one for each area that the player may end in.
    pub(crate) fn roots(&self) -> Vec<Position<N>> {
        let board = &self.analysis.board;
        let root = board.root(self.direction);
        if root.player != Cell::ANYWHERE {
            return vec![root];
        }
        let players = board.areas(board.floor - root.boxes).filter_map(|area| area.first());
        players.map(|player| Position { player, ..root }).collect()
    }

    /// Shows `visit` the destinations of each of the `movers` that can move. The floor is in so many `areas`.
    pub(crate) fn for_each_box(
        &mut self,
        position: &Position<N>,
        region: Bitboard<N>,
        areas: usize,
        movers: Bitboard<N>,
        visit: &mut dyn FnMut(&Destinations<N>),
    ) {
        let movable = self.analysis.live_moves(self.direction, position.boxes, region).boxes();
        self.paths.floor.survey(&mut position.boxes.cells());
        self.work += work::survey_obstacles(N, position.boxes.count());
        let enough = self.max_moves / (movable & movers).count().max(1);
        for from in (movable & movers).cells() {
            self.explore(region, from, enough);
            let areas_without = areas + 1 - self.paths.floor.parts(from);
            visit(&Destinations { from, others: position.boxes.toggled(from), areas_without, paths: &self.paths });
        }
    }

    pub(crate) fn after(&self, boxes: Bitboard<N>, MacroMove { from, to, side }: MacroMove) -> Position<N> {
        Position { boxes: boxes.toggled(from).toggled(to), player: self.analysis.board.step(to, side) }
    }

    fn explore(&mut self, region: Bitboard<N>, from: Cell, enough: usize) {
        self.paths.floor.lift(from);
        let side = self.analysis.board.sides_in(from, &region).first().expect("a box that can move is within reach");
        let live = self.analysis.live(self.direction);
        let places = self.paths.leading_from(self.direction, from, side, live.view(), enough).len();
        self.work += work::macro_moves(places);
    }
}
