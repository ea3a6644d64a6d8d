//! The count of outcomes, and the exit status that follows from it.

use std::ops::AddAssign;

use grid_core::{Goal, Metrics, Outcome};

use crate::game::Notice;
use crate::io::counted;
use crate::status;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    optimal: u64,
    unproved: u64,
    impossible: u64,
    unknown: u64,
    invalid: u64,
    bad_files: u64,
    pub(crate) gain: Gain,
}

/// What came of the solutions that searches started from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gain {
    solutions: u64,
    improved: u64,
    before: Total,
    after: Total,
}

#[derive(Clone, Copy, Debug, Default)]
struct Total {
    pushes: u64,
    moves: u64,
}

impl Gain {
    pub(crate) fn new(before: Metrics, after: Metrics, goal: Goal) -> Self {
        let total = |metrics: Metrics| Total { pushes: metrics.pushes.unwrap_or(0), moves: metrics.moves };
        let improved = u64::from(goal.rank(after) < goal.rank(before));
        Self { solutions: 1, improved, before: total(before), after: total(after) }
    }

    fn describe(&self) -> String {
        let Self { solutions, improved, before, after } = *self;
        let figures = |total: Total| Metrics::new(total.moves, Some(total.pushes));
        let share = format!("{improved} of {} improved", counted(solutions, "known solutions"));
        match (solutions, improved) {
            (0, _) => String::new(),
            (_, 0) => share + "\n",
            _ => format!("{share}: from {} to {}\n", figures(before), figures(after)),
        }
    }
}

impl AddAssign for Gain {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.improved += other.improved;
        for (total, more) in [(&mut self.before, other.before), (&mut self.after, other.after)] {
            total.pushes += more.pushes;
            total.moves += more.moves;
        }
    }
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
        status::of_run(self.invalid + self.bad_files == 0, self.unknown > 0)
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
        format!("{}: {}\n{}", counted(self.puzzles(), plural), parts.join(", "), self.gain.describe())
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
        self.gain += other.gain;
    }
}
