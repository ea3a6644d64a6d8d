//! The searches for one box, and the choice between them.

mod course;
mod ground;
mod nested_bfs;
mod pushes;
mod small;
mod squares;
mod walks;
mod wall_components;

use grid_core::{Goal, Grid, Outcome, Position, Recall, Solve, Stats};

use super::model::Maze;
use crate::route::Route;

/// How to search a maze. All give the same route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The tuned search, which finds the fewest pushes in time linear in the maze.
    #[default]
    Auto,
    /// The textbook breadth-first search over pushes, with another for each walk.
    NestedBfs,
}

/// Solves mazes, and keeps its buffers from one to the next.
#[derive(Debug, Default)]
pub struct Solver {
    algorithm: Algorithm,
    small: small::Search,
    pushes: pushes::Search,
    walks: walks::Search,
    answers: Recall<Maze>,
    /// This is `None` after the bit-parallel search, which counts its states only on request.
    stats: Option<Stats>,
}

impl Solver {
    /// A solver with [`Algorithm::Auto`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the search.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The route of the fewest pushes, then the fewest moves. Among those, it has the first sequence of
    /// pushes in `N S W E` order, and then the first walks in `n s w e` order.
    pub fn solve(&mut self, maze: &Maze) -> Outcome<Route> {
        if self.algorithm == Algorithm::Auto && is_stuck_on_edge(maze) {
            self.stats = Some(Stats::new("none", 0));
            return Outcome::Impossible;
        }
        if self.algorithm == Algorithm::Auto && small::Search::fits(maze) && maze.box_at != maze.target {
            self.stats = None;
            let Some(pushes) = self.small.least_pushes(maze) else { return Outcome::Impossible };
            if let Some(steps) = self.walks.route(maze, &mut self.small, pushes) {
                return Outcome::Optimal(Route::from_iter(steps));
            }
        }
        let mut states = 0;
        let (name, steps) = match self.algorithm {
            _ if maze.box_at == maze.target => ("none", Some(Vec::new())),
            Algorithm::NestedBfs => ("nested-bfs", nested_bfs::search(maze, &mut states)),
            Algorithm::Auto => {
                let pushes = self.pushes.fewest(maze, &mut states);
                ("push-layers", pushes.and_then(|pushes| self.walks.route(maze, &mut self.pushes, pushes)))
            }
        };
        self.stats = Some(Stats::new(name, states));
        Outcome::proved(steps.map(Route::from_iter))
    }

    /// The same from any position. If that is already won, the route is empty.
    ///
    /// Questions in a row about one maze share their answers.
    pub fn solve_from(&mut self, position: &Position<Maze>) -> Outcome<Route> {
        if let Some(outcome) = self.answers.recall(position) {
            self.stats = Some(Stats::new("recalled", 0));
            return outcome;
        }
        let outcome = self.solve(&Maze::from(position));
        self.answers.remember(position, &outcome);
        outcome
    }

    /// For each cell, the fewest pushes that bring the box to it.
    pub fn distances(&mut self, maze: &Maze) -> Grid<Option<u32>> {
        self.pushes.distances(maze)
    }

    /// The work that the last [`solve`](Self::solve) did.
    pub fn stats(&self) -> Stats {
        self.stats.unwrap_or_else(|| Stats::new("bit-parallel", self.small.states()))
    }
}

impl Maze {
    /// The fewest pushes, then the fewest moves. To solve many mazes, reuse a [`Solver`].
    pub fn solve(&self) -> Outcome<Route> {
        Solver::new().solve(self)
    }
}

impl Solve for Solver {
    type Puzzle = Maze;

    fn goal(&self) -> Goal {
        Goal::PushesMoves
    }

    #[inline]
    fn solve(&mut self, puzzle: &Maze) -> Outcome<Route> {
        self.solve(puzzle)
    }

    fn solve_from(&mut self, position: &Position<Maze>) -> Outcome<Route> {
        self.solve_from(position)
    }

    fn stats(&self) -> Stats {
        self.stats()
    }
}

/// Whether the box starts against an edge of the maze that the target is not on. It can never leave it.
#[inline]
fn is_stuck_on_edge(maze: &Maze) -> bool {
    let stuck = |from: i32, to: i32, size: usize| (from != to) & ((from == 0) | (from as usize == size - 1));
    stuck(maze.box_at.row, maze.target.row, maze.rows()) | stuck(maze.box_at.col, maze.target.col, maze.cols())
}
