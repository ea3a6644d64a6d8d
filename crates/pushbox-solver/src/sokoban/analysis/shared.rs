//! A board with its tables.

use std::sync::{Arc, OnceLock};

use super::dead_cells::{Outlets, basin};
use super::distances::{Columns, DistanceTable};
use super::sinks::Sinks;
use super::terrain::Terrain;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, BothWays, MoveSet, Position};
use crate::sokoban::config::Config;

/// All that a search knows of its level.
///
/// The dearer tables are built when first asked for, as an easy level never needs them. Each search that
/// asks counts the work as its own, so that its turns do not depend on which asked first.
#[derive(Debug)]
pub(crate) struct Analysis<const N: usize> {
    pub(crate) board: Board<N>,
    pub(crate) config: Config,
    live: BothWays<Bitboard<N>>,
    /// For pushes.
    pub(crate) outlets: Outlets<N>,
    distances: BothWays<Arc<OnceLock<Arc<DistanceTable>>>>,
    terrain: Arc<OnceLock<Terrain<N>>>,
    sinks: OnceLock<Sinks<N>>,
}

impl<const N: usize> Analysis<N> {
    pub(crate) fn new(board: Board<N>, config: Config) -> Self {
        let live = BothWays::from_fn(|direction| basin(&board, direction, board.floor, board.targets(direction)));
        let outlets = Outlets::new(&board, live[Forward]);
        Self {
            board,
            config,
            live,
            outlets,
            distances: BothWays::default(),
            terrain: Arc::default(),
            sinks: OnceLock::new(),
        }
    }

    /// The same level from another start. It shares the forward tables, built or still to be.
    pub(crate) fn restarted(&self, start: Position<N>) -> Self {
        let board = Board { start, ..self.board.clone() };
        let (mut live, mut distances) = (self.live, self.distances.clone());
        if start.boxes != self.board.start.boxes {
            live[Backward] = basin(&board, Backward, board.floor, start.boxes);
            distances[Backward] = Arc::default();
        }
        Self {
            board,
            outlets: self.outlets,
            config: self.config.clone(),
            live,
            distances,
            terrain: Arc::clone(&self.terrain),
            sinks: OnceLock::new(),
        }
    }

    /// The cells that are not dead: those from which a lone box can still get to a target.
    #[inline]
    pub(crate) fn live(&self, direction: SearchDirection) -> Bitboard<N> {
        self.live[direction]
    }

    /// The moves onto live cells, for a player who can walk all over `region`.
    #[inline]
    pub(crate) fn live_moves(&self, direction: SearchDirection, boxes: Bitboard<N>, region: Bitboard<N>) -> MoveSet<N> {
        self.board.legal_moves(direction, boxes, region, self.live(direction))
    }

    /// What this level's tables of distances tell apart.
    pub(crate) fn columns(&self) -> Columns {
        let has_few_boxes = self.board.goals.count() <= self.config.max_matched_boxes;
        if has_few_boxes && self.board.size() <= self.config.max_matched_size {
            Columns::EachTarget
        } else {
            Columns::Nearest
        }
    }

    /// The distances of a lone box on the empty floor.
    pub(crate) fn distances(&self, direction: SearchDirection) -> &Arc<DistanceTable> {
        let targets = self.board.targets(direction);
        let build = || Arc::new(DistanceTable::new(&self.board, direction, targets, Bitboard::EMPTY, self.columns()));
        self.distances[direction].get_or_init(build)
    }

    pub(crate) fn terrain(&self) -> &Terrain<N> {
        self.terrain.get_or_init(|| Terrain::new(&self.board, self.live(Forward), &self.config))
    }

    pub(crate) fn sinks(&self) -> &Sinks<N> {
        self.sinks.get_or_init(|| Sinks::new(&self.board))
    }

    /// The memory of the tables built so far.
    pub(crate) fn bytes(&self) -> usize {
        let distances: usize = self.distances.iter().filter_map(|table| table.get()).map(|table| table.bytes()).sum();
        distances + self.terrain.get().map_or(0, Terrain::bytes) + self.sinks.get().map_or(0, Sinks::bytes)
    }
}
