//! What the commands need of a game: a trait for each job.

use std::fmt::Display;
use std::io::Read;

use grid_core::analysis::Analyst;
use grid_core::random::{GenerateError, Recipe};
use grid_core::text::{Excerpt, Statement, Tiles};
use grid_core::{Direction, Goal, Grid, Limit, Limits, Outcome, Pos, Position, Puzzle, Rules, Solution, Solve};

use super::case::Case;
use super::conversion::Converted;
use super::guess::Signs;
use super::source::{Source, Warning};
use crate::args::Target;
use crate::draw::{Frame, Scene};
use crate::io::diagnostic::Problem;

pub(crate) type State<G> = <<G as Game>::Puzzle as Rules>::State;
pub(crate) type Step<G> = <<G as Game>::Puzzle as Rules>::Step;
pub(crate) type Route<G> = <<G as Game>::Puzzle as Puzzle>::Route;
/// What solving one of a game's puzzles comes to.
pub(crate) type Answered<G> = Outcome<Solution<Route<G>>>;

/// What every command needs.
pub(crate) trait Game: Sync + Sized + 'static {
    /// What its puzzles are called.
    const PLURAL: &'static str;
    /// Whether its puzzles can have switches and bridges.
    const HAS_SWITCHES: bool = false;
    /// Whether its steps can be written as words, such as `up`.
    const HAS_WORDS: bool = true;
    /// Whether a solution can be written as it was played in reverse.
    const HAS_REVERSE_PLAY: bool = false;
    /// Whether it is a judge's problem too, with `R C` headers and a final `0 0`.
    const HAS_JUDGE: bool;

    type Puzzle: Puzzle + Clone + Display + Send + Sync;

    /// Rows and columns.
    fn size(puzzle: &Self::Puzzle) -> (usize, usize);

    fn cells(puzzle: &Self::Puzzle) -> usize {
        let (rows, cols) = Self::size(puzzle);
        rows * cols
    }

    fn title(_puzzle: &Self::Puzzle) -> Option<&str> {
        None
    }

    /// A puzzle as it stands in an input file: under its header, if it is for a judge.
    fn as_input(puzzle: &Self::Puzzle, is_judge: bool) -> String {
        let (rows, cols) = Self::size(puzzle);
        if is_judge { format!("{rows} {cols}\n{puzzle}") } else { puzzle.to_string() }
    }
}

pub(crate) trait Reads: Game {
    /// What its input looks like.
    const SIGNS: &'static Signs;
    /// Whether its files can hold solutions.
    const SAVES_SOLUTIONS: bool = false;

    /// What a file says about a puzzle besides, for a game that can write that back.
    type Notes: Default + Send;

    fn read(source: impl Read, tiles: Tiles) -> impl Source<Puzzle = Self::Puzzle, Notes = Self::Notes>;

    /// Reads what its [`Source`] has passed over, if it ever does.
    fn read_excerpt(_excerpt: Excerpt) -> impl Source<Puzzle = Self::Puzzle> {
        Self::read(&[][..], Tiles::default())
    }

    /// What its judge's statement promises, if it has a judge.
    fn statement() -> Option<Statement> {
        None
    }

    /// Holds a judge's input to a statement. It gives the number of cases, and the faults.
    fn validate(_source: &mut dyn Read, _statement: &Statement) -> (usize, Vec<Problem>) {
        Default::default()
    }

    /// Reads a text that is one puzzle and nothing else, with the warnings about it.
    fn from_board(board: &str, tiles: &Tiles) -> Result<(Self::Puzzle, Vec<Warning>), Problem>;

    /// The first puzzle of an input that this program has made, if it is valid.
    fn read_one(input: &str) -> Option<Self::Puzzle> {
        Self::read(input.as_bytes(), Tiles::default()).next_puzzle()?.ok()
    }

    /// The notes of a puzzle that came with no more than a title.
    fn notes(_puzzle: &Self::Puzzle, _title: Option<&str>) -> Self::Notes {
        Self::Notes::default()
    }

    /// The solutions that are saved in a puzzle's notes, as they were written.
    fn saved_routes(_notes: &Self::Notes) -> Vec<&str> {
        Vec::new()
    }

    /// Appends a puzzle as it was read, with any new solution and the remark on it.
    fn write_back(_notes: &Self::Notes, _solution: Option<(&str, &Route<Self>)>, _out: &mut Vec<u8>) {}

    /// The valid puzzles of a text, with the solutions saved under them.
    fn saved(_text: &[u8], _tiles: Tiles) -> Vec<Saved> {
        Vec::new()
    }
}

/// One puzzle of a file that holds solutions.
#[derive(Debug)]
pub(crate) struct Saved {
    /// Its number, from 1.
    pub(crate) index: usize,
    /// The puzzle as it prints.
    pub(crate) board: String,
    /// Each solution's label and route.
    pub(crate) solutions: Vec<(String, String)>,
}

pub(crate) trait Converts: Reads {
    /// It fails if the game has no such format.
    fn convert(cases: &[(Case<Self::Puzzle>, Self::Notes)], target: Target) -> anyhow::Result<Converted>;
}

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

pub(crate) trait Solves: Game {
    /// Whether the user chooses the goal, so that answers must say which it was.
    const HAS_GOALS: bool = false;

    /// How its judge wants an answer, if it has a judge.
    const JUDGE_FORMAT: Option<JudgeFormat> = None;

    type Solver: Analyst<Puzzle = Self::Puzzle> + Send;

    /// What a best route has fewest of.
    fn goal(&self) -> Goal;

    fn solver(&self, limits: &Limits) -> Self::Solver;

    /// Whether its search can grow exponentially.
    fn may_be_slow(puzzle: &Self::Puzzle) -> bool;

    /// Offers threads that have nothing else to do.
    fn lend(&self, _threads: usize) {}

    #[inline]
    fn solve(solver: &mut Self::Solver, puzzle: &Self::Puzzle) -> Answered<Self> {
        solver.solve(puzzle).map(Solution::of::<Self::Puzzle>)
    }

    /// Solves from a position, given a route that wins from there. A solver that cannot use one just solves.
    fn improve(solver: &mut Self::Solver, position: &Position<Self::Puzzle>, _known: &Route<Self>) -> Answered<Self> {
        solver.solve_from(position).map(Solution::of::<Self::Puzzle>)
    }

    /// Solves, but may leave the route out if the judge's format has none.
    #[inline]
    fn solve_for_judge(&self, solver: &mut Self::Solver, puzzle: &Self::Puzzle) -> Answered<Self> {
        Self::solve(solver, puzzle)
    }

    /// Appends what the judge expects for case `index`, where there is a judge. `None` is impossible.
    fn write_for_judge(&self, _index: usize, _best: Option<&Solution<Route<Self>>>, _out: &mut Vec<u8>) {}
}

pub(crate) trait Draws: Game {
    /// What its heat map counts: in a few words, and then more exactly.
    const HEAT: [&'static str; 2];

    fn scene(puzzle: &Self::Puzzle) -> Scene;

    fn frame(puzzle: &Self::Puzzle, state: &State<Self>) -> Frame;

    /// Whether a storyboard has a picture after this step, given the one that follows.
    fn ends_panel(step: Step<Self>, next: Option<Step<Self>>) -> bool;

    /// The cell that makes a step illegal, if one does.
    fn obstacle(illegal: &<Self::Puzzle as Rules>::Illegal) -> Option<Pos>;

    fn heat(position: &Position<Self::Puzzle>, limits: &Limits) -> Result<Grid<Option<u32>>, Limit>;
}

pub(crate) trait Plays: Draws {
    /// The step that makes another piece the one to move, if the game has one.
    const SWAP: Option<Step<Self>> = None;

    /// The step that an arrow key stands for.
    fn step_toward(state: &State<Self>, toward: Direction) -> Step<Self>;

    /// What a step does, and which way, as in `push` and `left`.
    fn describe(step: Step<Self>) -> (&'static str, Option<Direction>);
}

pub(crate) trait Generates: Game {
    /// Whether the number of boxes can be chosen.
    const HAS_MANY_BOXES: bool = false;
    /// The longest side of a puzzle, and the most cells.
    const MAX_SIZE: (usize, usize);

    fn generate(recipe: &Recipe, boxes: usize, seed: u64, index: u64) -> Result<Self::Puzzle, GenerateError>;
}

/// A game's board as characters, for making and shrinking test cases without knowing its rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terrain {
    pub(crate) floor: u8,
    /// A second kind of floor, if it has one.
    pub(crate) fragile: Option<u8>,
    /// Where something must get to.
    pub(crate) target: u8,
    /// How thick the wall round a board is.
    pub(crate) border: usize,
    /// The pieces that may be turned into floor, one alone or two together.
    pub(crate) spares: &'static [&'static [u8]],
}

/// A mistake that amounts to solving another board.
pub(crate) struct Misreading {
    pub(crate) board: fn(&str) -> String,
    pub(crate) cause: &'static str,
}

pub(crate) trait Stresses: Reads + Solves + Draws + Generates {
    const TERRAIN: Terrain;
    const MISREADINGS: &'static [Misreading] = &[];
    /// The usual cause of a route with too many of the goal's first figure, or of none found where there is one.
    const MISSES_ROUTES: &'static str;

    /// The cause of a false count, if that count is what a known mistake gives.
    fn blame_count(_puzzle: &Self::Puzzle, _moves: u64) -> Option<&'static str> {
        None
    }

    /// The usual cause of a route that is illegal.
    fn blame(
        _puzzle: &Self::Puzzle,
        _route: &Route<Self>,
        _illegal: &<Self::Puzzle as Rules>::Illegal,
    ) -> Option<&'static str> {
        None
    }
}
