//! Shortening a route that is already known. Nothing here proves anything.
//!
//! A `Draft` of a route is improved a stretch at a time: by rearrangement, by a search of its vicinity, or by solving
//! the stretch afresh. A `Pursuit` chooses which comes next, and [`Shorten`] has one for each way to count the cost.

mod draft;
mod permutation;
mod pursuit;
mod rearrange;
mod shorten;
mod timeline;
mod vicinity;

pub(crate) use shorten::{Brief, Shorten};
