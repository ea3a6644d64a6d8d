//! What a search of a stage has done so far, held to its limits.

use grid_core::{Budget, Goal, Interim, Limit, Limits, Outcome, Stats};

use crate::Route;

/// The work that a state counts for, so that a unit takes about as long as in the other games.
const STATE_WORK: u64 = 4;

pub(crate) struct Effort<'a> {
    limits: &'a Limits,
    budget: Budget<'a>,
    pub(super) states: u64,
    /// No route has fewer moves.
    pub(super) lower_bound: u64,
    limit: Option<Limit>,
}

impl<'a> Effort<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, budget: limits.start(), states: 0, lower_bound: 1, limit: None }
    }

    /// Spends the work of the states that have been counted since the last call.
    fn charge(&self) {
        self.budget.spend((self.states * STATE_WORK).saturating_sub(self.budget.work()));
    }

    /// Whether the search may go on, holding this many `bytes`.
    pub(super) fn check(&mut self, bytes: usize) -> Result<(), Limit> {
        self.charge();
        self.budget.check(bytes)
    }

    /// The same, but it also reports to any observer, and pauses at the end of a slice.
    pub(super) async fn go_on(&mut self, bytes: usize) -> Result<(), Limit> {
        self.check(bytes)?;
        let interim = Interim::new(Goal::Moves, self.states, Some(self.lower_bound));
        self.budget.due_report(|| interim.clone()).inspect(|report| self.limits.tell(report));
        if self.budget.is_slice_over() {
            self.budget.pause(Some(interim)).await;
            self.check(bytes)?;
        }
        Ok(())
    }

    /// The outcome of a search that has ended with the best route or with none, or at a limit.
    pub(super) fn outcome(&mut self, result: Result<Option<Route>, Limit>) -> Outcome<Route> {
        self.charge();
        self.limit = result.as_ref().err().copied();
        result.map_or_else(|limit| Outcome::Unknown { limit, lower_bound: Some(self.lower_bound) }, Outcome::proved)
    }

    pub(super) fn stats(&self, algorithm: &'static str) -> Stats {
        Stats::new(algorithm, self.states).limited(self.budget.work(), self.limit)
    }
}
