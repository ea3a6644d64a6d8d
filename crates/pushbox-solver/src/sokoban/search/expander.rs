//! The edges worth following from a position. This is where a best-first search meets the heuristic and
//! the deadlock tests.

use super::cost::{Cost, CostModel};
use super::frontier::Edge;
use super::tree::Reached;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, MoveSet, Position, SearchDirection};
use crate::sokoban::deadlock::{DeadlockDetector, pi_corral_pushes};
use crate::sokoban::heuristic::MatchingHeuristic;
use crate::sokoban::work::{self, Work};

/// An edge, with what is known of the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Successor {
    pub(crate) edge: Edge,
    /// The cost from the root: g.
    pub(crate) cost: Cost,
    /// At most the heuristic's bound there: h.
    pub(crate) pushes_left: i32,
    /// What no route through it beats: f.
    pub(crate) estimate: Cost,
    /// Whether it moves the box that moved last.
    pub(crate) moves_same_box: bool,
}

/// Expands the positions of one end of a search.
#[derive(Debug)]
pub(crate) struct Expander<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    costs: CostModel,
    direction: SearchDirection,
    heuristic: MatchingHeuristic<'a, N>,
    /// Absent if only the heuristic prunes.
    deadlocks: Option<DeadlockDetector<'a, N>>,
    successors: Vec<Successor>,
    work: Work,
}

impl<'a, const N: usize> Expander<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel, direction: SearchDirection) -> Self {
        let deadlocks = Some(DeadlockDetector::new(analysis, direction, analysis.config.corral_positions));
        let heuristic = MatchingHeuristic::new(analysis, direction);
        Self { analysis, costs, direction, heuristic, deadlocks, successors: Vec::new(), work: 0 }
    }

    pub(crate) fn with_corral_positions(self, positions: usize) -> Self {
        Self { deadlocks: Some(DeadlockDetector::new(self.analysis, self.direction, positions)), ..self }
    }

    pub(crate) fn without_deadlock_tests(self) -> Self {
        Self { deadlocks: None, ..self }
    }

    /// The heuristic's bound, or `None` if the position is lost.
    pub(crate) fn estimate(&mut self, position: &Position<N>) -> Option<i32> {
        self.heuristic.estimate(position)
    }

    /// The edges that may lead to a route that costs less than `best`, or `None` if the position is ruled
    /// out as a whole.
    pub(crate) fn expand(&mut self, node: &Reached<N>, best: Cost) -> Option<&[Successor]> {
        // 1. The bound may show that the position is lost, or cannot beat the best route.
        let pushes_left = self.heuristic.estimate(&node.position)?;
        if node.cost + self.costs.pushes(pushes_left) >= best {
            return None;
        }

        // 2. A deadlock test may show that it is lost, or a corral narrow the moves down.
        let moves = self.moves(node)?;

        // 3. Walk to each move, nearest first.
        self.successors.clear();
        let (board, direction, counts_walking) = (&self.analysis.board, self.direction, self.costs.counts_walking());
        let add = |walk: usize, made: BoxMove| self.add(node, walk, made, pushes_left, best);
        let layers = board.walk_to_moves(direction, &node.position, &moves, counts_walking, add);
        self.work += work::bfs_layers(N, layers);
        Some(&self.successors)
    }

    /// The moves worth trying, or `None` if the position is lost.
    #[inline]
    fn moves(&mut self, node: &Reached<N>) -> Option<MoveSet<N>> {
        let (analysis, region) = (self.analysis, node.region);
        let boxes: Bitboard<N> = node.position.boxes;
        if self.deadlocks.as_mut().zip(node.moved).is_some_and(|(tests, moved)| tests.is_dead(boxes, region, moved)) {
            return None;
        }
        if self.deadlocks.is_some() && self.direction == SearchDirection::Forward {
            self.work += work::find_pi_corral(N);
            // Where moves count, a PI-corral may only rule out every push.
            if let Some(pushes) = pi_corral_pushes(analysis, boxes, region, analysis.board.goals)
                && (pushes.is_empty() || !self.costs.counts_walking())
            {
                analysis.config.coverage.hit(if pushes.is_empty() {
                    "PI-corral deadlock"
                } else {
                    "PI-corral pruning"
                });
                return Some(pushes);
            }
        }
        Some(analysis.live_moves(self.direction, boxes, region))
    }

    #[inline]
    fn add(&mut self, node: &Reached<N>, walk: usize, made: BoxMove, parent_pushes_left: i32, best: Cost) {
        let Some(change) = self.heuristic.least_change(made) else { return };
        self.work += work::queue_edge(N);
        let pushes_left = (parent_pushes_left + change).max(0);
        let cost = node.cost + self.costs.total(1, walk);
        let estimate = cost + self.costs.pushes(pushes_left);
        if estimate < best {
            let (edge, moves_same_box) = (Edge::new(node.id, walk, made), node.moved == Some(made.from));
            self.successors.push(Successor { edge, cost, pushes_left, estimate, moves_same_box });
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.heuristic.work() + self.deadlocks.as_ref().map_or(0, DeadlockDetector::work)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.heuristic.bytes() + self.deadlocks.as_ref().map_or(0, DeadlockDetector::bytes)
    }
}

impl Successor {
    /// A*'s order among equal estimates: the deepest first, and then going on with the same box.
    #[inline]
    pub(crate) fn deepest_first(&self) -> i32 {
        2 * self.pushes_left - i32::from(self.moves_same_box)
    }
}
