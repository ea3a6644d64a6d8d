//! Routes, and their letters `U D L R S`.

use std::fmt;
use std::str::FromStr;

use grid_core::Direction;
use grid_core::text::{RouteError, parse_route};

/// One letter of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Step {
    /// Rolls the block, or the active cube: `U`, `D`, `L` or `R`.
    Roll(Direction),
    /// Makes the other cube active: `S`. It is not a move.
    Swap,
}

impl Step {
    /// Its capital letter.
    pub const fn letter(self) -> char {
        match self {
            Self::Roll(toward) => ['U', 'D', 'L', 'R'][toward as usize],
            Self::Swap => 'S',
        }
    }

    fn from_letter(letter: char) -> Option<Self> {
        let mut steps = Direction::ALL.into_iter().map(Self::Roll).chain([Self::Swap]);
        steps.find(|step| step.letter() == letter.to_ascii_uppercase())
    }
}

/// As its letter.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A sequence of steps. It prints as `RRD`, and also parses from `rrd`, `2RD` and `R2,D`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(Vec<Step>);

impl Route {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The number of rolls.
    pub fn moves(&self) -> u64 {
        self.0.iter().filter(|&&step| step != Step::Swap).count() as u64
    }
}

impl FromIterator<Step> for Route {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl<'a> IntoIterator for &'a Route {
    type Item = Step;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Step>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        parse_route(text, Step::from_letter).map(Self)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.into_iter().map(Step::letter).collect::<String>())
    }
}

/// As its letters.
#[cfg(feature = "serde")]
impl serde::Serialize for Route {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Route {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
