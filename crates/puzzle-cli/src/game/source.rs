//! Where puzzles come from: a library's reader, or JSON.

use std::fmt::Display;

use grid_core::Puzzle;
use grid_core::text::{Diagnostic, Excerpt, Line, TextFault, Tiles, Validation, parse_header};

use super::after::After;
use crate::io::diagnostic::Problem;

/// A reader of puzzles, as the commands see it.
pub(crate) trait Source {
    type Puzzle: Puzzle;
    type Notes: Default;

    fn next_puzzle(&mut self) -> Option<Result<Self::Puzzle, Problem>>;

    /// Takes back a puzzle, for its memory.
    fn recycle(&mut self, _puzzle: Self::Puzzle) {}

    /// Passes over some puzzles unread, if it can tell where they end.
    fn excerpt(&mut self) -> Option<Excerpt> {
        None
    }

    fn warnings(&mut self, may_wait: bool) -> Vec<Warning>;

    /// Whether this is a judge's input, to be answered in the judge's format.
    fn is_judge(&self) -> bool;

    /// Whether nothing more can be read.
    fn has_ended(&self) -> bool;

    /// The last puzzle's title, if that came apart from the puzzle.
    fn take_title(&mut self) -> Option<Box<str>> {
        None
    }

    /// What the input says was played in the last puzzle.
    fn take_after(&mut self) -> Option<Box<After<Self::Puzzle>>> {
        None
    }

    /// Whether the input has had fields that mean nothing here.
    fn has_other_fields(&self) -> bool {
        false
    }

    /// What else the input says about the last puzzle.
    fn take_notes(&mut self) -> Self::Notes {
        Self::Notes::default()
    }
}

/// What the command line makes of a library's fault.
pub(crate) trait Advised: Display {
    fn is_unknown_tile(&self) -> bool;

    fn text_fault(&self) -> Option<&TextFault>;
}

impl Advised for TextFault {
    fn is_unknown_tile(&self) -> bool {
        false
    }

    fn text_fault(&self) -> Option<&TextFault> {
        Some(self)
    }
}

/// The fault in words, with the option that may mend it.
pub(super) fn problem(diagnostic: Diagnostic<impl Advised>) -> Problem {
    diagnostic.map(|fault| match fault.text_fault() {
        Some(TextFault::NotUtf8) => format!("{fault}; if that is wrong, name the right one with --encoding"),
        _ if fault.is_unknown_tile() => format!("{fault}; for another alphabet, use --tiles FROM=TO"),
        _ => fault.to_string(),
    })
}

/// A validation's number of cases, and its faults in words.
pub(super) fn problems(validation: Validation<impl Advised>) -> (usize, Vec<Problem>) {
    (validation.cases, validation.faults.into_iter().map(problem).collect())
}

#[derive(Clone)]
pub(crate) struct Warning {
    pub(crate) problem: Problem,
    /// Whether it holds for the whole input, and so counts whichever puzzles are selected.
    pub(crate) is_about_file: bool,
}

pub(crate) fn warning(diagnostic: Diagnostic<impl Advised>) -> Warning {
    Warning {
        is_about_file: diagnostic.cause().text_fault() == Some(&TextFault::NotUtf8),
        problem: problem(diagnostic),
    }
}

/// Whether the text of a board starts with a judge's header.
pub(super) fn has_header(board: &str) -> bool {
    board.lines().find(|line| !line.trim().is_empty()).is_some_and(|line| parse_header(line).is_some())
}

/// The rows of a board in the game's own tiles.
pub(super) fn translated(board: &str, tiles: &Tiles) -> String {
    board.lines().map(|row| tiles.translate(&Line::new(0, row)).text().to_owned() + "\n").collect()
}
