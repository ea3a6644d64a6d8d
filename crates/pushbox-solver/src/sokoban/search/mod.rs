//! The searches for many boxes.
//!
//! `board`, `zones`, `bound`, `corral` and `table` are shared. `best_first` proves, `fess` finds a route
//! where nothing can be proved, `shorten` improves it, and `portfolio` gives them their turns.

mod best_first;
mod bits;
mod board;
mod bound;
mod corral;
mod fess;
mod frontier;
mod helpers;
mod matching;
mod portfolio;
mod shorten;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod vicinity;
mod zones;

use grid_core::{BitGrid, Grid, Limits, Outcome, Rules, Stats};

use bits::NARROW_WORDS;
use board::{Board, Frame};
pub use helpers::Helpers;

use super::{Level, Route};
use crate::{Maze, Step};

/// What a best route has fewest of. Moves count pushes too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Pushes, and then moves: the judge's rule.
    #[default]
    PushesMoves,
    /// Moves, and then pushes.
    MovesPushes,
    /// Pushes alone.
    Pushes,
    /// Moves alone.
    Moves,
    /// Nothing: a good route, fast. It is never called optimal.
    Any,
}

impl Goal {
    fn puts_pushes_first(self) -> bool {
        !matches!(self, Self::MovesPushes | Self::Moves)
    }
}

/// Solves levels. On one thread, and short of its limits, it gives the same route every time.
#[derive(Debug, Default)]
pub struct Solver {
    goal: Goal,
    limits: Limits,
    helpers: Helpers,
    /// A limit in units of work, for results that must not depend on the clock.
    most_work: Option<u64>,
    one_box: crate::Solver,
    stats: Stats,
    /// The work that the last search did.
    pub(super) work: u64,
}

/// Enough words for the largest level and the wall round it.
const MOST_WORDS: usize = ((Level::MAX_SIDE + 2) * (Level::MAX_SIDE + 1) + 1).div_ceil(64);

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

    #[cfg(any(test, feature = "generate"))]
    pub(super) fn with_most_work(self, work: u64) -> Self {
        Self { most_work: Some(work), ..self }
    }

    /// The best route for the goal or, at a limit, the best that is known.
    pub fn solve(&mut self, level: &Level) -> Outcome<Route> {
        let interior = level.interior();
        let frame = Frame::round(&interior);
        self.stats = Stats::new("none", 0);
        let outcome = match frame.cells.div_ceil(64) {
            _ if level.is_won(&level.start) => Outcome::Optimal(Vec::new()),
            _ if frame.stride >= 64 => self.search::<MOST_WORDS>(level, &interior, frame),
            ..=2 => self.search::<2>(level, &interior, frame),
            3 => self.search::<3>(level, &interior, frame),
            4..=5 => self.search::<5>(level, &interior, frame),
            6..=8 => self.search::<8>(level, &interior, frame),
            9..=12 => self.search::<12>(level, &interior, frame),
            13..=NARROW_WORDS => self.search::<NARROW_WORDS>(level, &interior, frame),
            _ => self.search::<MOST_WORDS>(level, &interior, frame),
        };
        match outcome.map(Route::from_iter) {
            Outcome::Optimal(route) if self.goal == Goal::Any => Outcome::Unproved { route, lower_bound: None },
            outcome => outcome,
        }
    }

    /// For each cell, the fewest pushes that bring some box to it, with the other boxes taken away.
    pub fn distances(&mut self, level: &Level) -> Grid<Option<u32>> {
        let mut nearest: Grid<Option<u32>> = Grid::filled(level.rows(), level.cols(), None);
        let alone = |at| Maze::new(level.floor.clone(), level.start.player, at, at).ok();
        for maze in level.start.boxes().filter_map(alone) {
            for (at, &pushes) in self.one_box.distances(&maze).iter() {
                nearest[at] = nearest[at].into_iter().chain(pushes).min();
            }
        }
        nearest
    }

    /// The work that the last [`solve`](Self::solve) did, and the search that had the last word.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn search<const N: usize>(&mut self, level: &Level, interior: &BitGrid, frame: Frame) -> Outcome<Vec<Step>> {
        let Some(board) = Board::<N>::new(level, interior, frame) else { return Outcome::Impossible };
        if let Some(maze) = board.as_maze(level).filter(|_| self.goal.puts_pushes_first()) {
            let outcome = self.one_box.solve(&maze).map(|route| route.steps().to_vec());
            self.stats = self.one_box.stats();
            return outcome;
        }
        let outcome;
        (outcome, self.stats, self.work) = portfolio::run(&board, self);
        outcome
    }
}
