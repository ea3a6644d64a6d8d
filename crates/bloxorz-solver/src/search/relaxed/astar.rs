//! A* on a stage whose bridges are all on, but for those that are tracked.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::cell_table::{CELL_BITS, CellTable, Halves, Move};
use super::estimate::Estimate;
use crate::bridges::Bridges;

/// The expansions between two looks at the limits.
const SLICE: usize = 256;

/// The parent of a node that a search starts from.
const NO_PARENT: u32 = u32::MAX;

/// A state that a search starts from, and the moves that have led to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub(super) piece: Halves,
    pub(super) on: Bridges,
    pub(super) moves: u32,
}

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
    table: &'a CellTable,
    estimate: &'a Estimate,
    sources: &'a [Source],
    tracked: Bridges,
    /// No route of more moves is sought.
    most_moves: u32,
    /// The nodes that wait, by their moves and estimate together. The latest goes first. A key may be there twice.
    frontier: BTreeMap<u32, Vec<Node>>,
    expanded: Vec<Node>,
    closed: KeySet,
}

impl<'a> AStar<'a> {
    pub(super) fn new(
        table: &'a CellTable,
        estimate: &'a Estimate,
        sources: &'a [Source],
        tracked: Bridges,
        most_moves: u32,
    ) -> Self {
        let (frontier, expanded, closed) = Default::default();
        let mut search = Self { table, estimate, sources, tracked, most_moves, frontier, expanded, closed };
        for source in sources {
            let node = Node { key: search.key_of(source), parent: NO_PARENT, moves: source.moves };
            // A block may be set up on a splitter, where the estimate is that of its cubes.
            let left = if source.moves == 0 { Some(0) } else { estimate.of(table, source.piece) };
            left.into_iter().for_each(|left| search.queue(node, left));
        }
        search
    }

    fn key_of(&self, source: &Source) -> Key {
        Key::new(source.piece, source.on & self.tracked)
    }

    /// Puts a node on the frontier, given the estimate of the moves that are `left`.
    #[inline]
    fn queue(&mut self, node: Node, left: u32) {
        if node.moves + left <= self.most_moves {
            self.frontier.entry(node.moves + left).or_default().push(node);
        }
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
        let (table, (piece, on), parent) = (self.table, key.parts(), self.expanded.len() as u32 - 1);
        table.moves(piece, |made| {
            if let Some(key) = self.after(&made, on)
                && let Some(left) = self.estimate.of(table, key.parts().0)
                && !self.closed.has(key)
            {
                self.queue(Node { key, parent, moves: moves + 1 }, left);
            }
        });
    }

    /// Where a move leads, if it is legal.
    #[inline(always)]
    fn after(&self, made: &Move, on: Bridges) -> Option<Key> {
        let landing = self.table.land(made, on);
        landing.is_legal(self.tracked).then(|| Key::new(landing.piece, landing.on & self.tracked))
    }

    fn has_won(&self) -> bool {
        self.expanded.last().is_some_and(|last| last.key.parts().0 == self.table.won)
    }

    /// No route has fewer moves.
    pub(super) fn lower_bound(&self) -> u32 {
        self.frontier.keys().next().map_or(0, |&least| least)
    }

    /// Once it has won: the place of the best route's source among the sources, and its moves from there.
    pub(super) fn best(&self) -> Option<(usize, Vec<Move>)> {
        let (mut node, mut moves) = (*self.expanded.last().filter(|_| self.has_won())?, Vec::new());
        while node.parent != NO_PARENT {
            let parent = self.expanded[node.parent as usize];
            let ((piece, on), mut found) = (parent.key.parts(), None);
            self.table.moves(piece, |made| found = found.or((self.after(&made, on) == Some(node.key)).then_some(made)));
            moves.push(found.expect("a node is one move from its parent"));
            node = parent;
        }
        moves.reverse();
        let source =
            self.sources.iter().position(|source| (self.key_of(source), source.moves) == (node.key, node.moves));
        Some((source.expect("the route leads back to a source"), moves))
    }

    /// The most memory in use during the next [`advance`](Self::advance). A growing table exists twice for a moment.
    pub(super) fn bytes(&self) -> usize {
        let room = |nodes: &Vec<Node>, more: usize| {
            nodes.capacity() * if nodes.len() + more > nodes.capacity() { 2 } else { 1 }
        };
        let waiting: usize = self.frontier.values().map(|nodes| room(nodes, 8 * SLICE)).sum();
        let nodes = room(&self.expanded, SLICE) + waiting + 8 * SLICE;
        match u32::try_from(nodes) {
            Ok(_) => nodes * size_of::<Node>() + 3 * self.closed.0.allocation_size(),
            Err(_) => usize::MAX / 4,
        }
    }
}
