#![doc = include_str!("../README.md")]

pub mod analysis;
mod bit_grid;
mod goal;
mod grid;
pub mod judge;
mod limits;
mod outcome;
mod pos;
mod puzzle;
#[cfg(feature = "generate")]
pub mod random;
mod recall;
mod rules;
mod solve;
pub mod text;

pub use bit_grid::BitGrid;
pub use goal::{Goal, Metric, Metrics};
pub use grid::Grid;
#[doc(hidden)]
pub use limits::Holding;
pub use limits::{Budget, Limit, Limits, Progress};
pub use outcome::{Outcome, Stats};
pub use pos::{Direction, Pos};
#[doc(hidden)]
pub use puzzle::not_a_route;
pub use puzzle::{ForeignState, Position, Puzzle};
#[doc(hidden)]
pub use recall::Recall;
pub use rules::{ReplayError, Rules};
pub use solve::{Solution, Solve};
