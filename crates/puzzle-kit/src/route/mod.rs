//! Routes of any game, and the ways that people write them.

mod expansion;
pub(crate) mod words;

use std::fmt;

pub use expansion::Expansion;
use grid_core::{Goal, Metrics};
use serde::{Serialize, Serializer};

use crate::game::{Adapter, Game};

/// A sequence of steps, each of which is one of its game's [letters](Game::letters). It prints and serializes as those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    game: Game,
    letters: String,
}

impl Route {
    /// The caller vouches that the letters are the game's.
    #[inline]
    pub(crate) fn new(game: Game, letters: impl Into<String>) -> Self {
        Self { game, letters: letters.into() }
    }

    pub(crate) fn of<P: Adapter>(route: &P::Route) -> Self {
        Self::new(P::GAME, route.to_string())
    }

    /// The same steps as a library's route.
    pub(crate) fn typed<P: Adapter>(&self) -> P::Route {
        self.letters.chars().filter_map(P::step_of).collect()
    }

    pub(crate) fn push(&mut self, step: char) {
        self.letters.push(step);
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    /// A letter for each step.
    #[inline]
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// Whether it has no step.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    /// Its moves and, in a game with boxes, its pushes.
    pub fn metrics(&self) -> Metrics {
        let count = |counts: fn(&u8) -> bool| self.letters.bytes().filter(counts).count() as u64;
        match self.game {
            Game::Bloxorz => Metrics::new(count(|&step| step != b'S'), None),
            Game::Pushbox | Game::Sokoban => {
                Metrics::new(self.letters.len() as u64, Some(count(u8::is_ascii_uppercase)))
            }
        }
    }

    /// The first of the best of some routes.
    pub fn best(routes: impl IntoIterator<Item = Self>, goal: Goal) -> Option<Self> {
        routes.into_iter().min_by_key(|route| goal.rank(route.metrics()))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.letters)
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.letters)
    }
}
