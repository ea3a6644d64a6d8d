//! The solvers of the last few boards, kept so that questions along an episode share their work.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use puzzle_kit::{Goal, Helpers, Puzzle, Solver};

/// Each may hold tables that grow with the time spent on its board.
const KEPT: usize = 8;

/// The board without its pieces, the goal, and the number of helpers.
type Key = (Vec<u8>, Goal, usize);

/// The latest is first.
static SOLVERS: Mutex<VecDeque<(Key, Solver)>> = Mutex::new(VecDeque::new());

/// A solver that knows nothing of earlier questions.
pub(crate) fn fresh(goal: Goal, helpers: usize) -> Solver {
    Solver::new().with_goal(goal).with_helpers(Helpers::new(helpers))
}

/// The solver that has had the earlier questions about this board, wherever its pieces stood.
pub(crate) fn shared(puzzle: &Puzzle, goal: Goal, helpers: usize) -> Solver {
    let key = (puzzle.ground_fingerprint(), goal, helpers);
    let mut solvers = SOLVERS.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = solvers.iter().position(|(known, _)| *known == key).and_then(|place| solvers.remove(place));
    let solver = kept.map_or_else(|| fresh(goal, helpers), |(_, solver)| solver);
    solvers.truncate(KEPT - 1);
    solvers.push_front((key, solver.clone()));
    solver
}
