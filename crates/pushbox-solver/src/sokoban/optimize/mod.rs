//! Shortening a route that is already known. Nothing here proves anything.
//!
//! A `Draft` of a route is improved a stretch at a time: by rearrangement, by a search of its vicinity, or by solving
//! the stretch afresh. A `LocalSearch` chooses which comes next, and [`Shorten`] has one for each way to count the cost.

mod draft;
mod local_search;
mod permutation;
mod rearrange;
mod shorten;
mod timeline;
mod vicinity;

pub(crate) use shorten::{Shorten, ShortenOptions};
