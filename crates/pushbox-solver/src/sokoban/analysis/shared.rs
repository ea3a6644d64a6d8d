//! A board with its tables.

use std::sync::{Arc, OnceLock};

use super::dead_cells::basin;
use super::distances::{Columns, DistanceTable};
use super::sinks::Sinks;
use super::terrain::Terrain;
use crate::sokoban::board::{Bitboard, Board, BothWays, MoveSet, SearchDirection};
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
    distances: BothWays<OnceLock<Arc<DistanceTable>>>,
    terrain: BothWays<OnceLock<Terrain<N>>>,
    sinks: BothWays<OnceLock<Sinks<N>>>,
}

impl<const N: usize> Analysis<N> {
    pub(crate) fn new(board: Board<N>, config: Config) -> Self {
        let live = BothWays::from_fn(|direction| basin(&board, direction, board.floor, board.targets(direction)));
        let (distances, terrain, sinks) = Default::default();
        Self { board, config, live, distances, terrain, sinks }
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
        self.distances[direction].get_or_init(build)
    }

    pub(crate) fn terrain(&self, direction: SearchDirection) -> &Terrain<N> {
        self.terrain[direction].get_or_init(|| Terrain::new(&self.board, direction, self.live(direction), &self.config))
    }

    pub(crate) fn sinks(&self, direction: SearchDirection) -> &Sinks<N> {
        self.sinks[direction].get_or_init(|| Sinks::new(&self.board, direction))
    }

    /// The memory of the tables built so far.
    pub(crate) fn bytes(&self) -> usize {
        let distances = self.distances.iter().filter_map(OnceLock::get).map(|table| table.bytes());
        let terrain = self.terrain.iter().filter_map(OnceLock::get).map(Terrain::bytes);
        let sinks = self.sinks.iter().filter_map(OnceLock::get).map(Sinks::bytes);
        distances.sum::<usize>() + terrain.sum::<usize>() + sinks.sum::<usize>()
    }
}
