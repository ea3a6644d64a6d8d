//! Routes, in the judges' letters or in Sokoban's.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use grid_core::Direction;
use grid_core::text::{RouteError, parse_route};

/// One move of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Step {
    /// Onto an empty cell: a lower-case letter.
    Walk(Direction),
    /// Onto a box's cell, and the box one further: a capital.
    Push(Direction),
}

impl Step {
    /// A walk and a push each way.
    pub(crate) const ALL: [Self; 8] = {
        use Direction::{Down, Left, Right, Up};
        use Step::{Push, Walk};
        [Walk(Up), Push(Up), Walk(Down), Push(Down), Walk(Left), Push(Left), Walk(Right), Push(Right)]
    };

    /// Where the player goes.
    #[inline]
    pub const fn direction(self) -> Direction {
        let (Self::Walk(toward) | Self::Push(toward)) = self;
        toward
    }

    /// Whether it moves a box.
    #[inline]
    pub const fn is_push(self) -> bool {
        matches!(self, Self::Push(_))
    }
}

/// As in `walk up` or `push left`. Its letter depends on the game.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", if self.is_push() { "push" } else { "walk" }, self.direction()))
    }
}

/// The letters that a [`Route`] is written in.
pub trait Notation {
    /// The capitals for up, down, left and right.
    const PUSHES: [char; 4];
}

/// The judges' letters: `N S W E` push, and `n s w e` walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compass;

impl Notation for Compass {
    const PUSHES: [char; 4] = ['N', 'S', 'W', 'E'];
}

/// Sokoban's letters: `L U R D` push, and `l u r d` walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lurd;

impl Notation for Lurd {
    const PUSHES: [char; 4] = ['U', 'D', 'L', 'R'];
}

/// A sequence of steps. It prints a letter for each, and also parses run-length text such as `2e3(Ns)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route<N = Compass>(Vec<Step>, PhantomData<N>);

impl<N> Route<N> {
    /// The steps, in order.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The number of steps, pushes included.
    pub fn moves(&self) -> u64 {
        self.0.len() as u64
    }

    /// The number of steps that move a box.
    pub fn pushes(&self) -> u64 {
        self.0.iter().filter(|step| step.is_push()).count() as u64
    }
}

impl<N: Notation> Route<N> {
    /// The letters, in order.
    #[inline]
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.into_iter().map(|step| {
            let capital = N::PUSHES[step.direction() as usize];
            if step.is_push() { capital } else { capital.to_ascii_lowercase() }
        })
    }
}

impl<N> FromIterator<Step> for Route<N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect(), PhantomData)
    }
}

impl<'a, N> IntoIterator for &'a Route<N> {
    type Item = Step;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Step>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}

impl<N: Notation> FromStr for Route<N> {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let step = |letter: char| {
            let toward = Direction::ALL[N::PUSHES.iter().position(|push| push.eq_ignore_ascii_case(&letter))?];
            Some(if letter.is_ascii_uppercase() { Step::Push(toward) } else { Step::Walk(toward) })
        };
        parse_route(text, step).map(Self::from_iter)
    }
}

impl<N: Notation> fmt::Display for Route<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.letters().collect::<String>())
    }
}

/// As its letters.
#[cfg(feature = "serde")]
impl<N: Notation> serde::Serialize for Route<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de, N: Notation> serde::Deserialize<'de> for Route<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
