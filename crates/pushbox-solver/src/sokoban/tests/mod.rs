//! The tests that need to see inside the solver.
//!
//! Brute force can check only tiny levels, and with the usual thresholds those end before the dear
//! machinery starts. So the property tests draw a random `Config` with each level.

mod answers;
mod board;
mod certificates;
mod contracts;
#[cfg(feature = "generate")]
mod design;
#[cfg(feature = "generate")]
mod difficulty;
mod model;
mod questions;
mod searches;
mod signature;
mod strategies;

pub(super) use strategies::{analysed, for_all};
