//! Vicinity search: A* among the positions that differ from one on a route in a single box.
//!
//! That drops detours, takes a box in one go where it took several, and swaps which box goes where. The
//! route is entered as if the other end had found it, so every short cut is a meeting.

use hashbrown::HashSet;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, Board, BoxMove, Cell};
use crate::sokoban::search::{CostModel, Event, Expander, Frontier, Reached, Revisit, SearchTree};
use crate::sokoban::work::Work;

pub(super) struct VicinitySearch<'a, const N: usize> {
    board: &'a Board<N>,
    /// Hashes of the route's positions, each less one of its boxes. A collision only widens the vicinity.
    vicinity: HashSet<u64>,
    tree: SearchTree<'a, N>,
    expander: Expander<'a, N>,
    frontier: Frontier,
}

#[inline]
fn hash(cell: Cell) -> u64 {
    let mixed = (cell.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

/// The hash of the boxes without each one in turn.
#[inline]
fn less_one<const N: usize>(boxes: Bitboard<N>) -> impl Iterator<Item = u64> {
    let whole = boxes.cells().map(hash).fold(0, u64::wrapping_add);
    boxes.cells().map(move |cell| whole.wrapping_sub(hash(cell)))
}

impl<'a, const N: usize> VicinitySearch<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, costs: CostModel, pushes: &[BoxMove]) -> Self {
        let board = &analysis.board;
        let (mut vicinity, mut boxes) = (HashSet::new(), board.start.boxes);
        for index in 0..=pushes.len() {
            less_one(boxes).for_each(|hash| _ = vicinity.insert(hash));
            if let Some(&push) = pushes.get(index) {
                boxes = board.after(Forward, boxes, push).boxes;
            }
        }
        // A PI-corral's pushes may all lead out of the vicinity.
        let expander = Expander::new(analysis, costs, Forward).without_corrals();
        let mut search =
            Self { board, vicinity, tree: SearchTree::new(board, costs), expander, frontier: Frontier::default() };
        let roots = search.tree.plant();
        search.expand(&roots[Forward]);
        search.tree.graft(&roots[Backward], pushes);
        search
    }

    /// Follows one edge.
    pub(super) fn step(&mut self) -> Event {
        if self.frontier.least_key() >= self.tree.best() {
            return Event::Finished;
        }
        if let Some(edge) = self.frontier.pop()
            && let Some(node) = self.tree.follow(Forward, edge, Revisit::IfCheaper)
        {
            self.expand(&node);
        }
        self.tree.event()
    }

    fn expand(&mut self, node: &Reached<N>) {
        for next in self.expander.expand(node, self.tree.best()).unwrap_or_default() {
            let boxes = self.board.after(Forward, node.position.boxes, next.edge.box_move()).boxes;
            if less_one(boxes).any(|hash| self.vicinity.contains(&hash)) {
                self.frontier.push(next.estimate, next.deepest_first(), next.edge);
            }
        }
    }

    pub(super) fn work(&self) -> Work {
        self.tree.work() + self.expander.work()
    }

    pub(super) fn states(&self) -> u64 {
        self.tree.states()
    }

    pub(super) fn bytes(&self) -> usize {
        self.vicinity.allocation_size() + self.tree.bytes() + self.expander.bytes() + self.frontier.bytes()
    }
}
