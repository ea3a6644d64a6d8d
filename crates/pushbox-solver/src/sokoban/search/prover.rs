//! The A* that suits a level and a goal.

use super::astar::AStar;
use super::cost::CostModel;
use super::penalized::Penalized;
use super::task::Task;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::heuristic::MAX_PENALTY_WORDS;

/// It must be proved that no route has fewer than `least_pushes`.
pub(crate) fn forward_prover<const N: usize>(
    analysis: &Analysis<N>,
    costs: CostModel,
    least_pushes: u64,
) -> Box<dyn Task + '_> {
    if const { N <= MAX_PENALTY_WORDS } && costs == CostModel::PUSHES {
        Box::new(Penalized::new(analysis, least_pushes))
    } else {
        Box::new(AStar::new(analysis, costs))
    }
}
