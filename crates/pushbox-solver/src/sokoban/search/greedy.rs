//! Greedy best-first search from both ends in turn, by the heuristic alone or by [`Novelty`] first.
//!
//! Its routes may be long. But it is complete and all its pruning is sound, so either end running dry
//! proves that there is no route.

use std::sync::Arc;

use super::cost::{Cost, CostModel};
use super::expander::{Expander, Successor};
use super::frontier::Frontier;
use super::meeting::{MeetingTable, Trail};
use super::novelty::Novelty;
use super::seed::Seed;
use super::task::{Event, Task};
use super::transposition::EntryId;
use super::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Backward, Forward};
use crate::sokoban::board::{BothWays, BoxMove};
use crate::sokoban::work::Work;

const COSTS: CostModel = CostModel::PUSHES;

pub(crate) struct Greedy<'a, const N: usize> {
    tree: SearchTree<'a, N>,
    expanders: BothWays<Expander<'a, N>>,
    frontiers: BothWays<Frontier>,
    novelties: BothWays<Option<Novelty<'a, N>>>,
    trail: Option<Trail<'a, N>>,
    seed: Seed,
    /// The end whose turn is next.
    direction: SearchDirection,
}

impl<'a, const N: usize> Greedy<'a, N> {
    /// By the heuristic alone.
    pub(crate) fn new(analysis: &'a Analysis<N>, seed: Seed) -> Self {
        let expanders = BothWays::from_fn(|direction| {
            Expander::new(analysis, COSTS, direction).with_corral_positions(analysis.config.greedy_corral_positions)
        });
        let (tree, frontiers, novelties) =
            (SearchTree::new(&analysis.board, COSTS), BothWays::default(), BothWays::default());
        Self { tree, expanders, frontiers, novelties, trail: None, seed, direction: Forward }
    }

    /// It takes novel positions first, and meets the other finders.
    pub(crate) fn by_novelty(analysis: &'a Analysis<N>, meetings: Arc<MeetingTable<N>>, seed: Seed) -> Self {
        let novelties = BothWays::from_fn(|direction| Some(Novelty::new(analysis, direction, seed)));
        Self { novelties, trail: Some(Trail::new(&analysis.board, meetings)), ..Self::new(analysis, seed) }
    }

    /// It gives the pushes of a route, if it meets another finder.
    fn expand(
        &mut self,
        direction: SearchDirection,
        parent: Option<EntryId>,
        node: &Reached<N>,
    ) -> Option<Vec<BoxMove>> {
        let successors = self.expanders[direction].expand(node, self.tree.best())?;
        let (frontier, seed) = (&mut self.frontiers[direction], self.seed);
        let mut queue = |key: i32, next: &Successor| {
            let from = next.edge.box_move().from;
            let tie = if next.moves_same_box { -1 } else { seed.noise(from, from) % 2 };
            frontier.push(COSTS.pushes(key), tie, next.edge);
        };
        match &mut self.novelties[direction] {
            Some(novelty) => novelty.rank(node.position.boxes, successors, queue),
            None => successors.iter().for_each(|next| queue(next.pushes_left, next)),
        }
        self.trail.as_mut()?.extend(direction, parent, node, successors)
    }
}

impl<const N: usize> Task for Greedy<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.tree.tighten(best);
        let met = if !self.tree.is_planted() {
            let roots = self.tree.plant();
            self.expand(Forward, None, &roots[Forward]).or(self.expand(Backward, None, &roots[Backward]))
        } else if self.frontiers.iter().any(Frontier::is_empty) {
            return Event::Finished;
        } else {
            let direction = self.direction;
            self.direction = direction.reversed();
            self.frontiers[direction].pop().and_then(|edge| {
                let node = self.tree.follow(direction, edge, Revisit::Never)?;
                self.expand(direction, Some(edge.parent), &node)
            })
        };
        match (self.tree.event(), met) {
            (Event::Working, Some(pushes)) => Event::Found(pushes),
            (event, _) => event,
        }
    }

    /// Once a route is known it skips positions by their cost, which need not be their least. From then on
    /// running dry proves nothing.
    fn lower_bound(&self) -> Cost {
        let has_run_dry = self.tree.is_planted() && self.frontiers.iter().any(Frontier::is_empty);
        if has_run_dry && self.tree.best() == Cost::INFINITE { Cost::INFINITE } else { Cost::ZERO }
    }

    fn work(&self) -> Work {
        let novelties: Work = self.novelties.iter().flatten().map(Novelty::work).sum();
        let trail = self.trail.as_ref().map_or(0, |trail| trail.work);
        self.tree.work() + novelties + trail + self.expanders.iter().map(Expander::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.tree.states()
    }

    fn bytes(&self) -> usize {
        let expanders: usize = self.expanders.iter().map(Expander::bytes).sum();
        let novelties: usize = self.novelties.iter().flatten().map(Novelty::bytes).sum();
        let frontiers: usize = self.frontiers.iter().map(Frontier::bytes).sum();
        self.tree.bytes() + expanders + novelties + frontiers + self.trail.as_ref().map_or(0, Trail::bytes)
    }
}
