//! Lower bounds on the pushes that a position still needs.
//!
//! | heuristic | admissible | consistent |
//! |---|---|---|
//! | [`MatchingHeuristic`] | yes | yes |
//! | [`Detours::base`] and a [`PenaltySearch`]'s penalty | yes | no |
//!
//! A* needs an admissible one. The search from both ends needs a consistent one: one move lowers it by at
//! most 1. A new one gets a file and a row here, a call in `search/expander.rs`, and a contract in
//! `sokoban/tests/contracts.rs`. The matching also runs the freeze test, and the searches by macro moves use it
//! as a deadlock test.

mod assignment;
mod hungarian;
mod matching;
mod penalty;

pub(crate) use assignment::Assignment;
pub(crate) use matching::MatchingHeuristic;
pub(crate) use penalty::{
    Clearing, Detours, Group, Journal, LOST, LemmaId, MAX_PENALTY_WORDS, PenaltySearch, Rule, Verdict, normalised,
};
