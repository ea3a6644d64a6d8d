//! The cells where a box is in the way, and how far each cell is from a goal.

use grid_core::Direction;

use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Board, BoxPaths, Cell, CellMap};
use crate::sokoban::config::Config;
use crate::sokoban::memory::List;

#[derive(Debug)]
pub(crate) struct Terrain<const N: usize> {
    /// Doorways and corridors, other than goals.
    pub(crate) doorways: Bitboard<N>,
    /// The cells' sets of hotspots, and for each cell the number of its own, from 1.
    hotspot_sets: Vec<Bitboard<N>>,
    hotspot_set_of: CellMap<u16>,
    /// For each cell, the fewest moves to the nearest goal, from the player's best side.
    pub(crate) distances: CellMap<u16>,
}

impl<const N: usize> Terrain<N> {
    pub(super) fn new(board: &Board<N>, live: Bitboard<N>, config: &Config) -> Self {
        let doorways = (board.floor - board.goals).cells().filter(|&cell| is_doorway(board, cell)).collect();

        let mut paths = BoxPaths::over(board.numbering, board.floor);
        let mut distances = CellMap::filled(&board.numbering, 0);
        for place in paths.leading_to(Forward, board.goals).iter().rev() {
            distances[place.cell] = place.distance;
        }

        let (mut hotspot_sets, mut hotspot_set_of) = (Vec::new(), CellMap::filled(&board.numbering, 0));
        let candidates =
            if board.floor.count() <= config.max_hotspot_floor { live - board.goals } else { Bitboard::EMPTY };
        for blocker in candidates.cells() {
            let open = board.floor.toggled(blocker);
            paths.floor.survey(open, open);
            let still_live: Bitboard<N> =
                paths.leading_to(Forward, board.goals).iter().map(|place| place.cell).collect();
            for cell in ((live & open) - still_live - board.goals).cells() {
                if hotspot_set_of[cell] == 0 {
                    hotspot_sets.push(Bitboard::EMPTY);
                    hotspot_set_of[cell] = hotspot_sets.len() as u16;
                }
                hotspot_sets[usize::from(hotspot_set_of[cell]) - 1].insert(blocker);
            }
        }
        Self { doorways, hotspot_sets, hotspot_set_of, distances }
    }

    /// The cells where a box would cut this one off from every goal, if there are any.
    #[inline]
    pub(crate) fn hotspots(&self, cell: Cell) -> Option<&Bitboard<N>> {
        self.hotspot_set_of[cell].checked_sub(1).map(|index| &self.hotspot_sets[usize::from(index)])
    }

    pub(super) fn bytes(&self) -> usize {
        self.hotspot_sets.bytes() + self.hotspot_set_of.bytes() + self.distances.bytes()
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
