//! What is worked out once for a level, and then shared, read-only, by all its searches.
//!
//! A new table gets a file here and a field in [`Analysis`].

mod dead_cells;
mod distances;
mod shared;
mod sinks;
mod terrain;

pub(crate) use dead_cells::basin;
pub(crate) use distances::{Columns, DistanceTable, Row, UNREACHABLE};
pub(crate) use shared::Analysis;
pub(crate) use terrain::Terrain;
