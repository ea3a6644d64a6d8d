//! What code that serves every game needs of a puzzle and of its solver.

use std::fmt::Display;

use crate::goal::{Goal, Metrics};
use crate::outcome::{Outcome, Stats};
use crate::rules::Rules;
use crate::text::RouteError;

/// A puzzle whose routes can be read, written and measured.
pub trait Puzzle: Rules {
    /// A sequence of steps, which prints as a letter for each.
    type Route: Display;

    /// Whether the fewest moves, with no route, are an answer.
    const ACCEPTS_COUNTS: bool = false;

    /// Reads a route for this puzzle. It may still be illegal.
    fn parse_route(&self, text: &str) -> Result<Self::Route, RouteError>;

    /// A route's steps, in order.
    fn steps(route: &Self::Route) -> &[Self::Step];

    /// A route's length.
    fn metrics(route: &Self::Route) -> Metrics;
}

/// A solver for one kind of [`Puzzle`].
pub trait Solve {
    /// What it solves.
    type Puzzle: Puzzle;

    /// What its best routes have fewest of.
    fn goal(&self) -> Goal;

    /// The best route for that goal or, at a limit, the best that is known.
    fn solve(&mut self, puzzle: &Self::Puzzle) -> Outcome<<Self::Puzzle as Puzzle>::Route>;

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
