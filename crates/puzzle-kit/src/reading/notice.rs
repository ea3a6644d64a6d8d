//! What there is to say about an input, besides its valid puzzles.

use std::fmt::{self, Display};

use grid_core::text::{Diagnostic, TextFault};
use pushbox_solver::sokoban;

use super::options::{Term, Vocabulary};

/// A fault of any game, in words, at its place in the input.
pub type Problem = Diagnostic<String>;

/// What is wrong with a puzzle, and the entry of a collection that it is.
pub(super) type Flaw = (Problem, Option<Box<sokoban::Entry>>);

/// What an input holds besides valid, selected puzzles. It prints as a message of one line.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A puzzle that cannot be read.
    Invalid(Invalid),
    /// Something odd, which was read all the same.
    Warning(Problem),
    /// Something about the input as a whole.
    Remark(Severity, String),
    /// A kind of thing in the input that was passed over. It matters only to a conversion.
    #[doc(hidden)]
    Unread(&'static str),
    /// The text of a level that was not selected, in a collection that is to be written back.
    #[doc(hidden)]
    Skipped(String),
}

/// A puzzle that cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Invalid {
    /// Its number in its file, from 1.
    pub index: usize,
    /// Whether it is a judge's case.
    pub is_judge: bool,
    /// What is wrong with it.
    pub problem: Problem,
    /// The `id` on its line of JSON.
    #[doc(hidden)]
    pub id: Option<Box<serde_json::value::RawValue>>,
    /// Its text, in a collection that is to be written back.
    pub(super) text: String,
}

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is bad.
    Error,
    /// The input is odd.
    Warning,
    /// It is advice about what came before.
    Help,
}

impl Notice {
    /// Whether the input is bad.
    pub fn is_error(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Remark(Severity::Error, _))
    }

    /// What stands for it in a collection that is written back.
    #[doc(hidden)]
    pub fn kept_text(&self) -> &str {
        match self {
            Self::Invalid(Invalid { text, .. }) | Self::Skipped(text) => text,
            _ => "",
        }
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(Invalid { problem, .. }) | Self::Warning(problem) => {
                problem.title().iter().try_for_each(|title| write!(f, "{title}: "))?;
                problem.fmt(f)
            }
            Self::Remark(_, message) => f.write_str(message),
            Self::Unread(what) => write!(f, "it passes over {what}"),
            Self::Skipped(_) => Ok(()),
        }
    }
}

/// A library's fault, and the choice that may mend it.
pub(crate) trait Mendable: Display {
    fn remedy(&self) -> Option<Term>;
}

impl Mendable for TextFault {
    fn remedy(&self) -> Option<Term> {
        (*self == Self::NotUtf8).then_some(Term::Encoding)
    }
}

impl Mendable for bloxorz_solver::Fault {
    fn remedy(&self) -> Option<Term> {
        if let Self::Text(fault) = self {
            fault.remedy()
        } else {
            matches!(self, Self::UnknownTile { .. }).then_some(Term::Tiles)
        }
    }
}

impl Mendable for pushbox_solver::Fault {
    fn remedy(&self) -> Option<Term> {
        if let Self::Text(fault) = self {
            fault.remedy()
        } else {
            matches!(self, Self::UnknownTile { .. }).then_some(Term::Tiles)
        }
    }
}

impl Mendable for sokoban::Fault {
    fn remedy(&self) -> Option<Term> {
        match self {
            Self::Text(fault) => fault.remedy(),
            Self::UnknownTile { .. } | Self::OtherWalls { .. } => Some(Term::Tiles),
            _ => None,
        }
    }
}

/// The fault in words, with the choice that may mend it.
pub(super) fn problem(diagnostic: Diagnostic<impl Mendable>, vocabulary: Vocabulary) -> Problem {
    diagnostic.map(|fault| match fault.remedy().and_then(|term| Some((term, vocabulary(term)?))) {
        Some((Term::Encoding, option)) => format!("{fault}; if that is wrong, name the right one with {option}"),
        Some((_, option)) => format!("{fault}; for another alphabet, use {option}"),
        None => fault.to_string(),
    })
}

#[derive(Clone)]
pub(super) struct Warning {
    pub(super) problem: Problem,
    /// Whether it holds for the whole input, and so counts whichever puzzles are selected.
    pub(super) is_about_file: bool,
}

pub(super) fn warnings<F: Mendable>(
    found: impl IntoIterator<Item = Diagnostic<F>>,
    vocabulary: Vocabulary,
) -> Vec<Warning> {
    let warning = |found: Diagnostic<F>| {
        let is_about_file = found.cause().remedy() == Some(Term::Encoding);
        Warning { problem: problem(found, vocabulary), is_about_file }
    };
    found.into_iter().map(warning).collect()
}
