//! Sokoban: many boxes, with routes that are proved optimal where the limits allow.
//!
//! ```
//! use std::time::Duration;
//!
//! use pushbox_solver::sokoban::{Goal, Level, Solver};
//! use pushbox_solver::{Limits, Outcome, Rules};
//!
//! let level: Level = "#######|#.$@$.#|#######".parse()?;
//! let limits = Limits::default().with_time(Duration::from_secs(5));
//! let outcome = Solver::new().with_goal(Goal::Moves).with_limits(limits).solve(&level);
//!
//! let Outcome::Optimal(route) = outcome else { panic!("it is an easy level") };
//! assert_eq!((route.pushes(), route.moves()), (2, 3));
//! assert!(level.is_won(&level.replay(&route)?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Search`](crate::Search) runs a slice at a time, and says how far it has come:
//!
//! ```
//! use std::time::Duration;
//!
//! use pushbox_solver::sokoban::{Level, Solver};
//! use pushbox_solver::{Limits, Position, Search};
//!
//! let (level, mut solver): (Level, _) = ("#######|#.$@$.#|#######".parse()?, Solver::new());
//! let mut search = Search::best_route(&mut solver, Position::start(&level), &Limits::default());
//! for _ in 0..10 {
//!     if search.run_for(Duration::from_millis(100)).is_none() {
//!         let interim = search.interim();
//!         println!("best so far {:?}, with {:?} proved", interim.route, interim.proved());
//!     }
//! }
//! assert!(search.stop().route().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
#[cfg(feature = "generate")]
mod by_moves;
mod certify;
#[cfg(feature = "generate")]
mod compose;
mod config;
mod coverage;
mod deadlock;
#[cfg(feature = "generate")]
mod difficulty;
mod engine;
mod explain;
mod fault;
mod format;
#[cfg(feature = "generate")]
mod generate;
mod heuristic;
mod level;
mod memory;
mod optimize;
mod rating;
mod reuse;
mod reverse;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod work;

#[cfg(feature = "generate")]
pub use by_moves::{generate_by_moves, generate_maze_by_moves};
pub use certify::{Uncertified, certify};
#[cfg(feature = "generate")]
pub use compose::{check_boxes, compose};
pub use engine::Helpers;
pub use fault::{Fault, ParseError};
pub use format::{Collection, Entry, Format, Reader, SavedGame, alphabet};
#[cfg(feature = "generate")]
pub use generate::generate;
pub use grid_core::Goal;
pub use level::{Level, Route};
pub use rating::rate;
pub use solver::{NotASolution, Solver};
