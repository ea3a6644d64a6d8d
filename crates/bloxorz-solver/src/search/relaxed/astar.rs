//! A* on a stage whose bridges are all on, but for those that are tracked.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::estimate::Estimate;
use super::layout::{CELL_BITS, Halves, Layout, Move};
use crate::State;
use crate::bridges::Bridges;

/// The expansions between two looks at the limits.
const SLICE: usize = 256;

/// The tracked bridges that are on, and the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key(u64);

impl Key {
    #[inline]
    fn new(Halves(first, second): Halves, on: Bridges) -> Self {
        Self((u64::from(on) << CELL_BITS | u64::from(first)) << CELL_BITS | u64::from(second))
    }

    #[inline]
    fn parts(self) -> (Halves, Bridges) {
        let cell = |bits: u64| (bits % (1 << CELL_BITS)) as u32;
        (Halves(cell(self.0 >> CELL_BITS), cell(self.0)), (self.0 >> (2 * CELL_BITS)) as Bridges)
    }
}

/// A set of keys, 64 to a word. Those that are searched come in runs, so it stays in the cache.
#[derive(Default)]
struct KeySet(HashMap<u64, u64>);

impl KeySet {
    #[inline]
    fn has(&self, Key(key): Key) -> bool {
        self.0.get(&(key / 64)).is_some_and(|word| word >> (key % 64) & 1 == 1)
    }

    /// Says whether the key is new.
    #[inline]
    fn insert(&mut self, Key(key): Key) -> bool {
        let word = self.0.entry(key / 64).or_default();
        std::mem::replace(word, *word | 1 << (key % 64)) != *word
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    key: Key,
    /// Its place among the nodes that have been expanded.
    parent: u32,
    moves: u32,
}

pub(super) struct AStar<'a> {
    layout: &'a Layout,
    estimate: &'a Estimate,
    tracked: Bridges,
    /// The nodes that wait, by their moves and estimate together. The latest goes first. A key may be there twice.
    frontier: BTreeMap<u32, Vec<Node>>,
    expanded: Vec<Node>,
    closed: KeySet,
}

impl<'a> AStar<'a> {
    pub(super) fn new(layout: &'a Layout, estimate: &'a Estimate, start: &State, tracked: Bridges) -> Self {
        let [one, other] = start.piece.cells().map(|at| layout.cell(at));
        let root = Node { key: Key::new(Halves::on(one, other), start.bridges & tracked), parent: 0, moves: 0 };
        let frontier = [(0, vec![root])].into();
        Self { layout, estimate, tracked, frontier, expanded: Vec::new(), closed: KeySet::default() }
    }

    /// Expands some nodes, and counts them in `states`. It is false once it has won or run dry.
    pub(super) fn advance(&mut self, states: &mut u64) -> bool {
        for _ in 0..SLICE {
            let Some(mut least) = self.frontier.first_entry() else { return false };
            let Some(node) = least.get_mut().pop() else {
                least.remove();
                continue;
            };
            if self.closed.insert(node.key) {
                *states += 1;
                self.expanded.push(node);
                if self.has_won() {
                    return false;
                }
                self.expand(node);
            }
        }
        true
    }

    #[inline]
    fn expand(&mut self, Node { key, moves, .. }: Node) {
        let (layout, (piece, on), parent) = (self.layout, key.parts(), self.expanded.len() as u32 - 1);
        layout.moves(piece, |made| {
            if let Some(key) = self.after(&made, on)
                && let Some(left) = self.estimate.of(layout, key.parts().0)
                && !self.closed.has(key)
            {
                self.frontier.entry(moves + 1 + left).or_default().push(Node { key, parent, moves: moves + 1 });
            }
        });
    }

    /// Where a move leads, if it is legal.
    #[inline(always)]
    fn after(&self, made: &Move, on: Bridges) -> Option<Key> {
        let landing = self.layout.land(made, on);
        landing.is_legal(self.tracked).then(|| Key::new(landing.piece, landing.on & self.tracked))
    }

    fn has_won(&self) -> bool {
        self.expanded.last().is_some_and(|last| last.key.parts().0 == self.layout.won)
    }

    /// No route has fewer moves.
    pub(super) fn lower_bound(&self) -> u32 {
        self.frontier.keys().next().map_or(0, |&least| least)
    }

    /// The best route, once it has won.
    pub(super) fn moves(&self) -> Option<Vec<Move>> {
        let (mut node, mut moves) = (*self.expanded.last().filter(|_| self.has_won())?, Vec::new());
        while node.moves > 0 {
            let parent = self.expanded[node.parent as usize];
            let ((piece, on), mut found) = (parent.key.parts(), None);
            self.layout
                .moves(piece, |made| found = found.or((self.after(&made, on) == Some(node.key)).then_some(made)));
            moves.push(found.expect("a node is one move from its parent"));
            node = parent;
        }
        moves.reverse();
        Some(moves)
    }

    /// The most memory in use during the next [`advance`](Self::advance). A growing table exists twice for a moment.
    pub(super) fn bytes(&self) -> usize {
        let nodes = self.expanded.len() + self.frontier.values().map(Vec::capacity).sum::<usize>() + 8 * SLICE;
        match u32::try_from(nodes) {
            Ok(_) => nodes * size_of::<Node>() + 3 * self.closed.0.allocation_size(),
            Err(_) => usize::MAX / 4,
        }
    }
}
