//! The count of outcomes.

use std::ops::AddAssign;

use grid_core::{Goal, Metrics};

use super::answer::{Answer, Status};
use crate::reading::Notice;
use crate::text::counted;

/// How many puzzles came to each outcome.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    optimal: u64,
    unproved: u64,
    impossible: u64,
    unknown: u64,
    invalid: u64,
    bad_files: u64,
    gain: Gain,
}

/// What came of the solutions that searches started from.
#[derive(Clone, Copy, Debug, Default)]
struct Gain {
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
    fn new(before: Metrics, after: Metrics, goal: Goal) -> Self {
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
    /// Counts an answer.
    pub fn count(&mut self, answer: &Answer) {
        *match (answer.status, answer.optimal) {
            (_, Some(true)) => &mut self.optimal,
            (_, Some(false)) => &mut self.unproved,
            (Status::Impossible, _) => &mut self.impossible,
            _ => &mut self.unknown,
        } += 1;
        if let Some((before, after)) = answer.given().zip(answer.metrics()) {
            self.gain += Gain::new(before, after, answer.sought);
        }
    }

    /// Counts a judge's case, whose answer is always a proof.
    #[inline]
    pub(crate) fn count_proof(&mut self, has_route: bool) {
        *if has_route { &mut self.optimal } else { &mut self.impossible } += 1;
    }

    /// Counts a notice, if it is an error.
    pub fn note(&mut self, notice: &Notice) {
        *if matches!(notice, Notice::Invalid(_)) { &mut self.invalid } else { &mut self.bad_files } +=
            u64::from(notice.is_error());
    }

    /// How many puzzles it has counted.
    pub fn puzzles(&self) -> u64 {
        self.optimal + self.unproved + self.impossible + self.unknown + self.invalid
    }

    /// Whether nothing was bad.
    pub fn is_sound(&self) -> bool {
        self.invalid + self.bad_files == 0
    }

    /// Whether a limit left any puzzle with no answer.
    pub fn has_unknown(&self) -> bool {
        self.unknown > 0
    }

    /// As in `3 levels: 2 optimal, 1 impossible`, with a line about any solutions that were improved.
    pub fn describe(&self, plural: &str, goal: Goal) -> String {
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
