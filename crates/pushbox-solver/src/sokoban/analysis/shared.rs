//! A board with its tables.

use std::sync::{Arc, OnceLock};

use super::dead_cells::basin;
use super::distances::{Columns, DistanceTable};
use super::sinks::Sinks;
use super::terrain::Terrain;
use crate::sokoban::board::SearchDirection::{self, Backward};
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
    targeted: BothWays<Arc<Targeted<N>>>,
    sinks: BothWays<OnceLock<Sinks<N>>>,
}

/// The tables that depend on just the floor and one direction's targets. The forward ones hold for any start.
#[derive(Debug, Default)]
struct Targeted<const N: usize> {
    distances: OnceLock<Arc<DistanceTable>>,
    terrain: OnceLock<Terrain<N>>,
}

impl<const N: usize> Analysis<N> {
    pub(crate) fn new(board: Board<N>, config: Config) -> Self {
        let live = BothWays::from_fn(|direction| basin(&board, direction, board.floor, board.targets(direction)));
        Self { board, config, live, targeted: BothWays::default(), sinks: BothWays::default() }
    }

    /// The same level from another start. It shares the forward tables, built or still to be.
    pub(crate) fn restarted(&self, start: Position<N>) -> Self {
        let board = Board { start, ..self.board.clone() };
        let (mut live, mut targeted) = (self.live, self.targeted.clone());
        if start.boxes != self.board.start.boxes {
            live[Backward] = basin(&board, Backward, board.floor, start.boxes);
            targeted[Backward] = Arc::default();
        }
        Self { board, config: self.config.clone(), live, targeted, sinks: BothWays::default() }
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
        let build = || Arc::new(DistanceTable::new(&self.board, direction, Bitboard::EMPTY, self.columns()));
        self.targeted[direction].distances.get_or_init(build)
    }

    pub(crate) fn terrain(&self, direction: SearchDirection) -> &Terrain<N> {
        let build = || Terrain::new(&self.board, direction, self.live(direction), &self.config);
        self.targeted[direction].terrain.get_or_init(build)
    }

    pub(crate) fn sinks(&self, direction: SearchDirection) -> &Sinks<N> {
        self.sinks[direction].get_or_init(|| Sinks::new(&self.board, direction))
    }

    /// The memory of the tables built so far.
    pub(crate) fn bytes(&self) -> usize {
        let distances = self.targeted.iter().filter_map(|tables| tables.distances.get()).map(|table| table.bytes());
        let terrain = self.targeted.iter().filter_map(|tables| tables.terrain.get()).map(Terrain::bytes);
        let sinks = self.sinks.iter().filter_map(OnceLock::get).map(Sinks::bytes);
        distances.sum::<usize>() + terrain.sum::<usize>() + sinks.sum::<usize>()
    }
}
