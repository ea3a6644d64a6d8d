//! Collections of levels: Sok text, which takes in `.xsb` and `.txt`, and `.slc` XML.

mod alphabet;
mod collection;
mod enclosure;
mod entry;
mod one_box;
mod reader;
mod slc;
mod sok;
mod xsb;

pub use alphabet::alphabet;
pub use collection::{Collection, Format};
pub use entry::{Entry, SavedGame};
pub use reader::Reader;
