//! Feature-space search with a packing plan. After Shoham and Schaeffer, "The FESS Algorithm", CoG 2020.
//!
//! Positions are sorted into cells by their features, and the cells take turns, so progress of any kind gets its
//! share of the time. Within a cell, the moves that advisors chose come first. It is best where goals crowd together.

mod advisors;
mod evaluator;
mod features;
mod plan;
mod planner;
mod search;

pub(crate) use planner::SinkRule;
pub(crate) use search::Fess;
