//! The first pass: Dijkstra's algorithm from both ends, with each push weighed by its [detours](Weights).
//!
//! Once the two least keys add up to more than twice some number of pushes, each position on a route with no more
//! has been reached from one end or the other.

use super::buckets::Buckets;
use super::closed_list::{ClosedList, FAR};
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{BothWays, BoxMove, Parity, Position};
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::memory::List;
use crate::sokoban::search::transposition::EntryId;
use crate::sokoban::search::weights::{Root, Weight, Weights};
use crate::sokoban::work;

#[derive(Clone, Copy, Debug)]
struct Edge {
    parent: EntryId,
    made: BoxMove,
    /// No route along it has fewer pushes.
    estimate: i32,
}

pub(super) struct PushSearch<const N: usize> {
    /// Whether every route of the fewest pushes is wanted, and not just one.
    wants_ties: bool,
    parity: Parity,
    weights: BothWays<Weights<N>>,
    queues: BothWays<Buckets<Edge>>,
    /// The most pushes of a route that is still wanted.
    limit: i32,
    /// The pushes of the best route that it has found, and that route until it is handed over.
    fewest: u32,
    route: Option<Vec<BoxMove>>,
    /// The positions reached forward from which a route of that many pushes crosses to one reached backward.
    crossings: Vec<EntryId>,
}

impl<const N: usize> PushSearch<N> {
    pub(super) fn new(closed: &mut ClosedList<N>, wants_ties: bool) -> Self {
        let (board, (weights, work)) = (&closed.analysis.board, Weights::priced(closed.analysis));
        closed.work += work;
        let mut roots = Vec::new();
        for direction in [Forward, Backward] {
            for &Root { region, key, estimate } in &weights[direction].roots {
                let position = Position { player: region.first().unwrap_or_default(), ..board.root(direction) };
                let id = closed.add(closed.latest(&position.boxes), position, region);
                closed[id].pushes[direction] = 0;
                roots.push((direction, id, key, estimate));
            }
        }
        let least_key = roots.iter().map(|&(_, _, key, _)| key).min().unwrap_or(0);
        let mut search = Self {
            wants_ties,
            parity: board.parity(),
            weights,
            queues: BothWays::from_fn(|_| Buckets::new(least_key)),
            limit: FAR as i32,
            fewest: FAR,
            route: None,
            crossings: Vec::new(),
        };
        for (direction, id, key, estimate) in roots {
            search.expand(closed, direction, id, key, estimate);
        }
        search
    }

    /// No route of more `pushes` is wanted.
    #[inline]
    pub(super) fn allow(&mut self, pushes: u64) {
        if pushes < self.limit as u64 && self.limit >= 0 {
            self.limit = self.parity.round_down(pushes as i32);
        }
    }

    /// Follows one edge. It is false once every route that is wanted has been found.
    #[inline]
    pub(super) fn step(&mut self, closed: &mut ClosedList<N>) -> bool {
        if self.route.is_some() {
            return true;
        }
        if self.least_keys().is_none_or(|keys| keys > 2 * self.limit) {
            return false;
        }
        let direction = if self.queues[Backward].len() < self.queues[Forward].len() { Backward } else { Forward };
        if let Some((key, edge)) = self.queues[direction].pop().filter(|(_, edge)| edge.estimate <= self.limit)
            && let Some(id) = self.follow(closed, direction, edge)
        {
            self.expand(closed, direction, id, key, edge.estimate);
        }
        true
    }

    /// The position that an edge leads to, unless it is lost or this end has been there.
    #[inline]
    fn follow(&mut self, closed: &mut ClosedList<N>, direction: SearchDirection, edge: Edge) -> Option<EntryId> {
        let (analysis, board) = (closed.analysis, &closed.analysis.board);
        let position = board.after(direction, closed.boxes(edge.parent), edge.made);
        let latest = closed.latest(&position.boxes);
        let id = match closed.among(latest, position.player) {
            Some(id) if closed[id].pushes[direction] != FAR => return None,
            Some(id) => id,
            None => {
                closed.work += work::freeze_test(N) + work::flood(N);
                if direction == Forward && !frozen_boxes(analysis, position.boxes).is_within(board.goals) {
                    return None;
                }
                let region = board.region_after(closed[edge.parent].region, &position, edge.made);
                closed.add(latest, position, region)
            }
        };
        closed[id].pushes[direction] = closed[edge.parent].pushes[direction] + 1;
        Some(id)
    }

    fn expand(&mut self, closed: &mut ClosedList<N>, direction: SearchDirection, id: EntryId, key: i32, estimate: i32) {
        let (board, boxes) = (&closed.analysis.board, closed.boxes(id));
        let moves = board.moves_from(direction, boxes, closed[id].region).also_in(&self.weights[direction].useful);
        moves.for_each(|made| {
            let Weight { detour, rise } = self.weights[direction].of(made);
            let edge = Edge { parent: id, made, estimate: estimate + detour };
            if edge.estimate > self.limit {
                return;
            }
            let known = closed.find(&board.after(direction, boxes, made));
            if let Some(next) = known.filter(|&next| closed[next].pushes[direction.reversed()] != FAR) {
                match direction {
                    Forward => self.cross(closed, id, made, next),
                    Backward => self.cross(closed, next, board.numbering.reverse(made), id),
                }
            }
            if known.is_none_or(|next| closed[next].pushes[direction] == FAR) {
                self.queues[direction].push(key + rise, edge);
            }
        });
    }

    /// Notes a push from a position that was reached forward to one that was reached backward.
    #[cold]
    fn cross(&mut self, closed: &mut ClosedList<N>, from: EntryId, push: BoxMove, to: EntryId) {
        let pushes = closed[from].pushes[Forward] + 1 + closed[to].pushes[Backward];
        if pushes as i32 > self.limit {
            return;
        }
        if pushes < self.fewest {
            let before = closed.analysis.board.numbering.undo(&closed.way_back(from, Forward));
            self.route = Some([before, vec![push], closed.way_back(to, Backward)].concat());
            self.fewest = pushes;
            self.crossings.clear();
            self.allow((pushes - u32::from(!self.wants_ties)).into());
        }
        self.crossings.push_sparingly(from);
    }

    /// It is `None` if an end has run dry.
    #[inline]
    fn least_keys(&self) -> Option<i32> {
        Some(self.queues[Forward].least_key()? + self.queues[Backward].least_key()?)
    }

    /// No route that is wanted has fewer pushes.
    #[inline]
    pub(super) fn lower_bound(&self) -> u64 {
        let unfound = self.least_keys().map_or(FAR, |keys| (keys.max(0) as u32).div_ceil(2));
        unfound.min(self.fewest).into()
    }

    pub(super) fn fewest(&self) -> Option<u64> {
        (self.fewest != FAR).then_some(self.fewest.into())
    }

    #[inline]
    pub(super) fn take_route(&mut self) -> Option<Vec<BoxMove>> {
        self.route.take()
    }

    /// At the end: the fewest pushes and the crossings, if ties with them are wanted.
    pub(super) fn take_crossings(&mut self) -> Option<(u32, Vec<EntryId>)> {
        (self.fewest != FAR && self.fewest as i32 <= self.limit)
            .then(|| (self.fewest, std::mem::take(&mut self.crossings)))
    }

    pub(super) fn bytes(&self) -> usize {
        let each = |direction: SearchDirection| self.weights[direction].bytes() + self.queues[direction].bytes();
        each(Forward) + each(Backward) + self.crossings.bytes_soon()
    }
}
