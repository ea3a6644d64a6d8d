//! Solving, analyzing and rating a position of any game.

mod judge_format;
mod pool;
mod rate;
mod solver;

pub(crate) use judge_format::{JudgeFormat, write_for_judge};
pub use judge_format::{JudgeSolver, PartAnswers};
pub use solver::Solver;
