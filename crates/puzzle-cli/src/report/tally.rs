//! The count of outcomes, and the exit status that follows from it.

use std::ops::AddAssign;

use grid_core::{Goal, Outcome};

use crate::game::Notice;
use crate::io::counted;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    optimal: u64,
    unproved: u64,
    impossible: u64,
    unknown: u64,
    invalid: u64,
    bad_files: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn count<R>(&mut self, outcome: &Outcome<R>) {
        *match outcome {
            Outcome::Optimal(_) => &mut self.optimal,
            Outcome::Unproved { .. } => &mut self.unproved,
            Outcome::Impossible => &mut self.impossible,
            Outcome::Unknown { .. } => &mut self.unknown,
        } += 1;
    }

    pub(crate) fn note(&mut self, notice: &Notice) {
        self.invalid += u64::from(matches!(notice, Notice::Invalid { .. }));
        self.bad_files += u64::from(matches!(notice, Notice::Error(_)));
    }

    pub(crate) fn puzzles(&self) -> u64 {
        self.optimal + self.unproved + self.impossible + self.unknown + self.invalid
    }

    pub(crate) fn status(&self) -> u8 {
        match (self.invalid + self.bad_files, self.unknown) {
            (0, 0) => 0,
            (0, _) => 3,
            _ => 1,
        }
    }

    pub(crate) fn describe(&self, plural: &str, goal: Goal) -> String {
        let parts = [
            (self.optimal, "optimal"),
            (self.unproved, if goal == Goal::Any { "solved" } else { "solved but not proved" }),
            (self.impossible, "impossible"),
            (self.unknown, "unknown"),
            (self.invalid, "invalid"),
        ];
        let parts: Vec<String> =
            parts.iter().filter(|part| part.0 > 0).map(|(count, name)| format!("{count} {name}")).collect();
        format!("{}: {}\n", counted(self.puzzles(), plural), parts.join(", "))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.optimal += other.optimal;
        self.unproved += other.unproved;
        self.impossible += other.impossible;
        self.unknown += other.unknown;
        self.invalid += other.invalid;
        self.bad_files += other.bad_files;
    }
}
