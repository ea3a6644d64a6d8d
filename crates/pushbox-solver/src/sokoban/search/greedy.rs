//! Greedy best-first search from both ends in turn, by the heuristic alone.
//!
//! Its routes may be long. But it is complete and all its pruning is sound, so either end running dry
//! proves that there is no route.

use super::cost::{Cost, CostModel};
use super::expander::Expander;
use super::frontier::Frontier;
use super::task::{Event, Task};
use super::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BothWays;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::work::Work;

const COSTS: CostModel = CostModel::PUSHES;

pub(crate) struct Greedy<'a, const N: usize> {
    tree: SearchTree<'a, N>,
    expanders: BothWays<Expander<'a, N>>,
    frontiers: BothWays<Frontier>,
    /// The end whose turn is next.
    direction: SearchDirection,
}

impl<'a, const N: usize> Greedy<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>) -> Self {
        let expanders = BothWays::from_fn(|direction| Expander::new(analysis, COSTS, direction));
        let tree = SearchTree::new(&analysis.board, COSTS);
        Self { tree, expanders, frontiers: BothWays::default(), direction: Forward }
    }

    fn expand(&mut self, direction: SearchDirection, node: &Reached<N>) {
        for next in self.expanders[direction].expand(node, self.tree.best()).unwrap_or_default() {
            self.frontiers[direction].push(COSTS.pushes(next.pushes_left), -i32::from(next.moves_same_box), next.edge);
        }
    }
}

impl<const N: usize> Task for Greedy<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.tree.tighten(best);
        if !self.tree.is_planted() {
            let roots = self.tree.plant();
            self.expand(Forward, &roots[Forward]);
            self.expand(Backward, &roots[Backward]);
        } else if self.frontiers.iter().any(Frontier::is_empty) {
            return Event::Finished;
        } else {
            let direction = self.direction;
            self.direction = direction.reversed();
            if let Some(edge) = self.frontiers[direction].pop()
                && let Some(node) = self.tree.follow(direction, edge, Revisit::Never)
            {
                self.expand(direction, &node);
            }
        }
        self.tree.event()
    }

    /// Once a route is known it skips positions by their cost, which need not be their least. From then on
    /// running dry proves nothing.
    fn lower_bound(&self) -> Cost {
        let has_run_dry = self.tree.is_planted() && self.frontiers.iter().any(Frontier::is_empty);
        if has_run_dry && self.tree.best() == Cost::INFINITE { Cost::INFINITE } else { Cost::ZERO }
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
