//! What a search has to say when it ends.

use std::fmt;

use crate::Limit;

/// The answer to a puzzle. `Optimal` and `Impossible` are proofs; a limit never yields either.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Outcome<R> {
    /// A route, proved the best for the goal.
    Optimal(R),
    /// A route that wins, but may not be the best.
    Unproved {
        /// The best route found.
        route: R,
        /// What no route beats, in the goal's first figure. `None` if there was no goal.
        lower_bound: Option<u64>,
    },
    /// It is proved that no route wins.
    Impossible,
    /// A limit came before any route or proof.
    Unknown {
        /// The limit that ended the search.
        limit: Limit,
        /// What no route beats, in the goal's first figure. `None` if there was no goal.
        lower_bound: Option<u64>,
    },
}

impl<R> Outcome<R> {
    /// The route, proved or not.
    pub fn route(&self) -> Option<&R> {
        match self {
            Self::Optimal(route) | Self::Unproved { route, .. } => Some(route),
            Self::Impossible | Self::Unknown { .. } => None,
        }
    }

    /// The route, proved or not, by value.
    pub fn into_route(self) -> Option<R> {
        match self {
            Self::Optimal(route) | Self::Unproved { route, .. } => Some(route),
            Self::Impossible | Self::Unknown { .. } => None,
        }
    }

    /// The route, proved or not.
    ///
    /// # Panics
    /// With `message`, if there is no route.
    #[track_caller]
    pub fn expect(self, message: &str) -> R {
        self.into_route().expect(message)
    }

    /// The same outcome, with its route converted.
    #[inline]
    pub fn map<T>(self, convert: impl FnOnce(R) -> T) -> Outcome<T> {
        match self {
            Self::Optimal(route) => Outcome::Optimal(convert(route)),
            Self::Unproved { route, lower_bound } => Outcome::Unproved { route: convert(route), lower_bound },
            Self::Impossible => Outcome::Impossible,
            Self::Unknown { limit, lower_bound } => Outcome::Unknown { limit, lower_bound },
        }
    }

    /// The outcome of a search that ran to its end: the best route, or the proof that there is none.
    #[inline]
    pub fn proved(best: Option<R>) -> Self {
        best.map_or(Self::Impossible, Self::Optimal)
    }
}

/// The route and what is proved of it, as in `RRD (optimal)`, `impossible` or `unknown (time limit, at least 7)`.
impl<R: fmt::Display> fmt::Display for Outcome<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_least = |bound: &Option<u64>| bound.map_or(String::new(), |bound| format!(", at least {bound}"));
        f.pad(&match self {
            Self::Optimal(route) => format!("{route} (optimal)"),
            Self::Unproved { route, lower_bound } => format!("{route} (not proved{})", at_least(lower_bound)),
            Self::Impossible => "impossible".into(),
            Self::Unknown { limit: Limit::Cancelled, lower_bound } => {
                format!("unknown (cancelled{})", at_least(lower_bound))
            }
            Self::Unknown { limit, lower_bound } => {
                format!("unknown ({} limit{})", limit.name(), at_least(lower_bound))
            }
        })
    }
}

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// The search that gave the answer. It is left empty when the statistics are deserialized.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    pub algorithm: &'static str,
    /// The states that it reached.
    pub states: u64,
    /// Its work, in the units of [`Limits::with_work`](crate::Limits::with_work). A search that no limit applies to
    /// counts none.
    pub work: u64,
    /// The limit that ended it before a proof, whether or not it had a route by then.
    pub limit: Option<Limit>,
}

impl Stats {
    /// The statistics of one search.
    #[inline]
    pub const fn new(algorithm: &'static str, states: u64) -> Self {
        Self { algorithm, states, work: 0, limit: None }
    }

    /// The same, for a search under limits.
    #[doc(hidden)]
    pub const fn limited(self, work: u64, limit: Option<Limit>) -> Self {
        Self { work, limit, ..self }
    }
}
