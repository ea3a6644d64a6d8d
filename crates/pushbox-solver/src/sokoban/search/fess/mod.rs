//! Feature-space search: any route, fast. After Shoham and Schaeffer, "The FESS Algorithm", CoG 2020.
//!
//! A macro move takes one box any distance. Positions are sorted into cells by their features, and the
//! cells take turns, so progress of any kind gets its share of the time. Within a cell, the moves that
//! advisors chose come first. It proves nothing.

mod advisors;
mod evaluator;
mod features;
mod macro_moves;
mod plan;
mod search;
mod space;

pub(crate) use plan::SinkRule;
pub(crate) use search::{Fess, Packing};
