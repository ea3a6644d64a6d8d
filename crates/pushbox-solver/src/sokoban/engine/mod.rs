//! Several searches take turns on a level, and share the best route and the best bound.
//!
//! No one search suits every level. The openers start alone, since most small levels end at once. The others
//! then join in: the finders until there is a route, which is shortened while the provers go on.
//!
//! Spare threads get more finders, and then more shorteners.
//!
//! A new search gets a variant in `searches.rs`, an arm in `arena.rs`, a line in `portfolio.rs` and a share in
//! `config.rs`.

mod arena;
mod helpers;
mod incumbent;
mod portfolio;
mod restarts;
mod roster;
mod scheduler;
mod searches;

pub(crate) use arena::{Arena, Searchable};
pub use helpers::Helpers;
pub(crate) use incumbent::Wanted;
pub(crate) use scheduler::{Conclusion, run};
