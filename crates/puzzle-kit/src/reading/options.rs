//! What a user can choose about reading.

use encoding_rs::Encoding;
use grid_core::text::{Tiles, TilesError};

use super::selection::Selection;
use crate::error::Error;
use crate::game::Game;
use crate::route::Expansion;

/// How to read an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The puzzles to take, if not all.
    pub only: Option<Selection>,
    /// The alphabet of the rows.
    pub tiles: Tiles,
    /// How far the counts in an `after` may expand.
    pub expansion: Expansion,
    /// The front end's words, for the advice in messages.
    pub vocabulary: Vocabulary,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { only: None, tiles: Tiles::default(), expansion: Expansion::default(), vocabulary: |_| None }
    }
}

/// What a front end calls each option. Messages do not advise an option that it has no word for.
pub type Vocabulary = fn(Term) -> Option<String>;

/// The things that a message may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// The way to give another alphabet.
    Tiles,
    /// The way to name an encoding.
    Encoding,
    /// The way to select puzzles.
    Only,
    /// The way to read a game's puzzles.
    Game(Game),
}

/// Reads an alphabet: `FROM=TO`, or the name of one.
pub fn tiles(text: &str) -> Result<Tiles, Error> {
    pushbox_solver::sokoban::alphabet(text).map_or_else(|| text.parse(), Ok).map_err(|error| match error {
        TilesError::Uneven => Error::new(format!("{error}; or gym, ragen or reasoning-gym")),
        error => Error::new(error),
    })
}

/// The encoding that has this label.
pub fn encoding(label: &str) -> Result<&'static Encoding, Error> {
    let expected = "expected a label of the Encoding Standard, such as gbk, big5, shift_jis, koi8-r or windows-1251";
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Error::new(expected))
}
