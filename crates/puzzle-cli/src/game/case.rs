//! A puzzle of an input, with its number.

use grid_core::{Position, Puzzle};

use super::after::After;
use super::expansion::Expansion;
use crate::io::diagnostic::Problem;
use crate::io::printable;

/// A valid puzzle.
#[derive(Debug)]
pub(crate) struct Case<P: Puzzle> {
    /// Its number in its file, from 1.
    pub(crate) index: usize,
    pub(crate) is_judge: bool,
    pub(crate) title: Option<Box<str>>,
    pub(crate) puzzle: P,
    /// What was played, if the question is not about the start.
    pub(crate) after: Option<Box<After<P>>>,
    /// What reading it warned of.
    pub(crate) warnings: Vec<String>,
}

/// What an input holds besides valid, selected puzzles.
#[derive(Debug)]
pub(crate) enum Notice {
    /// A bad puzzle, with the message for it.
    Invalid {
        index: usize,
        is_judge: bool,
        problem: Problem,
        message: String,
    },
    Error(String),
    Warning(String),
    /// A kind of thing in the input that was passed over. It matters only to a conversion.
    Unread(&'static str),
    /// A puzzle that was not selected.
    Skipped,
}

impl Notice {
    pub(crate) fn message(&self) -> &str {
        match self {
            Self::Invalid { message, .. } | Self::Error(message) | Self::Warning(message) => message,
            Self::Unread(_) | Self::Skipped => "",
        }
    }
}

/// A puzzle's name in a message: its title, or else its number.
pub(crate) fn name(index: usize, title: Option<&str>) -> String {
    title.map_or_else(|| index.to_string(), |title| printable(title).into_owned())
}

impl<P: Puzzle> Case<P> {
    /// One with no title, which is asked about its start.
    #[inline]
    pub(crate) fn new(index: usize, is_judge: bool, puzzle: P) -> Self {
        Self { index, is_judge, title: None, puzzle, after: None, warnings: Vec::new() }
    }

    pub(crate) fn name(&self) -> String {
        name(self.index, self.title.as_deref())
    }

    /// Its title, or else what it is and its number, as in `maze 3`.
    pub(crate) fn heading(&self, plural: &str) -> String {
        self.title.as_ref().map_or_else(|| format!("{} {}", plural.trim_end_matches('s'), self.index), |_| self.name())
    }

    pub(crate) fn played(&self) -> &[P::Step] {
        self.after.as_ref().map_or(&[], |after| P::steps(&after.route))
    }

    /// The position that the question is about.
    pub(crate) fn position(&self) -> Position<'_, P> {
        match &self.after {
            Some(after) => Position::new(&self.puzzle, after.state.clone()).expect("legal steps led to it"),
            None => Position::start(&self.puzzle),
        }
    }

    /// Plays the route of `--after`, on from any that the input gave.
    pub(crate) fn play_on(&mut self, route: &str, expansion: Expansion) -> anyhow::Result<()> {
        let after = After::play(&self.position(), self.played(), route, expansion);
        self.after = Some(Box::new(after.map_err(|cause| anyhow::anyhow!("--after: {cause}"))?));
        Ok(())
    }
}
