//! `.slc` collections: XML, with a `<Level>` for each level and an `<L>` for each of its rows.

#[cfg(feature = "slc")]
mod read;
mod write;

#[cfg(feature = "slc")]
pub(super) use read::Entries;
pub(super) use write::{is_allowed, write};
