//! One answer.

use grid_core::judge::Claim;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// The puzzle that it names, by a field or by its heading.
    pub(crate) index: Option<usize>,
    pub(crate) claim: Claim,
    /// Whether it calls its route optimal, if it says.
    pub(crate) optimal: Option<bool>,
    pub(crate) goal: Option<String>,
    /// Its lines as they stand, from its heading up to the next answer.
    pub(crate) lines: Vec<String>,
}

impl Answer {
    pub(super) fn new(claim: Claim) -> Self {
        Self { index: None, claim, optimal: None, goal: None, lines: Vec::new() }
    }
}
