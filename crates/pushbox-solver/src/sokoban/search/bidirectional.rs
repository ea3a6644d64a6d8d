//! Sadhukhan's BAE*: pushes from the start and pulls from the goals. It is best where the heuristic is weak.
//!
//! A position's key is its estimate, plus the error that the other end's heuristic has already shown on
//! the way to it: `g + h + (g - h')`. With consistent heuristics, the least keys of the two ends add up to
//! at most twice the cost of any route not yet found.

use super::cost::{Cost, CostModel};
use super::expander::Expander;
use super::frontier::Frontier;
use super::task::{Event, Task};
use super::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BothWays;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::work::Work;

pub(crate) struct Bidirectional<'a, const N: usize> {
    costs: CostModel,
    tree: SearchTree<'a, N>,
    expanders: BothWays<Expander<'a, N>>,
    frontiers: BothWays<Frontier>,
}

impl<'a, const N: usize> Bidirectional<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel) -> Self {
        // Peeling costs a small level more than it saves.
        let expanders = BothWays::from_fn(|direction| match Expander::new(analysis, costs, direction) {
            expander if direction == Backward => expander.without_deadlock_tests(),
            expander => expander,
        });
        Self { costs, tree: SearchTree::new(&analysis.board, costs), expanders, frontiers: BothWays::default() }
    }

    fn expand(&mut self, direction: SearchDirection, node: &Reached<N>) {
        let (ours, theirs) = self.expanders.split(direction);
        let Some(successors) = ours.expand(node, self.tree.best()) else { return };
        // One move raises a consistent heuristic by at most 1, so these keys are never too high.
        let back_to_root = self.costs.pushes(theirs.estimate(&node.position).unwrap_or(0) + 1);
        for next in successors {
            // The stopping rule needs every edge between the two ends to have been looked along.
            if next.estimate < self.tree.best() && self.tree.probe(direction, next.edge) {
                let error = next.cost - back_to_root;
                self.frontiers[direction].push(next.estimate + error, 0, next.edge);
            }
        }
    }
}

impl<const N: usize> Task for Bidirectional<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.tree.tighten(best);
        let is_backward_smaller = self.frontiers[Backward].len() < self.frontiers[Forward].len();
        let direction = if is_backward_smaller { Backward } else { Forward };
        if !self.tree.is_planted() {
            let roots = self.tree.plant();
            self.expand(Forward, &roots[Forward]);
            self.expand(Backward, &roots[Backward]);
        } else if self.lower_bound() >= self.tree.best() {
            return Event::Finished;
        } else if let Some(edge) = self.frontiers[direction].pop()
            && let Some(node) = self.tree.follow(direction, edge, Revisit::IfCheaper)
        {
            self.expand(direction, &node);
        }
        self.tree.event()
    }

    fn lower_bound(&self) -> Cost {
        if !self.tree.is_planted() {
            Cost::ZERO
        } else if self.frontiers.iter().any(Frontier::is_empty) {
            Cost::INFINITE
        } else {
            (self.frontiers[Forward].least_key() + self.frontiers[Backward].least_key()).halved_upward()
        }
    }

    fn work(&self) -> Work {
        self.tree.work() + self.expanders.iter().map(Expander::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.tree.states()
    }

    fn bytes(&self) -> usize {
        let expanders: usize = self.expanders.iter().map(Expander::bytes).sum();
        self.tree.bytes() + expanders + self.frontiers.iter().map(Frontier::bytes).sum::<usize>()
    }
}
