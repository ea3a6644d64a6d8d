//! Other programs' answers, as `check` reads them.

mod layout;
mod read;
mod sheet;

pub(crate) use layout::{Difference, first_difference};
pub(crate) use read::Answer;
pub(crate) use sheet::Sheet;
