//! A puzzle of an input, with its number.

use crate::io::diagnostic::Problem;
use crate::io::printable;

/// A valid puzzle.
#[derive(Debug)]
pub(crate) struct Case<P> {
    /// Its number in its file, from 1.
    pub(crate) index: usize,
    pub(crate) is_judge: bool,
    pub(crate) title: Option<Box<str>>,
    pub(crate) puzzle: P,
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

impl<P> Case<P> {
    pub(crate) fn name(&self) -> String {
        name(self.index, self.title.as_deref())
    }
}
