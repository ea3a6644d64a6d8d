//! What the games share in writing puzzles in another format.

use anyhow::{Result, anyhow, ensure};
use grid_core::Puzzle;
use pushbox_solver::sokoban::{Collection, Format};

use super::case::Case;
use crate::args::{Target, usage_error};
use crate::io::json::{MAX_JSON, Object};

/// Puzzles in another format, and what it could not hold.
#[derive(Debug, Default)]
pub(crate) struct Converted {
    pub(crate) text: Vec<u8>,
    /// The kinds of thing that were left out.
    pub(crate) losses: Vec<&'static str>,
    /// Why some puzzles were left out altogether.
    pub(crate) errors: Vec<anyhow::Error>,
}

impl Converted {
    /// Appends what `write` makes of each puzzle that it can.
    pub(super) fn each<P: Puzzle, N>(
        cases: &[(Case<P>, N)],
        mut write: impl FnMut(&Case<P>, &mut Self) -> Result<()>,
    ) -> Self {
        let mut converted = Self::default();
        for (case, _) in cases {
            if let Err(error) = write(case, &mut converted) {
                converted.errors.push(anyhow!("{}: {error}", case.name()));
            }
        }
        converted
    }

    pub(crate) fn lose(&mut self, what: &'static str, is_lost: bool) {
        if is_lost && !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }

    pub(super) fn push_json(&mut self, title: Option<&str>, board: &str) -> Result<()> {
        let mut line = Vec::new();
        Object::new().field("title", title).field("board", board.lines().collect::<Vec<_>>()).write(&mut line);
        ensure!(line.len() <= MAX_JSON, "it is too large for a line of JSON, where the limit is {MAX_JSON} bytes");
        self.text.append(&mut line);
        Ok(())
    }

    /// Appends a judge's case, which has no place for a title.
    pub(super) fn push_judge(&mut self, title: Option<&str>, (rows, cols): (usize, usize), board: &str) {
        self.lose("titles", title.is_some());
        self.text.extend(format!("{rows} {cols}\n{board}").bytes());
    }

    pub(super) fn end_judge(mut self) -> Self {
        self.text.extend(b"0 0\n");
        self
    }

    pub(super) fn push_collection(&mut self, collection: &Collection, format: Format) {
        self.text.extend(collection.convert(format).bytes());
        self.losses.extend(collection.losses(format));
    }
}

/// The format for levels that a target names, if it names one.
pub(super) fn level_format(target: Target) -> Option<Format> {
    match target {
        Target::Xsb => Some(Format::Xsb),
        Target::Sok => Some(Format::Sok),
        Target::Slc => Some(Format::Slc),
        Target::Judge | Target::Blox | Target::Json => None,
    }
}

pub(super) fn no_such_target(plural: &str, choices: &str) -> anyhow::Error {
    usage_error(&format!("{plural} cannot be written in that format: --to takes {choices}"))
}
