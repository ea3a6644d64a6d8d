//! What each push wastes, once the goals have prices.
//!
//! Give each goal any price, and call a box's *potential* the least of its distance to a goal less that goal's
//! price. A push lowers it by at most 1, and its *detour* is what it falls short of that by. A box on a goal has
//! a potential of at most minus the price, and each goal gets one box. So on any route
//!
//! ```text
//! pushes  >=  the prices  +  the potentials at its start  +  its detours
//! ```
//!
//! The first two terms are the *base*. With the Hungarian method's prices, that of the start is its matching bound.
//! All this holds for pulls too, with the cells where boxes start for the goals.

use std::sync::Arc;

use grid_core::Direction;

use crate::sides::BySide;
use crate::sokoban::analysis::{Analysis, DistanceTable, UNREACHABLE};
use crate::sokoban::board::{Bitboard, BoxMove, Cell, CellMap, Position, SearchDirection};
use crate::sokoban::heuristic::assignment::Assignment;
use crate::sokoban::memory::List;
use crate::sokoban::work::{self, Work};

/// More than the choice of prices is worth on any usual level.
const DISCOUNT: i32 = 40;

#[derive(Debug)]
pub(crate) struct Detours {
    /// For each cell and each way to push a box from there. A push that loses the box has none.
    by_push: CellMap<BySide<Option<i32>>>,
    table: Arc<DistanceTable>,
    /// For each row of the table.
    potentials: Vec<Option<i32>>,
    /// For each goal, in reading order.
    pub(crate) prices: Vec<i32>,
    price_sum: i32,
    /// What it took to make.
    pub(crate) work: Work,
}

impl Detours {
    pub(crate) fn new<const N: usize>(analysis: &Analysis<N>, direction: SearchDirection) -> Self {
        Self::priced_by(analysis, direction, Assignment::new(analysis))
    }

    /// Forward, with other prices that give the start the same base: this goal's is as low beside the others as it can be.
    pub(crate) fn with_cheap_goal<const N: usize>(analysis: &Analysis<N>, goal: usize) -> Self {
        let mut assignment = Assignment::new(analysis);
        assignment.lower_price(goal, DISCOUNT);
        Self::priced_by(analysis, SearchDirection::Forward, assignment)
    }

    fn priced_by<const N: usize>(
        analysis: &Analysis<N>,
        direction: SearchDirection,
        mut assignment: Assignment<N>,
    ) -> Self {
        let (board, table) = (&analysis.board, analysis.distances(direction));
        let mut root = board.root(direction);
        if root.player == Cell::ANYWHERE {
            let largest = board.areas(board.region(&root)).max_by_key(Bitboard::count);
            root.player = largest.and_then(|area| area.first()).unwrap_or(board.start.player);
        }
        let prices = match assignment.total(table, &root) {
            Some(_) => assignment.prices().to_vec(),
            None => vec![0; table.width()],
        };
        let potentials: Vec<Option<i32>> = table.all_rows().map(|distances| potential(distances, &prices)).collect();
        let mut by_push = CellMap::filled(&board.numbering, BySide::filled(None));
        for from in analysis.live(direction).cells() {
            by_push[from] = BySide::from_fn(|toward: Direction| {
                let potential =
                    |cell: Cell| potentials[table.row_from_side(cell, direction.player_side(toward)).index()];
                Some(1 + potential(board.step(from, toward))? - potential(from)?)
            });
        }
        let work = assignment.work() + work::distance_table(board.floor.count(), table.width());
        Self { by_push, table: Arc::clone(table), potentials, price_sum: prices.iter().sum(), prices, work }
    }

    /// It is `None` if the box can then reach no goal.
    #[inline]
    pub(crate) fn of(&self, push: BoxMove) -> Option<i32> {
        self.by_push[push.from][push.toward]
    }

    /// It is `None` if a box can reach no goal.
    pub(crate) fn base<const N: usize>(&self, position: &Position<N>) -> Option<i32> {
        let potential = |cell: Cell| self.potentials[self.table.row(cell, position.player).index()];
        position.boxes.cells().try_fold(self.price_sum, |sum, cell| Some(sum + potential(cell)?))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.by_push.bytes() + self.potentials.bytes()
    }
}

/// Adding the same amount to every price changes no base and no detour. This makes the highest 0, so that lists which
/// differ only in that way are equal.
pub(crate) fn normalised(prices: &[i32]) -> Vec<i32> {
    let highest = prices.iter().copied().max().unwrap_or(0);
    prices.iter().map(|price| price - highest).collect()
}

fn potential(distances: &[i32], prices: &[i32]) -> Option<i32> {
    let reachable = distances.iter().zip(prices).filter(|&(&distance, _)| distance < UNREACHABLE);
    reachable.map(|(distance, price)| distance - price).min()
}
