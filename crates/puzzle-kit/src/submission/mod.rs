//! Other programs' answers, as they are read to be judged.

mod answer;
mod headings;
mod json;
mod layout;
mod line;
mod read;
mod saved;
mod sheet;
mod strict;
mod tags;

pub use answer::Submitted;
pub(crate) use layout::first_difference;
pub use sheet::{Sheet, read_whole};
pub(crate) use strict::{says_more, stray_from};
