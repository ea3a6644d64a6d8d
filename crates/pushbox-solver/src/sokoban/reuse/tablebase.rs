//! Every position that has a solution, with the cost of its best one: Dijkstra's search by pulls from the goals.
//!
//! It prunes nothing, and does not depend on the start. An entry has the player behind the box that is to be
//! pushed next, so the best route from any position is a walk to one of the entries with its boxes.

use crate::sokoban::board::SearchDirection::Backward;
use crate::sokoban::board::{Board, BoxMove, Position};
use crate::sokoban::search::{Cost, CostModel, Edge, EntryId, Frontier, TranspositionTable};
use crate::sokoban::work::{self, Work};

#[derive(Debug)]
pub(super) struct Tablebase<const N: usize> {
    board: Board<N>,
    costs: CostModel,
    table: TranspositionTable<N, Cost>,
    frontier: Frontier,
    work: Work,
}

impl<const N: usize> Tablebase<N> {
    pub(super) fn new(board: Board<N>, costs: CostModel) -> Self {
        let root = board.root(Backward);
        let mut tablebase =
            Self { board, costs, table: TranspositionTable::new(), frontier: Frontier::default(), work: 0 };
        tablebase.enter(root, None, Cost::ZERO);
        tablebase
    }

    pub(super) fn is_complete(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Follows up to this many more pulls.
    pub(super) fn grow(&mut self, pulls: usize) {
        for _ in 0..pulls {
            let cost = self.frontier.least_key();
            let Some(edge) = self.frontier.pop() else { return self.frontier = Frontier::default() };
            let position = self.board.after(Backward, self.table[edge.parent].boxes, edge.box_move());
            self.work += work::enter_tablebase(N);
            // Nothing needs pulling from the goals a second time.
            if position.boxes != self.board.goals && self.best_entry(&position, cost + Cost::EPSILON).is_none() {
                self.enter(position, Some(edge.parent), cost);
            }
        }
    }

    fn enter(&mut self, position: Position<N>, parent: Option<EntryId>, cost: Cost) {
        let Self { board, costs, table, frontier, .. } = self;
        let id = table.add(table.find(&position.boxes), position, parent, cost);
        let pulls = board.legal_moves(Backward, position.boxes, board.region(&position), board.floor);
        board.walk_to_moves(Backward, &position, &pulls, costs.counts_walking(), |walk, pull| {
            frontier.push(cost + costs.total(1, walk), 0, Edge::new(id, walk, pull));
        });
    }

    /// The entry that the cheapest route from a position walks to, if that route costs less than `limit`.
    fn best_entry(&self, position: &Position<N>, mut limit: Cost) -> Option<EntryId> {
        let (latest, mut best) = (self.table.find(&position.boxes)?, None);
        let least = self.table.chain(Some(latest)).map(|(_, entry)| entry.data).min()?;
        for (steps, layer) in self.board.bfs_layers(position).enumerate() {
            let walk = self.costs.walking(steps);
            if least + walk >= limit {
                break;
            }
            for (id, entry) in self.table.chain(Some(latest)) {
                if layer.has(entry.player) && entry.data + walk < limit {
                    (limit, best) = (entry.data + walk, Some(id));
                }
            }
        }
        best
    }

    /// The pushes of the best route from a position that is not yet won, if it has one. It must be complete.
    pub(super) fn pushes(&self, position: &Position<N>) -> Option<Vec<BoxMove>> {
        let numbering = &self.board.numbering;
        Some(numbering.undo(&self.table.moves_to(self.best_entry(position, Cost::INFINITE)?, numbering)))
    }

    pub(super) fn work(&self) -> Work {
        self.work
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + self.frontier.bytes()
    }
}
