//! What every front end says: answers, analyses, ratings, verdicts and tallies.
//!
//! Each struct serializes to the JSON that the manual describes, in which a field that does not apply is left out.

mod analysis;
mod answer;
mod interim;
mod judgement;
mod rated;
mod tally;
mod verdicts;

pub use analysis::{Analysis, Cause, Devices, NextStep, Unused};
#[doc(hidden)]
pub use answer::Refusal;
pub use answer::{Answer, Effort, Status};
#[doc(hidden)]
pub use interim::{describe_bound, describe_interim};
pub use judgement::Judgement;
#[doc(hidden)]
pub use judgement::{Difference, write_verdict};
pub use rated::Rated;
use serde::Serialize;
#[doc(hidden)]
pub use tally::Tally;
#[doc(hidden)]
pub use verdicts::{Overall, Verdicts};

/// A report, after the fields that say which puzzle it is about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Numbered<'a, T> {
    /// The puzzle's number in its file, from 1.
    pub index: usize,
    /// The file's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    /// The report.
    #[serde(flatten)]
    pub report: T,
}

impl<'a, T> Numbered<'a, T> {
    /// The report about this puzzle.
    pub fn new(index: usize, file: Option<&'a str>, title: Option<&'a str>, report: T) -> Self {
        Self { index, file, title, report }
    }
}
