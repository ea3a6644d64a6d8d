//! Macro moves: one box taken any distance, while the others stand still.

use grid_core::Direction;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, BoxPaths, Cell, Obstacles, Place, Position, SearchDirection};
use crate::sokoban::work::{self, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MacroMove {
    pub(super) from: Cell,
    pub(super) to: Cell,
    /// The side of the box that the player ends on.
    pub(super) side: Direction,
}

/// One box, and everywhere that it can be taken.
pub(super) struct Destinations<'a, const N: usize> {
    from: Cell,
    /// All the other boxes.
    pub(super) others: Bitboard<N>,
    /// How many areas the floor falls into with the box taken off.
    pub(super) areas_without: usize,
    paths: &'a BoxPaths<Obstacles>,
}

impl<const N: usize> Destinations<'_, N> {
    /// Nearest first.
    pub(super) fn places(&self) -> &[Place] {
        &self.paths.places()[1..]
    }

    pub(super) fn macro_move(&self, place: &Place) -> MacroMove {
        MacroMove { from: self.from, to: place.cell, side: place.side() }
    }

    /// How many areas the floor falls into with the box there.
    pub(super) fn areas_with(&self, place: &Place) -> usize {
        self.areas_without - 1 + self.paths.floor.parts(place.cell)
    }

    /// What the box adds to the floor's tangle by going there.
    pub(super) fn tangle_change(&self, place: &Place) -> i32 {
        self.paths.floor.tangle(place.cell) - self.paths.floor.tangle(self.from)
    }
}

#[derive(Debug)]
pub(super) struct MacroMoveGenerator<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    paths: BoxPaths<Obstacles>,
    pub(super) work: Work,
}

impl<'a, const N: usize> MacroMoveGenerator<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection) -> Self {
        let obstacles = Obstacles::new(analysis.board.numbering, analysis.board.floor.view());
        Self { analysis, direction, paths: BoxPaths::on(obstacles), work: 0 }
    }

    /// With room for the moves of one position, which its caller lists: at most two to a cell for each box.
    pub(super) fn bytes(&self) -> usize {
        const LISTED_MOVE: usize = 16;
        self.paths.bytes() + self.paths.floor.bytes() + 2 * LISTED_MOVE * self.analysis.board.size()
    }

    /// The root's positions: backward, one for each area that the player may end in.
    pub(super) fn roots(&self) -> Vec<Position<N>> {
        let board = &self.analysis.board;
        let root = board.root(self.direction);
        if root.player != Cell::ANYWHERE {
            return vec![root];
        }
        let players = board.areas(board.floor - root.boxes).filter_map(|area| area.first());
        players.map(|player| Position { player, ..root }).collect()
    }

    /// Shows `visit` the destinations of each of the `movers` that can move.
    pub(super) fn for_each_box(
        &mut self,
        position: &Position<N>,
        region: Bitboard<N>,
        movers: Bitboard<N>,
        visit: &mut dyn FnMut(&Destinations<N>),
    ) {
        let board = &self.analysis.board;
        let areas = 1 + board.areas(board.floor - position.boxes - region).count();
        let movable = self.analysis.live_moves(self.direction, position.boxes, region).boxes();
        self.survey(position.boxes);
        for from in (movable & movers).cells() {
            self.explore(region, from);
            let areas_without = areas + 1 - self.paths.floor.parts(from);
            visit(&Destinations { from, others: position.boxes.toggled(from), areas_without, paths: &self.paths });
        }
    }

    pub(super) fn after(&self, boxes: Bitboard<N>, MacroMove { from, to, side }: MacroMove) -> Position<N> {
        Position { boxes: boxes.toggled(from).toggled(to), player: self.analysis.board.step(to, side) }
    }

    /// The fewest box moves that make the macro move.
    pub(super) fn box_moves(
        &mut self,
        position: &Position<N>,
        MacroMove { from, to, side }: MacroMove,
    ) -> Vec<BoxMove> {
        self.survey(position.boxes);
        self.explore(self.analysis.board.region(position), from);
        let place = self.paths.places().iter().find(|place| place.cell == to && place.sides.has(side));
        self.paths.moves_to(*place.expect("the move was found this way"))
    }

    fn survey(&mut self, boxes: Bitboard<N>) {
        self.paths.floor.survey(&mut boxes.cells());
        self.work += work::survey_obstacles(N, boxes.count());
    }

    fn explore(&mut self, region: Bitboard<N>, from: Cell) {
        self.paths.floor.lift(from);
        let side = Direction::ALL.into_iter().find(|&side| region.has(self.analysis.board.step(from, side)));
        let side = side.expect("a box that can move is within reach");
        let live = self.analysis.live(self.direction);
        let places = self.paths.leading_from(self.direction, from, side, live.view()).len();
        self.work += work::macro_moves(places);
    }
}
