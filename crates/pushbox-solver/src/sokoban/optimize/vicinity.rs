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
    /// The hashes of the last position's boxes.
    parts: Vec<u64>,
    tree: SearchTree<'a, N>,
    expander: Expander<'a, N>,
    frontier: Frontier,
}

/// The hash of a set of boxes is the sum of its cells'. This gives that, and leaves the cells' in `parts`.
fn hash_all<const N: usize>(boxes: Bitboard<N>, parts: &mut Vec<u64>) -> u64 {
    parts.clear();
    for cell in boxes.cells() {
        parts.push(cell.key());
    }
    parts.iter().fold(0, |whole, &part| whole.wrapping_add(part))
}

fn add_less_one(vicinity: &mut HashSet<u64>, whole: u64, parts: &[u64]) {
    vicinity.extend(parts.iter().map(|&part| whole.wrapping_sub(part)));
}

/// Whether the position with these hashes is in the vicinity, once a box has gone `from` one cell `to` another.
fn is_near(vicinity: &HashSet<u64>, whole: u64, parts: &[u64], from: Cell, to: Cell) -> bool {
    let (gone, come) = (from.key(), to.key());
    let whole = whole.wrapping_sub(gone).wrapping_add(come);
    parts.iter().any(|&part| vicinity.contains(&whole.wrapping_sub(if part == gone { come } else { part })))
}

impl<'a, const N: usize> VicinitySearch<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, costs: CostModel, pushes: &[BoxMove]) -> Self {
        let board = &analysis.board;
        let (mut vicinity, mut parts, mut boxes) = (HashSet::new(), Vec::new(), board.start.boxes);
        for index in 0..=pushes.len() {
            let whole = hash_all(boxes, &mut parts);
            add_less_one(&mut vicinity, whole, &parts);
            if let Some(&push) = pushes.get(index) {
                boxes = board.after(Forward, boxes, push).boxes;
            }
        }
        // A PI-corral's pushes may all lead out of the vicinity.
        let expander = Expander::new(analysis, costs, Forward).without_deadlock_tests();
        let mut search = Self {
            board,
            vicinity,
            parts,
            tree: SearchTree::new(board, costs),
            expander,
            frontier: Frontier::default(),
        };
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
        let Some(successors) = self.expander.expand(node, self.tree.best()) else { return };
        let whole = hash_all(node.position.boxes, &mut self.parts);
        for next in successors {
            let push = next.edge.box_move();
            if is_near(&self.vicinity, whole, &self.parts, push.from, self.board.numbering.destination(push)) {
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
