//! Where puzzles come from: a library's reader, or JSON.

use grid_core::text::{Excerpt, Statement};
use pushbox_solver::sokoban::{self, Entry};

use super::case::{Case, OwnFields};
use super::input::Input;
use super::json_detection::framing;
use super::json_lines::Records;
use super::json_source::JsonSource;
use super::notice::{Flaw, Problem, Warning, problem, warnings};
use super::options::{ReadOptions, Vocabulary};
use crate::game::{Game, Puzzle};
use crate::position::Position;

pub(super) enum Source<'a, 'b> {
    Stages(bloxorz_solver::Reader<&'a mut Input<'b>>),
    Mazes(pushbox_solver::Reader<&'a mut Input<'b>>),
    Levels(sokoban::Reader<&'a mut Input<'b>>),
    Json(JsonSource<'a, &'a mut Input<'b>>),
}

impl<'a, 'b> Source<'a, 'b> {
    pub(super) fn new(game: Game, input: &'a mut Input<'b>, options: &'a ReadOptions) -> Self {
        let tiles = options.tiles.clone();
        match (framing(input), game) {
            (Some(framing), _) => Self::Json(JsonSource::new(game, Records::new(input, framing), options)),
            (None, Game::Bloxorz) => Self::Stages(bloxorz_solver::Reader::with_tiles(input, tiles)),
            (None, Game::Pushbox) => Self::Mazes(pushbox_solver::Reader::with_tiles(input, tiles)),
            (None, Game::Sokoban) => Self::Levels(sokoban::Reader::with_tiles(input, tiles)),
        }
    }

    /// The next puzzle, which gets this `index`.
    #[inline]
    pub(super) fn next(&mut self, index: usize, vocabulary: Vocabulary) -> Option<Result<Case, Flaw>> {
        Some(match self {
            Self::Stages(reader) => match reader.next()? {
                Ok(stage) if reader.is_blox() => Ok(Case::new(index, Position::start(Puzzle::Stage(stage)))),
                Ok(stage) => Ok(Case::of_judge(index, Puzzle::Stage(stage))),
                Err(fault) => Err((problem(fault, vocabulary), None)),
            },
            Self::Mazes(reader) => match reader.next()? {
                Ok(maze) => Ok(Case::of_judge(index, Puzzle::Maze(maze))),
                Err(fault) => Err((problem(fault, vocabulary), None)),
            },
            Self::Levels(reader) => match reader.next_entry()? {
                Ok(entry) => case_of(index, entry, vocabulary),
                Err(fault) => Err((problem(fault, vocabulary), None)),
            },
            Self::Json(source) => source.next(index)?,
        })
    }

    /// Passes over some of a judge's cases unread, if it can tell where they end.
    #[inline]
    pub(super) fn excerpt(&mut self) -> Option<Excerpt> {
        match self {
            Self::Stages(reader) => reader.excerpt(),
            Self::Mazes(reader) => reader.excerpt(),
            Self::Levels(_) | Self::Json(_) => None,
        }
    }

    /// The warnings since it was last asked. If it `may_wait`, it reads on after a judge's `0 0` to find more.
    pub(super) fn warnings(&mut self, may_wait: bool, vocabulary: Vocabulary) -> Vec<Warning> {
        match self {
            Self::Stages(reader) => warnings(reader.warnings(may_wait), vocabulary),
            Self::Mazes(reader) => warnings(reader.warnings(may_wait), vocabulary),
            Self::Levels(reader) => warnings(reader.warnings(), vocabulary),
            Self::Json(source) => source.warnings(),
        }
    }

    pub(super) fn is_judge(&self) -> bool {
        match self {
            Self::Stages(reader) => !reader.is_blox(),
            Self::Mazes(_) => true,
            Self::Levels(_) | Self::Json(_) => false,
        }
    }

    /// Whether nothing more can be read.
    pub(super) fn has_ended(&self) -> bool {
        match self {
            Self::Stages(reader) => reader.has_ended(),
            Self::Mazes(reader) => reader.has_ended(),
            Self::Levels(reader) => reader.has_ended(),
            Self::Json(source) => source.records.has_ended,
        }
    }

    /// What the line of the last puzzle says for a judge.
    pub(super) fn take_own(&mut self) -> Option<Box<OwnFields>> {
        if let Self::Json(source) = self { source.records.own.take() } else { None }
    }

    /// Whether the input has had fields that mean nothing here.
    pub(super) fn has_other_fields(&self) -> bool {
        matches!(self, Self::Json(source) if source.records.has_other_fields)
    }
}

fn case_of(index: usize, entry: Entry, vocabulary: Vocabulary) -> Result<Case, Flaw> {
    match entry.level().cloned().map_err(Clone::clone) {
        Ok(level) => Ok(Case { entry: Some(entry.into()), ..Case::new(index, Position::start(Puzzle::Level(level))) }),
        Err(fault) => Err((problem(fault, vocabulary), Some(entry.into()))),
    }
}

/// Holds a judge's input to a statement. It gives the number of cases, and the faults.
pub fn validate(game: Game, input: &mut Input, statement: &Statement, vocabulary: Vocabulary) -> (usize, Vec<Problem>) {
    if game == Game::Bloxorz {
        let validation = bloxorz_solver::validate(input, statement);
        (validation.cases, validation.faults.into_iter().map(|fault| problem(fault, vocabulary)).collect())
    } else {
        let validation = pushbox_solver::validate(input, statement);
        (validation.cases, validation.faults.into_iter().map(|fault| problem(fault, vocabulary)).collect())
    }
}
