//! The positions that a best-first search has reached from both ends, and the best route where they meet.
//!
//! The player's exact cell is part of a position, since walking may count. A position is dropped if one
//! with the same boxes is known from which a walk reaches it at no greater cost. A cheaper way to a known
//! position simply makes another entry, so nothing is ever reopened in place.

use super::cost::{Cost, CostModel};
use super::frontier::Edge;
use super::task::Event;
use super::transposition::{EntryId, TranspositionTable};
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, Board, BothWays, BoxMove, Cell, Position};
use crate::sokoban::work::{self, Work};

#[derive(Debug)]
struct Visit {
    /// The cost from the root of its own end.
    cost: Cost,
    direction: SearchDirection,
}

/// A position that has just been entered, and is ready to expand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached<const N: usize> {
    pub(crate) id: EntryId,
    pub(crate) position: Position<N>,
    pub(crate) cost: Cost,
    /// Where the player can walk.
    pub(crate) region: Bitboard<N>,
    /// The box that moved last, unless this is a root.
    pub(crate) moved: Option<Cell>,
}

/// What to do on coming to a known position again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revisit {
    IfCheaper,
    Never,
}

/// The end of an edge, before it is known to be worth an entry.
struct Arrival<const N: usize> {
    direction: SearchDirection,
    edge: Edge,
    position: Position<N>,
    cost: Cost,
    /// The latest entry with the same boxes.
    latest: Option<EntryId>,
}

#[derive(Debug)]
pub(crate) struct SearchTree<'a, const N: usize> {
    board: &'a Board<N>,
    costs: CostModel,
    table: TranspositionTable<N, Visit>,
    /// The cost of the best route known, and that route if it has yet to be handed over.
    best: Cost,
    found: Option<Vec<BoxMove>>,
    work: Work,
}

impl<'a, const N: usize> SearchTree<'a, N> {
    pub(crate) fn new(board: &'a Board<N>, costs: CostModel) -> Self {
        Self { board, costs, table: TranspositionTable::new(), best: Cost::INFINITE, found: None, work: 0 }
    }

    /// Enters both roots, as even a search from one end needs the other to meet.
    pub(crate) fn plant(&mut self) -> BothWays<Reached<N>> {
        BothWays::from_fn(|direction| {
            let position = self.board.root(direction);
            let id = self.table.add(None, position, None, Visit { cost: Cost::ZERO, direction });
            Reached { id, position, cost: Cost::ZERO, region: self.board.region(&position), moved: None }
        })
    }

    pub(crate) fn is_planted(&self) -> bool {
        self.table.len() > 0
    }

    /// The cost of the best route known.
    #[inline]
    pub(crate) fn best(&self) -> Cost {
        self.best
    }

    /// Hears of a route found elsewhere.
    #[inline]
    pub(crate) fn tighten(&mut self, best: Cost) {
        self.best = self.best.min(best);
    }

    /// Hands over the route found since the last call, if there is one.
    #[inline]
    pub(crate) fn event(&mut self) -> Event {
        self.found.take().map_or(Event::Working, Event::Found)
    }

    /// Enters the position that an edge leads to, unless a known one is as good.
    pub(crate) fn follow(&mut self, direction: SearchDirection, edge: Edge, revisit: Revisit) -> Option<Reached<N>> {
        let arrival = self.arrive(direction, edge);
        let Arrival { position, cost, latest, .. } = arrival;
        self.work += work::FOLLOW_EDGE;

        // 1. A rival on the same cell is found without a flood.
        let too_dear = if revisit == Revisit::Never { Cost::INFINITE } else { cost + Cost::EPSILON };
        if self.has_rival_on_cell(&arrival, too_dear) {
            return None;
        }

        // 2. A rival on another cell must walk here.
        let region = self.board.region(&position);
        self.work += work::flood(N);
        for (_, rival) in self.table.chain(latest) {
            if rival.data.direction == direction
                && self.walk_below(&position, &region, rival.player, too_dear - rival.data.cost).is_some()
            {
                return None;
            }
        }

        // 3. It is new, and may join the two ends.
        self.meet(&arrival, &region);
        let id = self.table.add(latest, position, Some(edge.parent), Visit { cost, direction });
        let moved = Some(self.board.numbering.destination(edge.box_move()));
        Some(Reached { id, position, cost, region, moved })
    }

    /// An entry of the forward end, ready to expand again.
    pub(crate) fn recall(&mut self, id: EntryId) -> Reached<N> {
        let (entry, parent) = (&self.table[id], self.table.parent(id));
        let moved = parent.and_then(|parent| (entry.boxes - self.table[parent].boxes).first());
        let position = entry.position();
        self.work += work::FOLLOW_EDGE + work::flood(N);
        Reached { id, position, cost: entry.data.cost, region: self.board.region(&position), moved }
    }

    /// Looks along an edge without following it. It notes a meeting there, and says whether the edge may
    /// still be worth following.
    #[inline]
    pub(crate) fn probe(&mut self, direction: SearchDirection, edge: Edge) -> bool {
        let arrival = self.arrive(direction, edge);
        self.work += work::PROBE;
        if self.table.chain(arrival.latest).any(|(_, entry)| entry.data.direction != direction) {
            self.meet(&arrival, &self.board.region(&arrival.position));
        }
        !self.has_rival_on_cell(&arrival, arrival.cost + Cost::EPSILON)
    }

    #[inline(always)]
    fn arrive(&self, direction: SearchDirection, edge: Edge) -> Arrival<N> {
        let parent = &self.table[edge.parent];
        let position = self.board.after(direction, parent.boxes, edge.box_move());
        let cost = parent.data.cost + self.costs.total(1, edge.walk.into());
        Arrival { direction, edge, position, cost, latest: self.table.find(&position.boxes) }
    }

    #[inline]
    fn has_rival_on_cell(&self, arrival: &Arrival<N>, too_dear: Cost) -> bool {
        self.table.chain(arrival.latest).any(|(_, rival)| {
            rival.data.direction == arrival.direction
                && rival.player == arrival.position.player
                && rival.data.cost < too_dear
        })
    }

    /// The cost of the player's walk to a cell, if it is less than `limit`.
    #[inline]
    fn walk_below(&self, position: &Position<N>, region: &Bitboard<N>, to: Cell, limit: Cost) -> Option<Cost> {
        match to {
            _ if limit <= Cost::ZERO => None,
            Cell::ANYWHERE => Some(Cost::ZERO),
            _ if !region.has(to) => None,
            _ if !self.costs.counts_walking() => Some(Cost::ZERO),
            _ => {
                let costs = (0..).map(|steps| self.costs.walking(steps)).take_while(|&cost| cost < limit);
                costs.zip(self.board.bfs_layers(position)).find(|(_, layer)| layer.has(to)).map(|(cost, _)| cost)
            }
        }
    }

    /// Notes a better route through a position that the other end has reached too.
    fn meet(&mut self, arrival: &Arrival<N>, region: &Bitboard<N>) {
        let mut meeting = None;
        for (id, other) in self.table.chain(arrival.latest) {
            let both_ends = arrival.cost + other.data.cost;
            if other.data.direction != arrival.direction
                && let Some(walk) = self.walk_below(&arrival.position, region, other.player, self.best - both_ends)
            {
                self.best = both_ends + walk;
                meeting = Some(id);
            }
        }
        if let Some(other) = meeting {
            self.found = Some(self.join(arrival, other));
        }
    }

    /// The pushes of the route that goes through an arrival and an entry of the other end.
    #[cold]
    fn join(&self, arrival: &Arrival<N>, other: EntryId) -> Vec<BoxMove> {
        let moves_to = |id: EntryId| self.table.moves_to(id, &self.board.numbering);
        let (mut ours, theirs) = (moves_to(arrival.edge.parent), moves_to(other));
        ours.push(arrival.edge.box_move());
        let (mut pushes, pulls) = if arrival.direction == Forward { (ours, theirs) } else { (theirs, ours) };
        pushes.append(&mut self.board.numbering.undo(&pulls));
        pushes
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn states(&self) -> u64 {
        self.table.len() as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes()
    }
}
