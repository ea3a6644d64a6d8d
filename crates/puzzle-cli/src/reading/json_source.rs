//! Records of JSON as a game's puzzles.

use std::io::Read;

use grid_core::Position;
use grid_core::text::Tiles;

use super::json_lines::{Record, Records};
use crate::game::{After, Expansion, Reads, Source, Warning, warning};
use crate::io::diagnostic::Problem;

pub(super) struct JsonSource<'a, R, G: Reads> {
    records: Records<R>,
    tiles: &'a Tiles,
    expansion: Expansion,
    /// The board of the last question that had an `after`, and what it was read as. The next is likely to have it too.
    recent: Option<(String, G::Puzzle, Vec<Warning>)>,
    /// What came with the last puzzle.
    title: Option<Box<str>>,
    after: Option<Box<After<G::Puzzle>>>,
    notes: G::Notes,
    warnings: Vec<Warning>,
}

impl<'a, R, G: Reads> JsonSource<'a, R, G> {
    pub(super) fn new(records: Records<R>, tiles: &'a Tiles, expansion: Expansion) -> Self {
        Self {
            records,
            tiles,
            expansion,
            recent: None,
            title: None,
            after: None,
            notes: Default::default(),
            warnings: Vec::new(),
        }
    }

    fn puzzle(&mut self, record: Record) -> Result<G::Puzzle, Problem> {
        let (puzzle, warnings) = match self.recent.as_ref().filter(|(board, ..)| *board == record.board) {
            Some((_, puzzle, warnings)) => (puzzle.clone(), warnings.clone()),
            None => {
                let (puzzle, warnings) =
                    G::from_board(&record.board, self.tiles).map_err(|problem| record.locate(&problem))?;
                self.recent = record.after.is_some().then(|| (record.board.clone(), puzzle.clone(), warnings.clone()));
                (puzzle, warnings)
            }
        };
        let locate = |warning: Warning| Warning { problem: record.locate(&warning.problem), ..warning };
        self.warnings.extend(warnings.into_iter().map(locate));
        self.notes = G::notes(&puzzle, record.title.as_deref());
        if let Some(route) = &record.after {
            let after = After::play(&Position::start(&puzzle), &[], route, self.expansion);
            self.after = Some(Box::new(after.map_err(|cause| record.blame("after", format!("`after`: {cause}")))?));
        }
        self.title = record.title.map(Into::into);
        Ok(puzzle)
    }
}

impl<R: Read, G: Reads> Source for JsonSource<'_, R, G> {
    type Puzzle = G::Puzzle;
    type Notes = G::Notes;

    fn next_puzzle(&mut self) -> Option<Result<G::Puzzle, Problem>> {
        (self.title, self.after, self.notes) = Default::default();
        Some(self.records.next()?.and_then(|record| self.puzzle(record)))
    }

    fn warnings(&mut self, _may_wait: bool) -> Vec<Warning> {
        self.records.warning().into_iter().map(warning).chain(self.warnings.drain(..)).collect()
    }

    fn is_judge(&self) -> bool {
        false
    }

    fn has_ended(&self) -> bool {
        self.records.has_ended
    }

    fn take_title(&mut self) -> Option<Box<str>> {
        self.title.take()
    }

    fn take_after(&mut self) -> Option<Box<After<G::Puzzle>>> {
        self.after.take()
    }

    fn has_other_fields(&self) -> bool {
        self.records.has_other_fields
    }

    fn take_notes(&mut self) -> G::Notes {
        std::mem::take(&mut self.notes)
    }
}
