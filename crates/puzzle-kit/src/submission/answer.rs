//! One answer.

use grid_core::judge::Claim;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submitted {
    /// The puzzle that it names, by a field or by its heading.
    pub index: Option<usize>,
    pub claim: Claim,
    /// Whether it calls its route optimal, if it says.
    pub optimal: Option<bool>,
    pub goal: Option<String>,
    /// Its lines as they stand, from its heading up to the next answer.
    pub lines: Vec<String>,
}

impl Submitted {
    pub fn new(claim: Claim) -> Self {
        Self { index: None, claim, optimal: None, goal: None, lines: Vec::new() }
    }
}

/// The forms that an answer may take, besides a judge's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forms {
    /// Words, tags, lists and numbered lines.
    pub(super) is_generous: bool,
    /// Routes that are the numbers of actions. A number alone is then no count.
    pub(super) takes_numbers: bool,
}
