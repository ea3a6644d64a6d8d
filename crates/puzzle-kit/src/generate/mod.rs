//! Which puzzles a seed yields. A [`Generator`] makes numbered drafts, on any threads, and a [`Pack`] takes them in order.

mod generator;
mod pack;

pub use generator::{Draft, Generator};
pub use pack::Pack;
