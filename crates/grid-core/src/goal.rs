//! How long a route is, and what a best one has fewest of.

use std::fmt;
use std::str::FromStr;

/// Something that routes are measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Metric {
    /// All the moves, pushes included.
    Moves,
    /// The moves that push a box.
    Pushes,
}

/// In the plural: `moves` or `pushes`.
impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Moves { "moves" } else { "pushes" })
    }
}

/// The length of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Metrics {
    /// Its moves, pushes included.
    pub moves: u64,
    /// Its pushes, in a game that has boxes.
    pub pushes: Option<u64>,
}

impl Metrics {
    /// These figures.
    #[inline]
    pub const fn new(moves: u64, pushes: Option<u64>) -> Self {
        Self { moves, pushes }
    }

    /// One of the figures. A game with no boxes has no pushes.
    pub fn get(self, metric: Metric) -> u64 {
        match metric {
            Metric::Moves => self.moves,
            Metric::Pushes => self.pushes.unwrap_or(0),
        }
    }
}

/// As in `1 pushes, 7 moves`: always in the plural, as scripts read it.
impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(pushes) = self.pushes {
            write!(f, "{pushes} pushes, ")?;
        }
        write!(f, "{} moves", self.moves)
    }
}

/// What a best route has fewest of. Moves count pushes too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Goal {
    /// Pushes, and then moves: the judge's rule.
    #[default]
    PushesMoves,
    /// Moves, and then pushes.
    MovesPushes,
    /// Pushes alone.
    Pushes,
    /// Moves alone.
    Moves,
    /// Nothing: a good route, fast. It is never called optimal.
    #[cfg_attr(feature = "serde", serde(rename = "none"))]
    Any,
}

impl Goal {
    /// The metrics that count, the first one first.
    pub const fn metrics(self) -> &'static [Metric] {
        match self {
            Self::PushesMoves => &[Metric::Pushes, Metric::Moves],
            Self::MovesPushes => &[Metric::Moves, Metric::Pushes],
            Self::Pushes => &[Metric::Pushes],
            Self::Moves => &[Metric::Moves],
            Self::Any => &[],
        }
    }

    /// What it orders routes by: the best has the least. With no goal, that is pushes and then moves.
    pub fn rank(self, route: Metrics) -> [u64; 2] {
        let metrics = if self == Self::Any { Self::PushesMoves } else { self }.metrics();
        [0, 1].map(|place| metrics.get(place).map_or(0, |&metric| route.get(metric)))
    }

    /// Its name on the command line and in JSON, such as `pushes-moves` or `none`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PushesMoves => "pushes-moves",
            Self::MovesPushes => "moves-pushes",
            Self::Pushes => "pushes",
            Self::Moves => "moves",
            Self::Any => "none",
        }
    }
}

/// As its [name](Goal::name).
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A text that names no [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no goal: expected pushes-moves, moves-pushes, pushes, moves or none")]
pub struct UnknownGoal(String);

/// From its [name](Goal::name).
impl FromStr for Goal {
    type Err = UnknownGoal;

    fn from_str(name: &str) -> Result<Self, UnknownGoal> {
        let goals = [Self::PushesMoves, Self::MovesPushes, Self::Pushes, Self::Moves, Self::Any];
        goals.into_iter().find(|goal| goal.name() == name).ok_or_else(|| UnknownGoal(name.into()))
    }
}
