//! The cells where a box is in the way, and how far each cell is from a target.

use grid_core::Direction;

use crate::sokoban::board::{Bitboard, Board, BoxPaths, Cell, CellMap, SearchDirection};
use crate::sokoban::config::Config;

#[derive(Debug)]
pub(crate) struct Terrain<const N: usize> {
    /// Doorways and corridors, other than targets.
    pub(crate) doorways: Bitboard<N>,
    /// For each cell, its hotspots: the cells where a box would cut it off from every target.
    pub(crate) hotspots: CellMap<Bitboard<N>>,
    /// For each cell, the fewest moves to the nearest target, from the player's best side.
    pub(crate) distances: CellMap<u16>,
}

impl<const N: usize> Terrain<N> {
    pub(super) fn new(board: &Board<N>, direction: SearchDirection, live: Bitboard<N>, config: &Config) -> Self {
        let targets = board.targets(direction);
        let doorways = (board.floor - targets).cells().filter(|&cell| is_doorway(board, cell)).collect();

        let mut paths = BoxPaths::over(board.numbering, board.floor);
        let mut distances = CellMap::filled(&board.numbering, 0);
        for place in paths.leading_to(direction, targets).iter().rev() {
            distances[place.cell] = place.distance;
        }

        let mut hotspots = CellMap::filled(&board.numbering, Bitboard::EMPTY);
        let candidates = if board.floor.count() <= config.max_hotspot_floor { live - targets } else { Bitboard::EMPTY };
        for blocker in candidates.cells() {
            let open = board.floor.toggled(blocker);
            paths.floor.survey(open, open);
            let still_live: Bitboard<N> = paths.leading_to(direction, targets).iter().map(|place| place.cell).collect();
            for cell in ((live & open) - still_live - targets).cells() {
                hotspots[cell].insert(blocker);
            }
        }
        Self { doorways, hotspots, distances }
    }

    pub(super) fn bytes(&self) -> usize {
        self.hotspots.bytes() + self.distances.bytes()
    }
}

/// Whether a box on the cell parts the floor right round it.
fn is_doorway<const N: usize>(board: &Board<N>, cell: Cell) -> bool {
    let centre = Bitboard::one(cell);
    let column = centre | board.shifted(centre, Direction::Up) | board.shifted(centre, Direction::Down);
    let square = column | board.shifted(column, Direction::Left) | board.shifted(column, Direction::Right);
    let (ring, sides) = ((square - centre) & board.floor, board.beside(centre));
    board.areas(ring).filter(|arc| arc.meets(sides)).count() > 1
}
