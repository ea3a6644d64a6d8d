//! The edges worth following from a position. This is where a best-first search meets the heuristic and
//! the deadlock tests.

use super::cost::{Cost, CostModel};
use super::frontier::Edge;
use super::tree::Reached;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, MoveSet, Position, SearchDirection};
use crate::sokoban::deadlock::{CorralSearch, pi_corral_pushes};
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
    /// Absent if corrals are not looked at. They say nothing of pulls.
    corrals: Option<CorralSearch<'a, N>>,
    successors: Vec<Successor>,
    work: Work,
}

impl<'a, const N: usize> Expander<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, costs: CostModel, direction: SearchDirection) -> Self {
        let is_forward = direction == SearchDirection::Forward;
        let corrals = is_forward.then(|| CorralSearch::new(analysis, analysis.config.corral_positions));
        let heuristic = MatchingHeuristic::new(analysis, direction);
        Self { analysis, costs, direction, heuristic, corrals, successors: Vec::new(), work: 0 }
    }

    pub(crate) fn with_corral_positions(self, positions: usize) -> Self {
        Self { corrals: self.corrals.map(|_| CorralSearch::new(self.analysis, positions)), ..self }
    }

    pub(crate) fn without_corrals(self) -> Self {
        Self { corrals: None, ..self }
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

        // 2. A corral may show that it is lost, or narrow the moves down.
        let moves = self.moves(node)?;

        // 3. Walk to each move, nearest first.
        self.successors.clear();
        let (board, direction, counts_walking) = (&self.analysis.board, self.direction, self.costs.counts_walking());
        let add = |walk: usize, made: BoxMove| self.add(node, walk, made, pushes_left, best);
        let layers = board.walk_to_moves(direction, &node.position, &moves, counts_walking, add);
        self.work += work::bfs_layers(N, layers);
        Some(&self.successors)
    }

    /// The moves worth trying, or `None` if a corral shows that the position is lost.
    #[inline]
    fn moves(&mut self, node: &Reached<N>) -> Option<MoveSet<N>> {
        let (analysis, region) = (self.analysis, node.region);
        let boxes: Bitboard<N> = node.position.boxes;
        if let Some(corrals) = &mut self.corrals {
            self.work += work::find_pi_corral(N);
            if node.moved.is_some_and(|moved| corrals.is_dead(boxes, region, moved)) {
                return None;
            }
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
        self.work + self.heuristic.work() + self.corrals.as_ref().map_or(0, CorralSearch::work)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.heuristic.bytes() + self.corrals.as_ref().map_or(0, CorralSearch::bytes)
    }
}

impl Successor {
    /// A*'s order among equal estimates: the deepest first, and then going on with the same box.
    #[inline]
    pub(crate) fn deepest_first(&self) -> i32 {
        2 * self.pushes_left - i32::from(self.moves_same_box)
    }
}
