//! Greedy best-first search from both ends in turn, by the heuristic alone or by [`Novelty`] first.
//!
//! Its routes may be long. But it is complete and all its pruning is sound, so either end running dry
//! proves that there is no route.

use super::cost::{Cost, CostModel};
use super::expander::{Expander, Successor};
use super::frontier::Frontier;
use super::novelty::{Novelty, NoveltyMeasure};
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
    novelties: BothWays<Option<Novelty<'a, N>>>,
    /// The end whose turn is next.
    direction: SearchDirection,
}

impl<'a, const N: usize> Greedy<'a, N> {
    /// Given a `measure`, it takes novel positions first.
    pub(crate) fn new(analysis: &'a Analysis<N>, measure: Option<NoveltyMeasure>) -> Self {
        let expanders = BothWays::from_fn(|direction| {
            Expander::new(analysis, COSTS, direction).with_corral_positions(analysis.config.greedy_corral_positions)
        });
        let novelties = BothWays::from_fn(|direction| Some(Novelty::new(analysis, direction, measure?)));
        let tree = SearchTree::new(&analysis.board, COSTS);
        Self { tree, expanders, frontiers: BothWays::default(), novelties, direction: Forward }
    }

    fn expand(&mut self, direction: SearchDirection, node: &Reached<N>) {
        let successors = self.expanders[direction].expand(node, self.tree.best()).unwrap_or_default();
        let frontier = &mut self.frontiers[direction];
        let mut queue =
            |key: i32, next: &Successor| frontier.push(COSTS.pushes(key), -i32::from(next.moves_same_box), next.edge);
        match &mut self.novelties[direction] {
            Some(novelty) => novelty.rank(node.position.boxes, successors, queue),
            None => successors.iter().for_each(|next| queue(next.pushes_left, next)),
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
        let novelties: Work = self.novelties.iter().flatten().map(Novelty::work).sum();
        self.tree.work() + novelties + self.expanders.iter().map(Expander::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.tree.states()
    }

    fn bytes(&self) -> usize {
        let expanders: usize = self.expanders.iter().map(Expander::bytes).sum();
        let novelties: usize = self.novelties.iter().flatten().map(Novelty::bytes).sum();
        self.tree.bytes() + expanders + novelties + self.frontiers.iter().map(Frontier::bytes).sum::<usize>()
    }
}
