//! Collections of levels: Sok text, which takes in `.xsb` and `.txt`, and `.slc` XML.

mod collection;
mod entry;
mod one_box;
mod reader;
mod slc;
mod sok;
mod xsb;

pub use collection::{Collection, Format};
pub use entry::{Entry, SavedGame};
pub use reader::Reader;
