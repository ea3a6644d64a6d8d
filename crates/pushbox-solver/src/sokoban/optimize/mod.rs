//! Shortening a route that is already known. Nothing here proves anything.

mod shorten;
mod vicinity;

pub(crate) use shorten::{Aim, Shorten};
