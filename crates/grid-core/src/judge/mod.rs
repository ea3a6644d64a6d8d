//! Judging what someone claims of a puzzle: each route is replayed, and any optimal one is accepted.
//!
//! The solver crates show a [`Judge`] at work.

mod claim;
mod compare;
mod referee;
mod ruling;

pub use claim::Claim;
pub use referee::Judge;
pub use ruling::{Ruling, Verdict};
