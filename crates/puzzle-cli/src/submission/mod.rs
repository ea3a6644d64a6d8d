//! Other programs' answers, as `check` reads them.

mod answer;
mod headings;
mod json;
mod layout;
mod read;
mod saved;
mod sheet;
mod strict;

pub(crate) use answer::Answer;
pub(crate) use headings::Headings;
pub(crate) use layout::{Difference, first_difference};
pub(crate) use saved::from_saved;
pub(crate) use sheet::{Sheet, read_whole};
pub(crate) use strict::{says_more, stray_from};
