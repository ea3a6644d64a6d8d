//! A*, forward, deepest first among equals. It is best where the heuristic is nearly exact.
//!
//! The heuristic must be admissible. It need not be consistent, as a cheaper way to a position reopens it.

use super::cost::{Cost, CostModel};
use super::expander::Expander;
use super::frontier::Frontier;
use super::task::{Event, Task};
use super::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::work::Work;

pub(crate) struct AStar<'a, const N: usize> {
    tree: SearchTree<'a, N>,
    expander: Expander<'a, N>,
    frontier: Frontier,
}

impl<'a, const N: usize> AStar<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel) -> Self {
        let (tree, expander) = (SearchTree::new(&analysis.board, costs), Expander::new(analysis, costs, Forward));
        Self { tree, expander, frontier: Frontier::default() }
    }

    fn expand(&mut self, node: &Reached<N>) {
        for next in self.expander.expand(node, self.tree.best()).unwrap_or_default() {
            self.frontier.push(next.estimate, next.deepest_first(), next.edge);
        }
    }
}

impl<const N: usize> Task for AStar<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.tree.tighten(best);
        if !self.tree.is_planted() {
            let roots = self.tree.plant();
            self.expand(&roots[Forward]);
        } else if self.lower_bound() >= self.tree.best() {
            return Event::Finished;
        } else if let Some(edge) = self.frontier.pop()
            && let Some(node) = self.tree.follow(Forward, edge, Revisit::IfCheaper)
        {
            self.expand(&node);
        }
        self.tree.event()
    }

    fn lower_bound(&self) -> Cost {
        if self.tree.is_planted() { self.frontier.least_key() } else { Cost::ZERO }
    }

    fn work(&self) -> Work {
        self.tree.work() + self.expander.work()
    }

    fn states(&self) -> u64 {
        self.tree.states()
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.expander.bytes() + self.frontier.bytes()
    }
}
