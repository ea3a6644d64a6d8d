//! The searches, and the parts that they share. Each search is a [`Task`], so that they can take turns.
//!
//! | search | proves | needs |
//! |---|---|---|
//! | `AStar` | the optimum | an admissible heuristic |
//! | `Penalized` | the fewest pushes | the same, and penalties |
//! | [`Bidirectional`] | the optimum | a consistent heuristic |
//! | [`Greedy`], plain or by novelty | only `Impossible` | sound deadlock tests |
//! | [`TwoPass`] | the optimum, if the pushes come first | detours |
//! | [`Waves`] | the optimum | detours |
//! | [`Penalties`] | a bound on the pushes, by [`StartBound`]; `Tight` then looks for a route that meets it | penalties |
//! | [`Middle`], [`Fess`], [`Dive`] | nothing | |
//!
//! [`forward_prover`] chooses between `AStar` and `Penalized`. [`PushesFirst`] wraps a prover of pushes, for a goal that
//! counts the moves next.
//!
//! | shared part | its job | used by |
//! |---|---|---|
//! | `SearchTree`, `Expander`, `Frontier` | the positions reached, their edges, and the edges still to follow | `AStar`, `Penalized`, `Bidirectional`, `Greedy`, `Tight` |
//! | [`Weights`] | the keys for Dijkstra's algorithm from both ends | `TwoPass`, `Waves` |
//! | `Packing` | ranks the order in which goals are filled | `Penalized`, `Tight` |
//! | `macros` | search by macro moves | `Middle`, `Fess`, `Dive` |
//! | [`MeetingTable`], `Pairs` | where finders meet, and which positions are novel | `macros`, `Greedy` by novelty |

mod astar;
mod bidirectional;
mod cost;
mod dive;
mod expander;
mod fess;
mod frontier;
mod greedy;
mod macros;
mod meeting;
mod middle;
mod novelty;
mod packing;
mod pairs;
mod penalized;
mod penalties;
mod prover;
mod pushes_first;
mod seed;
mod sketch;
mod start_bound;
mod task;
mod tight;
mod transposition;
mod tree;
mod two_pass;
mod waves;
mod weights;

#[cfg(test)]
pub(crate) use astar::AStar;
pub(crate) use bidirectional::Bidirectional;
pub(crate) use cost::{Cost, CostModel};
pub(crate) use dive::{Dive, chain_depth};
#[cfg(test)]
pub(crate) use expander::Expander;
pub(crate) use fess::{Fess, SinkRule};
pub(crate) use greedy::Greedy;
#[cfg(test)]
pub(crate) use meeting::Key;
pub(crate) use meeting::MeetingTable;
pub(crate) use middle::{Middle, Style};
pub(crate) use penalties::Penalties;
pub(crate) use prover::forward_prover;
pub(crate) use pushes_first::PushesFirst;
pub(crate) use seed::Seed;
pub(crate) use sketch::Sketch;
pub(crate) use start_bound::StartBound;
pub(crate) use task::{Event, News, Task};
pub(crate) use transposition::TranspositionTable;
#[cfg(test)]
pub(crate) use tree::{Reached, SearchTree};
pub(crate) use two_pass::TwoPass;
pub(crate) use waves::{Front, MAX_WAVE_WORDS, Placings, Wave, Waves};
pub(crate) use weights::Weights;
