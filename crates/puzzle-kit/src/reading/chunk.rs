//! Some cases of a judge's input that are passed on unread, so that the thread that solves them reads them too.

use std::cell::Cell;
use std::fmt;
use std::io::Empty;

use bloxorz_solver::Stage;
use grid_core::text::{Diagnostic, Excerpt};
use pushbox_solver::Maze;

use super::case::Case;
use super::notice::{Invalid, Mendable, Notice, problem};
use super::options::Vocabulary;
use crate::game::{Game, Puzzle};

/// The text of some of a judge's cases.
pub struct Chunk {
    pub(crate) game: Game,
    /// The number of its first case.
    first: usize,
    /// How many cases it has.
    pub cases: usize,
    /// Its length.
    pub bytes: usize,
    excerpt: Cell<Excerpt>,
    vocabulary: Vocabulary,
}

/// The two libraries' readers of an excerpt.
pub(crate) trait JudgeReader:
    From<Excerpt> + Iterator<Item = Result<Self::Puzzle, Diagnostic<Self::Fault>>>
{
    type Puzzle;
    type Fault: Mendable;

    /// Takes back a puzzle, for its memory.
    fn recycle(&mut self, puzzle: Self::Puzzle);

    fn warnings(&mut self) -> Vec<Diagnostic<Self::Fault>>;
}

impl JudgeReader for bloxorz_solver::Reader<Empty> {
    type Puzzle = Stage;
    type Fault = bloxorz_solver::Fault;

    #[inline]
    fn recycle(&mut self, stage: Stage) {
        self.recycle(stage);
    }

    fn warnings(&mut self) -> Vec<bloxorz_solver::ParseError> {
        self.warnings(false)
    }
}

impl JudgeReader for pushbox_solver::Reader<Empty> {
    type Puzzle = Maze;
    type Fault = pushbox_solver::Fault;

    #[inline]
    fn recycle(&mut self, maze: Maze) {
        self.recycle(maze);
    }

    fn warnings(&mut self) -> Vec<pushbox_solver::ParseError> {
        self.warnings(false)
    }
}

impl Chunk {
    pub(super) fn new(game: Game, first: usize, excerpt: Excerpt, vocabulary: Vocabulary) -> Self {
        Self { game, first, cases: excerpt.boards(), bytes: excerpt.bytes(), excerpt: excerpt.into(), vocabulary }
    }

    /// Gives `take` each case, once. If one is bad, it ends with all that there is to say, and so does its input.
    pub fn read(&self, take: &mut dyn FnMut(&Case)) -> Result<(), Vec<Notice>> {
        let mut take = |index: usize, puzzle: Puzzle| take(&Case::of_judge(index, puzzle));
        match self.game {
            Game::Bloxorz => {
                self.each::<bloxorz_solver::Reader<Empty>>(|index, stage| take(index, Puzzle::Stage(stage.clone())))
            }
            _ => self.each::<pushbox_solver::Reader<Empty>>(|index, maze| take(index, Puzzle::Maze(maze.clone()))),
        }
    }

    /// The same with the library's own puzzles, whose memory serves one after another.
    #[inline]
    pub(crate) fn each<R: JudgeReader>(&self, mut take: impl FnMut(usize, &R::Puzzle)) -> Result<(), Vec<Notice>> {
        let mut reader = R::from(self.excerpt.take());
        for index in self.first.. {
            match reader.next() {
                None => break,
                Some(Ok(puzzle)) => {
                    take(index, &puzzle);
                    reader.recycle(puzzle);
                }
                Some(Err(fault)) => {
                    let invalid = Invalid {
                        index,
                        is_judge: true,
                        problem: problem(fault, self.vocabulary),
                        id: None,
                        text: String::new(),
                    };
                    let warnings =
                        reader.warnings().into_iter().map(|it| Notice::Warning(problem(it, self.vocabulary)));
                    return Err(std::iter::once(Notice::Invalid(invalid)).chain(warnings).collect());
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("first", &self.first).field("cases", &self.cases).finish_non_exhaustive()
    }
}
