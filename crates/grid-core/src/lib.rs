#![doc = include_str!("../README.md")]

pub mod analysis;
mod bit_grid;
mod budget;
mod goal;
mod grid;
mod holding;
pub mod judge;
mod limits;
mod meter;
mod outcome;
mod pos;
mod progress;
mod puzzle;
#[cfg(feature = "generate")]
pub mod random;
mod rating;
mod recall;
mod rules;
mod search;
mod solve;
mod symmetry;
pub mod text;

pub use bit_grid::BitGrid;
pub use budget::Budget;
pub use goal::{Goal, Metric, Metrics, UnknownGoal};
pub use grid::Grid;
#[doc(hidden)]
pub use holding::Holding;
pub use limits::{Limit, Limits};
pub use outcome::{Outcome, Stats};
pub use pos::{Direction, Pos};
pub use progress::{Interim, Progress};
pub use puzzle::{ForeignState, Position, Puzzle};
#[doc(hidden)]
pub use puzzle::{illegal_step, not_a_route};
pub use rating::{Rating, Tier};
#[doc(hidden)]
pub use recall::Recall;
pub use rules::{ReplayError, Rules};
pub use search::Search;
#[doc(hidden)]
pub use search::block_on;
pub use solve::{Solution, Solve};
#[doc(hidden)]
pub use symmetry::Symmetry;
