//! What the commands need of a game: a trait for each job.

use std::fmt::Display;
use std::io::Read;

use grid_core::random::{GenerateError, Recipe};
use grid_core::text::Diagnostic;
use grid_core::{Goal, Grid, Limit, Limits, Metric, Outcome, Puzzle, Rules, Solution, Solve};

use super::guess::Signs;
use crate::draw::{Frame, Scene};
use crate::io::diagnostic::Problem;

pub(crate) type State<G> = <<G as Game>::Puzzle as Rules>::State;
pub(crate) type Step<G> = <<G as Game>::Puzzle as Rules>::Step;
pub(crate) type Route<G> = <<G as Game>::Puzzle as Puzzle>::Route;
/// What solving one of a game's puzzles comes to.
pub(crate) type Answered<G> = Outcome<Solution<Route<G>>>;

/// What every command needs.
pub(crate) trait Game: Sync + Sized {
    /// What its puzzles are called.
    const PLURAL: &'static str;
    /// Whether it is a judge's problem too, with `R C` headers and a final `0 0`.
    const HAS_JUDGE: bool;

    type Puzzle: Puzzle + Display + Send + Sync;

    /// Rows and columns.
    fn size(puzzle: &Self::Puzzle) -> (usize, usize);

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

    fn read(source: impl Read) -> impl Source<Puzzle = Self::Puzzle>;
}

/// A library's reader, as the commands see it.
pub(crate) trait Source {
    type Puzzle;

    fn next_puzzle(&mut self) -> Option<Result<Self::Puzzle, Problem>>;

    fn warnings(&mut self, may_wait: bool) -> Vec<Problem>;

    /// Whether this is a judge's input, to be answered in the judge's format.
    fn is_judge(&self) -> bool;

    /// Whether nothing more can be read.
    fn has_ended(&self) -> bool;

    /// The text of the last puzzle with its notes, for the games that can write a collection back.
    fn text(&self) -> &str {
        ""
    }
}

pub(super) fn problem(diagnostic: Diagnostic<impl Display>) -> Problem {
    diagnostic.map(|cause| cause.to_string())
}

pub(crate) trait Solves: Game {
    /// Whether the user chooses the goal, so that answers must say which it was.
    const HAS_GOALS: bool = false;

    type Solver: Solve<Puzzle = Self::Puzzle>;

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

    /// Solves, but may leave the route out if the judge's format has none.
    #[inline]
    fn solve_for_judge(&self, solver: &mut Self::Solver, puzzle: &Self::Puzzle) -> Answered<Self> {
        Self::solve(solver, puzzle)
    }

    /// Appends what the judge expects for case `index`, where there is a judge. `None` is impossible.
    fn write_for_judge(&self, _index: usize, _best: Option<&Solution<Route<Self>>>, _out: &mut Vec<u8>) {}
}

pub(crate) trait Draws: Game {
    /// What its heat map counts.
    const HEAT: Metric;

    fn scene(puzzle: &Self::Puzzle) -> Scene;

    fn frame(puzzle: &Self::Puzzle, state: &State<Self>) -> Frame;

    /// Whether a storyboard has a picture after this step, given the one that follows.
    fn ends_panel(step: Step<Self>, next: Option<Step<Self>>) -> bool;

    fn heat(puzzle: &Self::Puzzle, limits: &Limits) -> Result<Grid<Option<u32>>, Limit>;
}

pub(crate) trait Generates: Game {
    /// Whether the number of boxes can be chosen.
    const HAS_MANY_BOXES: bool = false;

    fn generate(recipe: &Recipe, boxes: usize, seed: u64, index: u64) -> Result<Self::Puzzle, GenerateError>;
}
