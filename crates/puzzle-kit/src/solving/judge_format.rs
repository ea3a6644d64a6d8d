//! Answers as the judges want them, and the fast path that gives just those.

use std::io::Empty;
use std::time::Duration;

use bloxorz_solver::Stage;
use pushbox_solver::Maze;

use super::solver::Solver;
use crate::game::{Adapter, Game, Puzzle};
use crate::reading::{Case, Chunk, Input, Notice, Part};
use crate::report::{Answer, Effort, Tally};

/// The lines of one answer, as a judge wants them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgeFormat {
    /// What comes before the case's number, on a line of its own.
    pub(crate) heading: Option<&'static str>,
    pub(crate) impossible: &'static str,
    /// What any other answer is, and the characters that it is made of.
    pub(crate) solved: &'static str,
    pub(crate) alphabet: &'static str,
}

const BLOXORZ: JudgeFormat =
    JudgeFormat { heading: None, impossible: "Impossible", solved: "a number from 1", alphabet: "0123456789" };
const PUSHBOX: JudgeFormat =
    JudgeFormat { heading: Some("Maze #"), impossible: "Impossible.", solved: "a route", alphabet: "NSEWnsew" };

impl JudgeFormat {
    pub(crate) fn of(game: Game) -> Option<Self> {
        match game {
            Game::Bloxorz => Some(BLOXORZ),
            Game::Pushbox => Some(PUSHBOX),
            Game::Sokoban => None,
        }
    }
}

/// Appends a board's fewest `moves` and any `route`, or that it is impossible.
#[inline]
fn write_board(moves: Option<u64>, route: Option<&str>, out: &mut Vec<u8>) {
    match moves {
        Some(moves) => out.extend_from_slice(itoa::Buffer::new().format(moves).as_bytes()),
        None => out.extend_from_slice(BLOXORZ.impossible.as_bytes()),
    }
    if let Some(route) = route {
        out.push(b' ');
        out.extend_from_slice(route.as_bytes());
    }
    out.push(b'\n');
}

/// Appends the letters of a maze's `route`, or that it is impossible.
#[inline]
fn write_maze(index: usize, route: Option<impl Iterator<Item = u8>>, out: &mut Vec<u8>) {
    out.extend_from_slice(PUSHBOX.heading.unwrap_or_default().as_bytes());
    out.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
    out.push(b'\n');
    match route {
        Some(letters) => out.extend(letters),
        None => out.extend_from_slice(PUSHBOX.impossible.as_bytes()),
    }
    out.extend_from_slice(b"\n\n");
}

/// Appends what the judge expects for case `index`, whose best route has these `moves` and letters.
pub(crate) fn write_for_judge(game: Game, index: usize, moves: Option<u64>, route: Option<&str>, out: &mut Vec<u8>) {
    match game {
        Game::Bloxorz => write_board(moves, None, out),
        Game::Pushbox | Game::Sokoban => write_maze(index, route.map(str::bytes), out),
    }
}

impl Answer {
    /// Appends it as the judge's answer to a case. A Bloxorz count may go `with_route`.
    #[doc(hidden)]
    pub fn write_for_judge(&self, case: &Case, with_route: bool, out: &mut Vec<u8>) {
        let route = self.route.as_ref().map(|route| route.letters());
        match case.position.game() {
            Game::Bloxorz if with_route => write_board(self.moves, route, out),
            game => write_for_judge(game, case.index, self.moves, route, out),
        }
    }
}

/// The answers to a [`Part`]'s cases, whose numbers are not known until those before them have been counted.
#[derive(Debug, Default)]
pub struct PartAnswers {
    /// The whole text for boards. For mazes it is just the routes, and each maze has the length of its own, if it has one.
    text: Vec<u8>,
    routes: Vec<Option<usize>>,
    /// Their outcomes.
    pub tally: Tally,
}

impl PartAnswers {
    /// What the judge expects, after so many cases `before` them.
    pub fn into_text(self, before: usize) -> Vec<u8> {
        if self.routes.is_empty() {
            return self.text;
        }
        let (mut out, mut letters) = (Vec::with_capacity(self.text.len() + 32 * self.routes.len()), &self.text[..]);
        for (length, index) in self.routes.into_iter().zip(before + 1..) {
            let route = length.and_then(|length| letters.split_off(..length));
            write_maze(index, route.map(|route| route.iter().copied()), &mut out);
        }
        out
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + size_of_val(&self.routes[..])
    }
}

/// Answers a judge's cases from their starts, with no report in between. It keeps its buffers from one to the next.
#[derive(Debug)]
pub struct JudgeSolver {
    boards: bloxorz_solver::Solver,
    mazes: pushbox_solver::Solver,
    /// Whether the route follows a Bloxorz count.
    prints_route: bool,
}

impl JudgeSolver {
    /// With the same choices as a general `solver`.
    pub fn new(solver: &Solver, prints_route: bool) -> Self {
        Self { boards: Stage::solver(&solver.tuning), mazes: Maze::solver(&solver.tuning), prints_route }
    }

    /// Appends the answer to a judge's case, and counts it.
    pub fn answer(&mut self, case: &Case, out: &mut Vec<u8>, tally: &mut Tally) {
        match case.puzzle() {
            Puzzle::Stage(stage) => tally.count_proof(self.board(stage, out)),
            Puzzle::Maze(maze) => tally.count_proof(self.maze(case.index, maze, out)),
            Puzzle::Level(_) => {}
        }
    }

    /// The same for each case of a chunk, up to one that is bad.
    pub fn answer_chunk(&mut self, chunk: &Chunk, out: &mut Vec<u8>, tally: &mut Tally) -> Result<(), Vec<Notice>> {
        match chunk.game {
            Game::Bloxorz => {
                chunk.each::<bloxorz_solver::Reader<Empty>>(|_, stage| tally.count_proof(self.board(stage, out)))
            }
            _ => chunk
                .each::<pushbox_solver::Reader<Empty>>(|index, maze| tally.count_proof(self.maze(index, maze, out))),
        }
    }

    /// The answers to all the cases of a part, unless it has a fault or a warning.
    pub fn answer_part(&mut self, game: Game, part: Part) -> Option<PartAnswers> {
        let (mut input, mut answers) = (Input::undecoded("", part.text()), PartAnswers::default());
        let PartAnswers { text, routes, tally } = &mut answers;
        let is_clean = if game == Game::Bloxorz {
            let mut reader = bloxorz_solver::Reader::new(&mut input);
            while let Some(stage) = reader.next().transpose().ok()? {
                tally.count_proof(self.board(&stage, text));
                reader.recycle(stage);
            }
            reader.warnings(true).is_empty()
        } else {
            let mut reader = pushbox_solver::Reader::new(&mut input);
            while let Some(maze) = reader.next().transpose().ok()? {
                let route = self.mazes.solve(&maze).into_route();
                route.iter().for_each(|route| text.extend(route.letters().map(|letter| letter as u8)));
                tally.count_proof(route.is_some());
                routes.push(route.map(|route| route.steps().len()));
                reader.recycle(maze);
            }
            reader.warnings(true).is_empty()
        };
        is_clean.then_some(answers)
    }

    /// The effort of its last answer in this game, which took this `time`.
    pub fn effort(&self, game: Game, time: Duration) -> Effort {
        Effort::new(time, if game == Game::Bloxorz { self.boards.stats() } else { self.mazes.stats() })
    }

    /// Appends the answer, and says whether there is a route.
    #[inline]
    fn board(&mut self, stage: &Stage, out: &mut Vec<u8>) -> bool {
        let (moves, route) = match self.prints_route {
            true => self.boards.solve(stage).into_route().map(|route| (route.moves(), route.to_string())).unzip(),
            false => (self.boards.count(stage).into_route(), None),
        };
        write_board(moves, route.as_deref(), out);
        moves.is_some()
    }

    #[inline]
    fn maze(&mut self, index: usize, maze: &Maze, out: &mut Vec<u8>) -> bool {
        let route = self.mazes.solve(maze).into_route();
        write_maze(index, route.as_ref().map(|route| route.letters().map(|letter| letter as u8)), out);
        route.is_some()
    }
}
