//! What a running search tells its caller.

use std::time::Duration;

use crate::goal::{Goal, Metric, Metrics};

/// How far a running search has come. An [`Interim`] says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// The states reached so far.
    pub states: u64,
    /// What no route beats, in the goal's first figure.
    pub lower_bound: Option<u64>,
    /// That figure for the best route so far.
    pub best: Option<u64>,
}

/// The best route that a running search has, and what it has proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interim {
    /// The time that it has been running.
    pub elapsed: Duration,
    /// The work so far, in the units of [`Limits::with_work`](crate::Limits::with_work).
    pub work: u64,
    /// The states reached so far.
    pub states: u64,
    /// What it is minimizing.
    pub goal: Goal,
    /// What no route beats, in the goal's first figure.
    pub lower_bound: Option<u64>,
    /// The best route so far, in the game's letters.
    pub route: Option<String>,
    /// That route's pushes and moves.
    pub metrics: Option<Metrics>,
}

impl Interim {
    /// A search that has no route yet.
    #[doc(hidden)]
    pub fn new(goal: Goal, states: u64, lower_bound: Option<u64>) -> Self {
        Self { goal, states, lower_bound, ..Self::default() }
    }

    /// The goal's first figure, once it is proved that no route has fewer of that than this one.
    pub fn proved(&self) -> Option<Metric> {
        let &first = self.goal.metrics().first()?;
        (self.lower_bound? >= self.metrics?.get(first)).then_some(first)
    }
}

impl From<&Interim> for Progress {
    fn from(&Interim { elapsed, states, goal, lower_bound, metrics, .. }: &Interim) -> Self {
        Self { elapsed, states, lower_bound, best: metrics.map(|metrics| goal.rank(metrics)[0]) }
    }
}
