//! Records of JSON as a game's puzzles.

use std::io::Read;

use super::board;
use super::case::Case;
use super::json_lines::{Record, Records};
use super::notice::{Flaw, Warning, warnings};
use super::options::ReadOptions;
use crate::game::Game;
use crate::position::Position;

pub(super) struct JsonSource<'a, R> {
    game: Game,
    pub(super) records: Records<R>,
    options: &'a ReadOptions,
    /// The board of the last question that had an `after`, and what it was read as. The next is likely to have it too.
    recent: Option<(String, Position, Vec<Warning>)>,
    warnings: Vec<Warning>,
}

impl<'a, R: Read> JsonSource<'a, R> {
    pub(super) fn new(game: Game, records: Records<R>, options: &'a ReadOptions) -> Self {
        Self { game, records, options, recent: None, warnings: Vec::new() }
    }

    pub(super) fn next(&mut self, index: usize) -> Option<Result<Case, Flaw>> {
        Some(self.records.next()?.map_err(|problem| (problem, None)).and_then(|record| self.case(index, record)))
    }

    pub(super) fn warnings(&mut self) -> Vec<Warning> {
        let mut all = warnings(self.records.warning(), self.options.vocabulary);
        all.append(&mut self.warnings);
        all
    }

    fn case(&mut self, index: usize, record: Record) -> Result<Case, Flaw> {
        let (start, warnings) = match self.recent.as_ref().filter(|(board, ..)| *board == record.board) {
            Some((_, start, warnings)) => (start.clone(), warnings.clone()),
            None => {
                let (puzzle, warnings) = board::read(self.game, &record.board, self.options)
                    .map_err(|problem| (record.locate(&problem), None))?;
                let start = Position::start(puzzle);
                self.recent = record.after.is_some().then(|| (record.board.clone(), start.clone(), warnings.clone()));
                (start, warnings)
            }
        };
        let locate = |warning: Warning| Warning { problem: record.locate(&warning.problem), ..warning };
        self.warnings.extend(warnings.into_iter().map(locate));
        let mut case = Case::new(index, start);
        case.title = record.title.as_deref().map(Into::into).or(case.title);
        if let Some(text) = &record.after {
            let flaw = |cause, case: &Case| {
                (
                    record.blame("after", format!("`after`: {cause}")),
                    case.entry().map(|entry| entry.into_owned().into()),
                )
            };
            case.play_on(text, self.options.expansion).map_err(|cause| flaw(cause, &case))?;
        }
        Ok(case)
    }
}
