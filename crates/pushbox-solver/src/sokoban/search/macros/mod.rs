//! Search by macro moves, each of which takes one box any distance. It finds routes, and proves nothing.
//!
//! A [`MacroSearch`] is told by its [`Guide`] which positions are good. `fess`, `middle` and `dive` have the guides.

mod guide;
mod moves;
mod search;
mod space;

pub(super) use guide::{Candidate, Guide, Rank, Score};
pub(super) use moves::{Destinations, MacroMoveGenerator};
pub(super) use search::MacroSearch;
pub(super) use space::{FeatureSpace, Pending};
