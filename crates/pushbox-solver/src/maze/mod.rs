//! Pushing Boxes: one box, one target.

mod explain;
mod fault;
mod format;
#[cfg(feature = "generate")]
mod generate;
mod model;
mod rating;
mod search;

pub use fault::{Fault, ParseError};
pub use format::{Reader, statement, validate};
#[cfg(feature = "generate")]
pub use generate::generate;
pub use model::Maze;
pub use rating::rate;
pub use search::{Algorithm, Solver};
