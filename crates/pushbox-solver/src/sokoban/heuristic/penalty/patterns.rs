//! The groups that are known to have a penalty, in a trie by their boxes.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use super::clearing::Group;
use crate::sokoban::board::{Bitboard, Cell, CellMap, Numbering};
use crate::sokoban::memory::List;
use crate::sokoban::work::{self, Work};

/// The most boxes among which patterns can be sought: each gets a bit of one word.
pub(super) const MAX_BOXES: usize = 64;
/// Penalties for each box are compared in parts of this size, which most numbers of boxes divide.
const PARTS: i64 = 720;
/// What a node's two lists take at the least.
const LIST_BYTES: usize = 48;

pub(super) type PatternId = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern<const N: usize> {
    pub(super) group: Group<N>,
    pub(super) penalty: i32,
    /// Whether a search has failed to prove more.
    pub(super) is_final: bool,
}

/// The cells on the way down to a node are the boxes of its patterns.
#[derive(Clone, Debug, Default)]
struct Node {
    children: Vec<(Cell, u32)>,
    patterns: Vec<PatternId>,
}

/// A pattern that a position has.
#[derive(Clone, Copy, Debug)]
struct Match {
    id: PatternId,
    penalty: i32,
    boxes: u64,
}

#[derive(Debug)]
pub(super) struct Patterns<const N: usize> {
    all: Vec<Pattern<N>>,
    trie: Vec<Node>,
    /// While a position is looked up: the bit of the box on each cell, what has been found, and the nodes to visit.
    bits: CellMap<u64>,
    matches: Vec<Match>,
    stack: Vec<(u32, u64)>,
    pub(super) work: Work,
}

impl<const N: usize> Patterns<N> {
    pub(super) fn new(numbering: &Numbering) -> Self {
        let (trie, bits) = (vec![Node::default()], CellMap::filled(numbering, 0));
        Self { all: Vec::new(), trie, bits, matches: Vec::new(), stack: Vec::new(), work: 0 }
    }

    pub(super) fn add(&mut self, group: Group<N>, penalty: i32) {
        let node = group.boxes.cells().fold(0, |node, cell| self.child(node, cell));
        match self.trie[node].patterns.iter().find(|&&id| self[id].group.region == group.region) {
            Some(&id) => self[id].penalty = self[id].penalty.max(penalty),
            None => {
                self.trie[node].patterns.push(self.all.len() as PatternId);
                self.all.push_sparingly(Pattern { group, penalty, is_final: false });
            }
        }
    }

    fn child(&mut self, node: usize, cell: Cell) -> usize {
        if let Some(&(_, child)) = self.trie[node].children.iter().find(|&&(other, _)| other == cell) {
            return child as usize;
        }
        let child = self.trie.len();
        self.trie[node].children.push((cell, child as u32));
        self.trie.push_sparingly(Node::default());
        child
    }

    /// Some of a position's patterns with no box in common, chosen for a high sum of penalties. Each pattern in
    /// turn is taken first, and then those that have most for each box.
    pub(super) fn pack(&mut self, boxes: Bitboard<N>, player: Cell) -> Vec<PatternId> {
        self.find(boxes, player);
        let for_each_box = |one: &Match| i64::from(one.penalty) * PARTS / i64::from(one.boxes.count_ones());
        self.matches.sort_unstable_by_key(|one| Reverse((for_each_box(one), one.id)));
        self.work += work::pack_patterns(self.matches.len());
        let matches = &self.matches;
        let packing = |first: Match| {
            let mut used = 0;
            std::iter::once(first).chain(matches.iter().copied()).filter(move |one| {
                let fits = one.boxes & used == 0;
                used |= if fits { one.boxes } else { 0 };
                fits
            })
        };
        let worth = |first: &Match| {
            let add = |(penalty, used): (i32, u64), one: Match| (penalty + one.penalty, used | one.boxes);
            let (penalty, used) = packing(*first).fold((0, 0), add);
            (penalty, Reverse(used.count_ones()))
        };
        matches.iter().copied().max_by_key(worth).into_iter().flat_map(packing).map(|one| one.id).collect()
    }

    fn find(&mut self, boxes: Bitboard<N>, player: Cell) {
        boxes.cells().zip(0..).for_each(|(cell, index)| self.bits[cell] = 1 << index);
        self.matches.clear();
        self.stack.push((0, 0));
        while let Some((node, bits)) = self.stack.pop() {
            let Node { children, patterns } = &self.trie[node as usize];
            for &id in patterns {
                let Pattern { group, penalty, .. } = &self.all[id as usize];
                self.matches.extend(group.region.has(player).then_some(Match { id, penalty: *penalty, boxes: bits }));
            }
            let present = children.iter().filter(|&&(cell, _)| self.bits[cell] != 0);
            self.stack.extend(present.map(|&(cell, child)| (child, bits | self.bits[cell])));
            self.work += work::visit_trie(children.len());
        }
        boxes.cells().for_each(|cell| self.bits[cell] = 0);
    }

    pub(super) fn bytes(&self) -> usize {
        self.all.bytes_soon() + self.trie.bytes_soon() + self.trie.len() * LIST_BYTES + self.bits.bytes()
    }
}

impl<const N: usize> Index<PatternId> for Patterns<N> {
    type Output = Pattern<N>;

    fn index(&self, id: PatternId) -> &Pattern<N> {
        &self.all[id as usize]
    }
}

impl<const N: usize> IndexMut<PatternId> for Patterns<N> {
    fn index_mut(&mut self, id: PatternId) -> &mut Pattern<N> {
        &mut self.all[id as usize]
    }
}
