//! The public face of the searches.

use grid_core::{BitGrid, Goal, Grid, Limits, Outcome, Rules, Solve, Stats};

use super::board::{Bitboard, Board, BoxPaths, MAX_NARROW_WORDS, Numbering};
use super::config::Config;
use super::deadlock::reduce;
use super::engine::{self, Conclusion, Helpers};
use super::level::{Level, Route};
use super::search::CostModel;
use super::work::Work;
use crate::maze::{self, Maze};
use crate::route::Step;

/// Enough words for the largest level and the wall round it.
pub(super) const MAX_WORDS: usize = ((Level::MAX_SIDE + 2) * (Level::MAX_SIDE + 1) + 1).div_ceil(64);

/// Solves levels. On one thread, and short of its limits, it gives the same route every time.
#[derive(Debug, Default)]
pub struct Solver {
    goal: Goal,
    limits: Limits,
    helpers: Helpers,
    pub(super) config: Config,
    one_box: maze::Solver,
    stats: Stats,
    /// The work that the last search did.
    pub(super) work: Work,
}

impl Solver {
    /// A solver for [`Goal::PushesMoves`], with the default [`Limits`] and no helpers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Lets it start threads to run several searches of a level at once.
    #[must_use]
    pub fn with_helpers(self, helpers: Helpers) -> Self {
        Self { helpers, ..self }
    }

    /// The best route for the goal or, at a limit, the best that is known.
    pub fn solve(&mut self, level: &Level) -> Outcome<Route> {
        self.stats = Stats::new("none", 0);
        self.work = 0;
        let outcome = if level.is_won(&level.start) { Outcome::Optimal(Vec::new()) } else { self.search(level) };
        match outcome.map(Route::from_iter) {
            Outcome::Optimal(route) if self.goal == Goal::Any => Outcome::Unproved { route, lower_bound: None },
            outcome => outcome,
        }
    }

    /// For each cell, the fewest pushes that bring some box to it, with the other boxes taken away.
    pub fn distances(&mut self, level: &Level) -> Grid<Option<u32>> {
        let mut nearest: Grid<Option<u32>> = Grid::filled(level.rows(), level.cols(), None);
        level.start.boxes().for_each(|at| nearest[at] = Some(0));
        let interior = level.interior();
        let numbering = Numbering::round(&interior, 0);
        let floor: Bitboard<MAX_WORDS> = interior.iter().map(|at| numbering.cell(at)).collect();
        let boxes = level.start.boxes().filter(|&at| interior.contains(at)).map(|at| numbering.cell(at));
        let mut paths = BoxPaths::over(numbering, floor);
        for place in paths.pushed_from(boxes, numbering.cell(level.start.player)) {
            nearest[numbering.pos(place.cell)].get_or_insert(place.distance.into());
        }
        nearest
    }

    /// The work that the last [`solve`](Self::solve) did, and the search that had the last word.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Chooses the width of the bitboards. The searches are compiled for each, so there are few.
    fn search(&mut self, level: &Level) -> Outcome<Vec<Step>> {
        let interior = level.interior();
        let numbering = Numbering::round(&interior, self.config.min_stride);
        let is_narrow = numbering.stride < u64::BITS as usize;
        let words = if is_narrow { numbering.cells.div_ceil(64).max(self.config.min_words) } else { MAX_WORDS };
        let (path, search): (_, fn(&mut Self, &Level, &BitGrid, Numbering) -> _) = match words {
            ..=2 => ("2 words", Self::search_in::<2>),
            3 => ("3 words", Self::search_in::<3>),
            4..=5 => ("5 words", Self::search_in::<5>),
            6..=8 => ("8 words", Self::search_in::<8>),
            9..=12 => ("12 words", Self::search_in::<12>),
            13..=MAX_NARROW_WORDS => ("32 words", Self::search_in::<MAX_NARROW_WORDS>),
            _ => ("the most words", Self::search_in::<MAX_WORDS>),
        };
        self.config.coverage.hit(path);
        search(self, level, &interior, numbering)
    }

    fn search_in<const N: usize>(
        &mut self,
        level: &Level,
        interior: &BitGrid,
        numbering: Numbering,
    ) -> Outcome<Vec<Step>> {
        let analysis = Board::<N>::new(level, interior, numbering).and_then(|board| reduce(board, &self.config));
        let Some(analysis) = analysis else { return Outcome::Impossible };
        if let Some(maze) = analysis.board.as_maze(level).filter(|_| CostModel::of(self.goal).puts_pushes_first()) {
            return self.solve_maze(&maze);
        }
        let Conclusion { outcome, stats, work } = engine::run(&analysis, self.goal, &self.limits, &self.helpers);
        (self.stats, self.work) = (stats, work);
        outcome
    }

    fn solve_maze(&mut self, maze: &Maze) -> Outcome<Vec<Step>> {
        self.config.coverage.hit("one box left");
        let outcome = self.one_box.solve(maze).map(|route| route.steps().to_vec());
        self.stats = self.one_box.stats();
        outcome
    }
}

impl Level {
    /// The fewest pushes, then the fewest moves, within the default [`Limits`]. A [`Solver`] offers more choice.
    pub fn solve(&self) -> Outcome<Route> {
        Solver::new().solve(self)
    }
}

impl Solve for Solver {
    type Puzzle = Level;

    fn goal(&self) -> Goal {
        self.goal
    }

    #[inline]
    fn solve(&mut self, puzzle: &Level) -> Outcome<Route> {
        self.solve(puzzle)
    }

    fn stats(&self) -> Stats {
        self.stats()
    }
}
