//! Tests that prove a position lost, or a push needless. Proofs rest on them, so each must be sound.
//!
//! A new one gets a file here, a call in `detector.rs`, and a contract
//! in `sokoban/tests/contracts.rs`. The freeze test is called by the heuristic, which makes walls of frozen
//! boxes. Dead cells are a table, so they are in `analysis`.

mod corral;
mod detector;
mod freeze;
mod peel;
mod pi_corral;
mod reduce;

pub(crate) use detector::DeadlockDetector;
pub(crate) use freeze::frozen_boxes;
pub(crate) use peel::stuck_boxes;
pub(crate) use pi_corral::{pi_corral, pi_corral_pushes};
pub(crate) use reduce::reduce;
