//! What code that serves every game needs of a solver.

use crate::goal::{Goal, Metrics};
use crate::outcome::{Outcome, Stats};
use crate::puzzle::{Position, Puzzle};

/// A solver for one kind of [`Puzzle`].
pub trait Solve {
    /// What it solves.
    type Puzzle: Puzzle;

    /// What its best routes have fewest of.
    fn goal(&self) -> Goal;

    /// The best route for that goal or, at a limit, the best that is known.
    fn solve(&mut self, puzzle: &Self::Puzzle) -> Outcome<<Self::Puzzle as Puzzle>::Route>;

    /// The same from any position. If that is already won, the route is empty.
    fn solve_from(&mut self, position: &Position<Self::Puzzle>) -> Outcome<<Self::Puzzle as Puzzle>::Route>;

    /// The work that the last search did.
    fn stats(&self) -> Stats;
}

/// The length of a route that wins, and the route unless just its length is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<R> {
    /// Its length.
    pub metrics: Metrics,
    /// The route itself.
    pub route: Option<R>,
}

impl<R> Solution<R> {
    /// A route of puzzles `P`, measured.
    #[inline]
    pub fn of<P: Puzzle<Route = R>>(route: R) -> Self {
        Self { metrics: P::metrics(&route), route: Some(route) }
    }

    /// Just a number of moves.
    #[inline]
    pub fn count(moves: u64) -> Self {
        Self { metrics: Metrics::new(moves, None), route: None }
    }
}
