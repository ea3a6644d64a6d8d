//! What a judge says of a claim.

use std::fmt;

use crate::goal::Metrics;

/// The kinds of ruling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Verdict {
    /// The claim is true.
    Accepted,
    /// A step breaks the rules.
    Illegal,
    /// The route ends short of the target.
    Incomplete,
    /// There is a better route.
    Suboptimal,
    /// A false count, or a false claim about whether there is a route.
    Wrong,
    /// The answer cannot be read.
    Malformed,
    /// There is no answer.
    Missing,
    /// A limit came first, or the jury's answer is at fault.
    Undecided,
}

impl Verdict {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Illegal => "illegal",
            Self::Incomplete => "incomplete",
            Self::Suboptimal => "suboptimal",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
            Self::Missing => "missing",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A verdict and its grounds, for a game whose states are `S`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ruling<S> {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in words. The wording may change between releases.
    pub message: String,
    /// The length of the claimed route if it is legal, or else the claimed count if that is all there is.
    pub metrics: Option<Metrics>,
    /// The length of an optimal route, if one was needed for the verdict and is proved.
    pub best: Option<Metrics>,
    /// The illegal step, counted from 0.
    pub failed_step: Option<usize>,
    /// Where an illegal or incomplete route stopped.
    pub state: Option<S>,
    /// Whether it is the jury's answer that is at fault.
    pub blames_jury: bool,
}

impl<S> Ruling<S> {
    /// A verdict with no more grounds than its message.
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { verdict, message, metrics: None, best: None, failed_step: None, state: None, blames_jury: false }
    }

    /// The same ruling, with its state converted.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Ruling<T> {
        let Self { verdict, message, metrics, best, failed_step, state, blames_jury } = self;
        Ruling { verdict, message, metrics, best, failed_step, state: state.map(convert), blames_jury }
    }

    pub(super) fn against_jury(fault: &str) -> Self {
        Self { blames_jury: true, ..Self::new(Verdict::Undecided, format!("the jury's answer is at fault: {fault}")) }
    }
}
