//! The searches, and the choice between them.

mod bfs;
mod bidirectional;
pub(crate) mod effort;
mod layers;
pub(crate) mod relaxed;
mod severed;
mod small;
mod straight;
pub(crate) mod switches;
mod tile;
mod tiles;
mod trail;
mod visits;

use fearless_simd::Level;
use grid_core::{Direction, Goal, Grid, Limit, Limits, Outcome, Position, Recall, Solve, Stats, block_on};

use crate::{Block, Piece, Route, Stage, Step};
use effort::Effort;
pub use layers::Layer;
pub(crate) use relaxed::reach;
use trail::Trail;
pub use visits::Visits;

/// How to search a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The tuned searches. With no legend, it gives the first of the best routes in `U D L R` order.
    #[default]
    Auto,
    /// The textbook breadth-first search.
    Bfs,
    /// Breadth-first search from both ends, or just from the start if there is a legend.
    Bidirectional,
}

/// Solves stages, and keeps its buffers from one to the next.
#[derive(Debug, Default)]
pub struct Solver {
    algorithm: Algorithm,
    limits: Limits,
    small: small::Search,
    tiles: tiles::Search,
    answers: Recall<Stage>,
    last: Last,
}

/// The search that ran last. The bit-parallel ones count their states only on request.
#[derive(Clone, Copy, Debug, Default)]
enum Last {
    #[default]
    Small,
    Tiles,
    Other(Stats),
}

impl Solver {
    /// A solver with [`Algorithm::Auto`] and the default [`Limits`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the search.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the limits for stages with a legend.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A route of the fewest moves.
    pub fn solve(&mut self, stage: &Stage) -> Outcome<Route> {
        if stage.is_plain() {
            return self.roll(stage, stage.block);
        }
        self.answers = Recall::default();
        self.solve_from(&Position::start(stage))
    }

    /// A route of the fewest moves from any position. If that is already won, the route is empty.
    ///
    /// Questions in a row about one stage with a legend share their answers.
    pub fn solve_from(&mut self, position: &Position<Stage>) -> Outcome<Route> {
        block_on(self.solve_within(position, &self.limits.clone()))
    }

    pub(crate) async fn solve_within(&mut self, position: &Position<'_, Stage>, limits: &Limits) -> Outcome<Route> {
        let (stage, start) = (position.puzzle(), *position.state());
        let (stats, outcome) = match (start.piece, self.answers.recall(position)) {
            _ if position.is_won() => (Stats::new("none", 0), Outcome::Optimal(Route::default())),
            (Piece::Whole(block), _) if stage.is_plain() => return self.roll(stage, block),
            (_, Some(outcome)) => (Stats::new("recalled", 0), outcome),
            (_, None) => {
                let is_relaxed = self.algorithm == Algorithm::Auto && relaxed::fits(stage, limits);
                let mut effort = Effort::new(limits);
                let (name, outcome) = match is_relaxed {
                    true => ("a-star", relaxed::search(stage, start, relaxed::Among::All, &mut effort).await),
                    false => ("bfs", switches::search(stage, start, switches::Tie::First, &mut effort).await),
                };
                self.answers.remember(position, &outcome);
                (effort.stats(name), outcome)
            }
        };
        self.last = Last::Other(stats);
        outcome
    }

    /// Solves a stage with no legend, from a block that is not yet in the hole.
    pub(crate) fn roll(&mut self, stage: &Stage, start: Block) -> Outcome<Route> {
        let route = |rolls: Option<Vec<Direction>>| {
            Outcome::proved(rolls.map(|rolls| rolls.into_iter().map(Step::Roll).collect()))
        };
        let mut states = 0;
        let (name, rolls) = match self.algorithm_for(stage) {
            Algorithm::Bfs => ("bfs", bfs::search(stage, start, &mut Trail::new(stage), &mut states, |_, _, _| {})),
            Algorithm::Bidirectional => (
                "bidirectional",
                bidirectional::search(stage, start, &mut Trail::new(stage), &mut states, |_, _, _| {}),
            ),
            Algorithm::Auto => {
                return route(self.fewest_moves(stage, start, true).map(|moves| match self.last {
                    Last::Small => self.small.route(stage, start, moves),
                    _ => self.tiles.route(Level::new(), start, moves),
                }));
            }
        };
        self.last = Last::Other(Stats::new(name, states));
        route(rolls)
    }

    /// The fewest moves, without the work of finding the route.
    pub fn count(&mut self, stage: &Stage) -> Outcome<u64> {
        if self.algorithm_for(stage) == Algorithm::Auto && stage.is_plain() {
            return Outcome::proved(self.fewest_moves(stage, stage.block, false).map(u64::from));
        }
        self.solve(stage).map(|route| route.moves())
    }

    /// For each cell, the fewest moves that put any part of the block on it.
    pub fn distances(&mut self, stage: &Stage) -> Result<Grid<Option<u32>>, Limit> {
        self.distances_from(&Position::start(stage))
    }

    /// The same, from any position.
    pub fn distances_from(&mut self, position: &Position<Stage>) -> Result<Grid<Option<u32>>, Limit> {
        switches::distances(position.puzzle(), *position.state(), &self.limits)
    }

    /// The work that the last [`solve`](Self::solve) or [`count`](Self::count) did.
    pub fn stats(&self) -> Stats {
        match self.last {
            Last::Small => Stats::new("bit-parallel", self.small.states()),
            Last::Tiles => Stats::new("bit-parallel", self.tiles.states()),
            Last::Other(stats) => stats,
        }
    }

    /// A long strip of one row leaves tiles nearly empty, and is measured faster with the plain search,
    /// whose queue gives the same route.
    fn algorithm_for(&self, stage: &Stage) -> Algorithm {
        let is_strip = stage.rows() == 1 && !small::Search::fits(stage);
        if self.algorithm == Algorithm::Auto && is_strip { Algorithm::Bfs } else { self.algorithm }
    }

    fn fewest_moves(&mut self, stage: &Stage, start: Block, wants_route: bool) -> Option<u32> {
        let moves;
        (self.last, moves) = if small::Search::fits(stage) {
            (Last::Small, self.small.fewest_moves(Level::new(), stage, start))
        } else if severed::is_severed(stage, start.at) {
            (Last::Other(Stats::new("wall-following", 0)), None)
        } else if !wants_route && let Some(moves) = straight::fewest_moves(stage, start) {
            (Last::Other(Stats::new("straight", moves.into())), Some(moves))
        } else {
            (Last::Tiles, self.tiles.fewest_moves(Level::new(), stage, start))
        };
        moves
    }
}

impl Solve for Solver {
    type Puzzle = Stage;

    fn goal(&self) -> Goal {
        Goal::Moves
    }

    #[inline]
    fn solve(&mut self, puzzle: &Stage) -> Outcome<Route> {
        self.solve(puzzle)
    }

    fn solve_from(&mut self, position: &Position<Stage>) -> Outcome<Route> {
        self.solve_from(position)
    }

    fn stats(&self) -> Stats {
        self.stats()
    }
}

impl Stage {
    /// The fewest moves, within the default [`Limits`]. A [`Solver`] offers more choice.
    pub fn solve(&self) -> Outcome<Route> {
        Solver::new().solve(self)
    }
}
