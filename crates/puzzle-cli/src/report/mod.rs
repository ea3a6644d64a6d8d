//! What the commands print: answers, analyses, rulings and tallies, as text and as JSON.

pub(crate) mod analysis;
pub(crate) mod answer;
pub(crate) mod film;
pub(crate) mod rulings;
pub(crate) mod tally;
