//! The verdicts as `check` prints them, and as testlib's status.

use puzzle_kit::Verdict;
use puzzle_kit::reading::{Case, Invalid};
use puzzle_kit::report::{Judgement, Overall, Verdicts, write_verdict};
use serde_json::json;

use crate::args::PlainFormat;
use crate::io::printable_lines;
use crate::status::verdict::{ACCEPTED, FAILURE, MALFORMED, WRONG};

pub(super) struct Report {
    pub(super) format: PlainFormat,
    pub(super) verdicts: Verdicts,
}

/// Appends the line of JSON that keeps the place of a puzzle that could not be read.
pub(super) fn write_invalid(invalid: &Invalid, out: &mut Vec<u8>) {
    write_verdict(invalid.index, invalid.id.as_deref(), &Judgement::of_invalid(&invalid.problem), out);
}

impl Report {
    /// Counts a judgement, and appends what there is to say about it.
    pub(super) fn add(&mut self, case: &Case, judgement: &Judgement, out: &mut Vec<u8>) {
        self.verdicts.add(case.index, case.title.as_deref(), judgement);
        match self.format {
            PlainFormat::Json => write_verdict(case.index, case.id(), judgement, out),
            PlainFormat::Text if judgement.verdict == Verdict::Accepted => {}
            PlainFormat::Text => out.extend(judgement.text(case.index, case.title.as_deref()).bytes()),
        }
    }

    /// Counts the answers that are for no case as wrong, and appends the message about them. One may name an `index`.
    pub(super) fn add_surplus(&mut self, message: &str, index: Option<usize>, out: &mut Vec<u8>) {
        let (index, judgement) = (index.unwrap_or(self.verdicts.last_index + 1), self.verdicts.add_surplus(message));
        match self.format {
            PlainFormat::Text => out.extend(format!("{message}\n").bytes()),
            PlainFormat::Json => write_verdict(index, None, &judgement, out),
        }
    }

    pub(super) fn status(&self) -> u8 {
        match self.verdicts.overall() {
            Overall::Accepted => ACCEPTED,
            Overall::Wrong => WRONG,
            Overall::Malformed => MALFORMED,
            Overall::Failure => FAILURE,
        }
    }

    /// The reason for the status, in one line.
    pub(super) fn comment(&self) -> String {
        self.verdicts.comment().map_or_else(|| self.tally(), Into::into)
    }

    pub(super) fn tally(&self) -> String {
        let differences = self.verdicts.differences().map(|differences| format!("; {differences} (see --exact)"));
        format!("{}{}\n", self.verdicts.tally(), differences.unwrap_or_default())
    }

    /// The first of the `cases` that has a wrong answer, ready to paste as an input.
    pub(super) fn first_wrong(&self, cases: &[Case]) -> Option<String> {
        let case = cases.iter().find(|case| Some(case.index) == self.verdicts.first_wrong)?;
        let board = if case.is_judge { case.puzzle().with_header() } else { case.puzzle().to_string() };
        // Only JSON can say what was played.
        let after = case.position.played();
        let input = if case.has_after { format!(r#"{{"board":{},"after":"{after}"}}"#, json!(board)) } else { board };
        let rows = printable_lines(&input);
        let end = if case.is_judge { "0 0\n" } else { "" };
        Some(format!("\nThe first wrong case, number {}, as an input:\n{rows}{end}\n", case.index))
    }
}
