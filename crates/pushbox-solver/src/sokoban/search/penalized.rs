//! A* with penalties, for the fewest pushes.
//!
//! A penalty is dear, so a position is asked only whether it is over what its key leaves. If it is, the position
//! goes back on the frontier under a higher key. Among equal keys, those that pack the goals in a good order go first.

use super::cost::{Cost, CostModel};
use super::expander::Expander;
use super::frontier::{Edge, Frontier};
use super::packing::Packing;
use super::task::{Event, Task};
use super::tree::{Reached, Revisit, SearchTree};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::Parity;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::heuristic::{Clearing, Detours, PenaltySearch, Verdict};
use crate::sokoban::work::Work;

pub(crate) struct Penalized<'a, const N: usize> {
    /// No route has fewer pushes.
    least_pushes: i32,
    parity: Parity,
    tree: SearchTree<'a, N>,
    expander: Expander<'a, N>,
    frontier: Frontier,
    detours: Detours,
    penalties: PenaltySearch<'a, N>,
    packing: Packing<'a, N>,
}

impl<'a, const N: usize> Penalized<'a, N> {
    /// It must be proved that no route has fewer than `least_pushes`.
    pub(crate) fn new(analysis: &'a Analysis<N>, least_pushes: u64) -> Self {
        let (board, detours, costs) = (&analysis.board, Detours::new(analysis, Forward), CostModel::PUSHES);
        Self {
            least_pushes: least_pushes as i32,
            parity: board.parity(),
            tree: SearchTree::new(board, costs),
            expander: Expander::new(analysis, costs, Forward),
            frontier: Frontier::default(),
            penalties: PenaltySearch::new(Clearing::new(analysis, &detours, Forward, board.goals)),
            packing: Packing::new(analysis, &detours),
            detours,
        }
    }

    /// No route through the `node` has fewer than `pushes`.
    fn expand(&mut self, node: &Reached<N>, pushes: i32) {
        let (parity, best) = (self.parity, self.tree.best());
        let key = |pushes: i32| Cost::from_first(parity.round_up(pushes as u64));

        // 1. Put it off if it needs more pushes than that.
        let Some(base) = self.detours.base(&node.position) else { return };
        let unhindered = node.cost.first() as i32 + base;
        let verdict = match pushes - unhindered {
            ..0 => Verdict::Over(0),
            budget => self.penalties.judge(node.position.boxes, node.region, budget, node.moved.unwrap_or_default()),
        };
        match verdict {
            Verdict::Within => {}
            Verdict::Lost => return,
            Verdict::Paused => return self.frontier.push(key(pushes), i32::MIN, Edge::back_to(node.id)),
            Verdict::Over(penalty) => {
                let key = key(unhindered + penalty);
                if key < best {
                    self.frontier.push(key, i32::MIN, Edge::back_to(node.id));
                }
                return;
            }
        }

        // 2. Queue its edges.
        for next in self.expander.expand(node, best).unwrap_or_default() {
            let Some(detour) = self.detours.of(next.edge.box_move()) else { continue };
            let key = next.estimate.max(key(pushes.max(unhindered + detour)));
            if key < best {
                self.frontier.push(key, self.packing.tie(node.position.boxes, next), next.edge);
            }
        }
    }
}

impl<const N: usize> Task for Penalized<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        self.tree.tighten(best);
        let key = self.frontier.least_key();
        if !self.tree.is_planted() {
            let roots = self.tree.plant();
            self.expand(&roots[Forward], self.least_pushes);
        } else if key >= self.tree.best() {
            return Event::Finished;
        } else if let Some(edge) = self.frontier.pop() {
            let node = match edge.goes_nowhere() {
                true => Some(self.tree.recall(edge.parent)),
                false => self.tree.follow(Forward, edge, Revisit::IfCheaper),
            };
            node.inspect(|node| self.expand(node, key.first() as i32));
        }
        self.tree.event()
    }

    fn lower_bound(&self) -> Cost {
        if self.tree.is_planted() { self.frontier.least_key() } else { Cost::ZERO }
    }

    fn work(&self) -> Work {
        let penalties = self.detours.work + self.penalties.work() + self.packing.work();
        self.tree.work() + self.expander.work() + penalties
    }

    fn states(&self) -> u64 {
        self.tree.states()
    }

    fn bytes(&self) -> usize {
        let penalties = self.detours.bytes() + self.penalties.bytes() + self.packing.bytes();
        self.tree.bytes() + self.expander.bytes() + self.frontier.bytes() + penalties
    }
}
