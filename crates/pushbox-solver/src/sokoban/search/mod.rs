//! The searches, one to a file. Each is a [`Task`], so that they can take turns.
//!
//! | search | proves | needs |
//! |---|---|---|
//! | [`AStar`] | the optimum | an admissible heuristic |
//! | [`Bidirectional`] | the optimum | a consistent heuristic |
//! | [`Greedy`] | only `Impossible` | sound deadlock tests |
//! | [`Middle`], [`Fess`] | nothing | |
//!
//! The first three go a push at a time, and are built of the same parts: a [`SearchTree`] of the positions
//! reached, an [`Expander`] that gives a position's edges, and a [`Frontier`] of those still to follow.
//! The others are built on `macros`, and find each other in a [`MeetingTable`].

mod astar;
mod bidirectional;
mod cost;
mod expander;
mod fess;
mod frontier;
mod greedy;
mod macros;
mod meeting;
mod middle;
mod novelty;
mod penalized;
mod prover;
mod pushes_first;
mod sketch;
mod start_bound;
mod task;
mod transposition;
mod tree;
mod two_pass;

pub(crate) use astar::AStar;
pub(crate) use bidirectional::Bidirectional;
pub(crate) use cost::{Cost, CostModel};
pub(crate) use expander::Expander;
pub(crate) use fess::{Fess, SinkRule};
pub(crate) use frontier::{Edge, Frontier};
pub(crate) use greedy::Greedy;
pub(crate) use macros::Seed;
pub(crate) use meeting::MeetingTable;
pub(crate) use middle::{Middle, Style};
pub(crate) use novelty::Progress;
pub(crate) use sketch::Sketch;
pub(crate) use task::{Event, Task};
pub(crate) use transposition::{EntryId, TranspositionTable};
pub(crate) use tree::{Reached, Revisit, SearchTree};
