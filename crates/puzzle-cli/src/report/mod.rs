//! What the commands print: answers, rulings and tallies, as text and as JSON.

pub(crate) mod answer;
pub(crate) mod rulings;
pub(crate) mod tally;
