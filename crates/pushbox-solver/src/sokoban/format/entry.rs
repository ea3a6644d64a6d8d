//! One level of a collection, with all that the collection says about it.

use std::fmt;
use std::sync::Arc;

use crate::sokoban::fault::ParseError;
use crate::sokoban::level::{Level, Route};

/// A level, valid or not, with its title, author, notes and saved games.
///
/// It prints as it was read, in Sok format, with any solutions that were added since.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) level: Result<Level, ParseError>,
    pub(super) about: About,
    pub(super) source: String,
    /// The lines of its board as they were read, if that is invalid.
    pub(super) invalid_rows: String,
}

/// What is said about a level.
#[derive(Clone, Debug, Default)]
pub(super) struct About {
    pub(super) title: Option<String>,
    pub(super) author: Option<String>,
    pub(super) notes: Vec<String>,
    pub(super) saved_games: Vec<SavedGame>,
    /// The notes at the head of its file, which all the file's entries share.
    pub(super) header: Arc<[String]>,
    /// More notes about the whole collection, which came after this, its last level.
    pub(super) footer: Vec<String>,
}

/// Moves that were saved under a level. They have not been replayed, or even parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// The line above the moves, such as `Solution`. It may be empty.
    pub label: String,
    /// The moves as they were written, on one line. [`Puzzle::parse_route`](crate::Puzzle::parse_route) reads them.
    pub moves: String,
    /// The lines under the moves, such as `Date: 2024-05-01`.
    pub notes: Vec<String>,
}

impl SavedGame {
    pub(super) fn new(label: impl Into<String>, moves: impl Into<String>) -> Self {
        Self { label: label.into(), moves: moves.into(), notes: Vec::new() }
    }

    /// Whether it claims to win, as it does unless its label calls it a snapshot or a saved game.
    pub fn is_solution(&self) -> bool {
        let label = self.label.to_lowercase();
        label.contains("solution") || !["snapshot", "save"].iter().any(|word| label.starts_with(word))
    }
}

/// The text with each run of spaces or line breaks made one space.
pub(super) fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c == '\0').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Entry {
    pub(super) fn new(level: Result<Level, ParseError>, about: About, source: String) -> Self {
        let title = about.title.clone();
        let level = match level {
            Ok(level) => Ok(Level { title, ..level }),
            Err(error) => Err(error.with_title(title)),
        };
        Self { level, about, source, invalid_rows: String::new() }
    }

    /// Keeps the `rows` of its board, if that is invalid.
    pub(super) fn with_rows(self, rows: String) -> Self {
        Self { invalid_rows: if self.level.is_err() { rows } else { String::new() }, ..self }
    }

    /// The level, or what is wrong with it.
    pub fn level(&self) -> Result<&Level, &ParseError> {
        self.level.as_ref()
    }

    /// Its title.
    pub fn title(&self) -> Option<&str> {
        self.about.title.as_deref()
    }

    /// Its own author. The whole collection's is in [`Collection::notes`](super::Collection::notes).
    pub fn author(&self) -> Option<&str> {
        self.about.author.as_deref()
    }

    /// Its other lines of text, but for those under a saved game.
    pub fn notes(&self) -> &[String] {
        &self.about.notes
    }

    /// Its solutions and snapshots, in order.
    pub fn saved_games(&self) -> &[SavedGame] {
        &self.about.saved_games
    }

    /// Saves a route under the level, as `Solution (REMARK)`. An empty route cannot be written, and is left out.
    pub fn add_solution(&mut self, remark: &str, route: &Route) {
        if route.steps().is_empty() {
            return;
        }
        let remark = one_line(remark);
        let label = if remark.is_empty() { "Solution".into() } else { format!("Solution ({remark})") };
        let is_set_apart = self.source.lines().next_back().is_some_and(|line| line.trim().is_empty());
        self.source += &format!("{}{label}\n{route}\n\n", if is_set_apart { "" } else { "\n" });
        self.about.saved_games.push(SavedGame::new(label, route.to_string()));
    }
}

/// An entry with just the level and its title.
impl From<Level> for Entry {
    fn from(level: Level) -> Self {
        let title = level.title().map(one_line).filter(|title| !title.is_empty());
        let source = format!("{level}{}\n", title.as_ref().map_or(String::new(), |title| format!("Title: {title}\n")));
        Self::new(Ok(level), About { title, ..About::default() }, source)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}
