//! Macro moves: one box taken any distance, while the others stand still.

use grid_core::Direction;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, BoxPaths, Cell, Place, Position, SearchDirection};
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
    paths: &'a BoxPaths,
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
        self.areas_without - 1 + self.paths.floor.groups(place.cell).count()
    }

    /// How many cells the player can walk to with the box there.
    pub(super) fn room(&self, place: &Place) -> usize {
        self.paths.floor.room(place.cell, place.sides).into()
    }
}

#[derive(Debug)]
pub(super) struct MacroMoveGenerator<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    direction: SearchDirection,
    paths: BoxPaths,
    pub(super) work: Work,
}

impl<'a, const N: usize> MacroMoveGenerator<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, direction: SearchDirection) -> Self {
        Self { analysis, direction, paths: BoxPaths::new(analysis.board.numbering), work: 0 }
    }

    /// With room for the moves of one position, which its caller lists: at most two to a cell for each box.
    pub(super) fn bytes(&self) -> usize {
        const LISTED_MOVE: usize = 16;
        self.paths.bytes() + 2 * LISTED_MOVE * self.analysis.board.size()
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
        let areas = board.areas(board.floor - position.boxes).count();
        let movable = self.analysis.live_moves(self.direction, position.boxes, region).boxes();
        for from in (movable & movers).cells() {
            self.explore(position, from);
            let areas_without = areas + 1 - self.paths.floor.groups(from).count();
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
        self.explore(position, from);
        let place = self.paths.places().iter().find(|place| place.cell == to && place.sides.has(side));
        self.paths.moves_to(*place.expect("the move was found this way"))
    }

    fn explore(&mut self, position: &Position<N>, from: Cell) {
        let open = self.analysis.board.floor - position.boxes.toggled(from);
        self.paths.floor.survey(open, Bitboard::one(position.player));
        let side = self.paths.floor.side_toward(from, position.player).expect("a box that can move is within reach");
        let live = self.analysis.live(self.direction);
        let places = self.paths.leading_from(self.direction, from, side, live.view()).len();
        self.work += work::macro_moves(N, self.paths.floor.count(), places);
    }
}
