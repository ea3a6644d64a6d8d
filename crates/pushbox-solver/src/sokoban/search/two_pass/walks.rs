//! The second pass: the least walking on any route of the fewest pushes.
//!
//! It first follows those routes back from their crossings, so that each of their positions has its distance from
//! the goals. It then takes the positions in order from the start. One BFS from all the ways into a position, each
//! setting out when its walking so far has been counted, gives the least walking to each push out of it.

use std::collections::VecDeque;

use super::closed_list::ClosedList;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, BoxMove, Cell, Position};
use crate::sokoban::memory::List;
use crate::sokoban::search::transposition::EntryId;
use crate::sokoban::work;

/// A position's `mark` once it has been traced, until there is a way into it. After that it names the latest way.
const TRACED: u32 = 1;

/// The best way into a position that ends with one push.
#[derive(Clone, Copy, Debug)]
struct Way {
    walking: u32,
    /// The position before the push.
    parent: EntryId,
    push: BoxMove,
    /// The position's mark before this way.
    earlier: u32,
}

/// Where the player is on coming into a position, and the walking so far.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    walking: u32,
    player: Cell,
    way: Option<Way>,
}

pub(super) struct WalkSearch {
    pushes: u32,
    untraced: Vec<EntryId>,
    /// The positions that have a way in, and have yet to be left.
    queue: VecDeque<EntryId>,
    ways: Vec<Way>,
    /// The arrivals at the position in hand, the least walking last.
    arrivals: Vec<Arrival>,
    onward: Vec<(BoxMove, EntryId)>,
}

impl WalkSearch {
    pub(super) fn new<const N: usize>(closed: &mut ClosedList<N>, pushes: u32, crossings: Vec<EntryId>) -> Self {
        let start = closed.find(&closed.analysis.board.start).expect("the start is a root");
        Self {
            pushes,
            untraced: crossings,
            queue: [start].into(),
            ways: Vec::new(),
            arrivals: Vec::new(),
            onward: Vec::new(),
        }
    }

    /// Deals with one position. At the end it gives the best route's pushes, and the steps that it walks.
    pub(super) fn step<const N: usize>(&mut self, closed: &mut ClosedList<N>) -> Option<(Vec<BoxMove>, usize)> {
        if let Some(id) = self.untraced.pop() {
            self.trace(closed, id);
        } else if let Some(id) = self.queue.front().copied().filter(|&id| closed[id].pushes[Backward] > 0) {
            self.queue.pop_front();
            self.leave(closed, id);
        } else {
            return Some(self.best_route(closed));
        }
        None
    }

    fn trace<const N: usize>(&mut self, closed: &mut ClosedList<N>, id: EntryId) {
        if std::mem::replace(&mut closed[id].mark, TRACED) != TRACED {
            let from_start = closed[id].pushes[Forward];
            closed[id].pushes[Backward] = self.pushes - from_start;
            closed.steps_back(id, Forward, |_, before| self.untraced.push(before));
        }
    }

    fn arrive<const N: usize>(&mut self, closed: &ClosedList<N>, id: EntryId) {
        let way = |mark: u32| Some(self.ways[mark.checked_sub(TRACED + 1)? as usize]);
        let ways = std::iter::successors(way(closed[id].mark), |later| way(later.earlier));
        self.arrivals.clear();
        self.arrivals.extend(ways.map(|way| Arrival { walking: way.walking, player: way.push.from, way: Some(way) }));
        if self.arrivals.is_empty() {
            self.arrivals.push(Arrival { walking: 0, player: closed.analysis.board.start.player, way: None });
        }
        self.arrivals.sort_unstable_by_key(|arrival| std::cmp::Reverse(arrival.walking));
    }

    fn leave<const N: usize>(&mut self, closed: &mut ClosedList<N>, id: EntryId) {
        let board = &closed.analysis.board;
        self.arrive(closed, id);
        closed.steps_back(id, Backward, |push, next| self.onward.push((push, next)));
        let mut stands: Bitboard<N> = self.onward.iter().map(|&(push, _)| board.stand(push)).collect();
        let (mut open, mut layer) = (closed[id].region, Bitboard::EMPTY);
        for walking in self.arrivals.last().map_or(0, |first| first.walking).. {
            while let Some(arrival) = self.arrivals.pop_if(|arrival| arrival.walking == walking) {
                layer |= Bitboard::one(arrival.player);
            }
            if layer.meets(stands) {
                for (push, next) in self.onward.extract_if(.., |(push, _)| layer.has(board.stand(*push))) {
                    let earlier = std::mem::replace(&mut closed[next].mark, self.ways.len() as u32 + TRACED + 1);
                    self.queue.extend((earlier <= TRACED).then_some(next));
                    self.ways.push_sparingly(Way { walking, parent: id, push, earlier });
                }
                stands = stands - layer;
            }
            if stands.is_empty() {
                return;
            }
            open = open - layer;
            layer = board.beside(layer) & open;
            closed.work += work::bfs_layers(N, 1);
        }
    }

    /// Only positions that are won are left in the queue. It goes back from the best way into one.
    fn best_route<const N: usize>(&mut self, closed: &ClosedList<N>) -> (Vec<BoxMove>, usize) {
        let board: &Board<N> = &closed.analysis.board;
        let ends = std::mem::take(&mut self.queue).into_iter().filter_map(|id| {
            self.arrive(closed, id);
            self.arrivals.last()?.way
        });
        let last = ends.min_by_key(|way| way.walking).expect("a route crosses");
        let before = |later: &Way| {
            self.arrive(closed, later.parent);
            let boxes = closed.boxes(later.parent);
            let layers = board.bfs_layers(&Position { boxes, player: board.stand(later.push) });
            let mut matches = layers.zip((0..=later.walking).rev()).filter_map(|(layer, walking)| {
                self.arrivals.iter().find(|arrival| arrival.walking == walking && layer.has(arrival.player))
            });
            matches.next().expect("the walk set out from an arrival").way
        };
        let mut pushes: Vec<BoxMove> = std::iter::successors(Some(last), before).map(|way| way.push).collect();
        pushes.reverse();
        (pushes, last.walking as usize)
    }

    pub(super) fn bytes(&self) -> usize {
        self.ways.bytes_soon() + (self.untraced.capacity() + self.queue.capacity()) * size_of::<EntryId>()
    }
}
