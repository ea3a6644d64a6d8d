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

mod fault;
mod format;
#[cfg(feature = "generate")]
mod generate;
mod level;
mod search;
#[cfg(test)]
mod tests;

pub use fault::{Fault, ParseError};
pub use format::Reader;
#[cfg(feature = "generate")]
pub use generate::generate;
pub use level::Level;
pub use search::{Goal, Helpers, Solver};

/// A route in `L U R D` letters.
pub type Route = crate::Route<crate::Lurd>;
