//! One solver for all the games.

use std::time::Duration;

use grid_core::analysis::{Analyst, inquire};
use grid_core::{Goal, Limits, Outcome, Search, Solve, block_on};
use pushbox_solver::sokoban::{Helpers, Level};

use super::pool::{Lease, Pool};
use crate::error::Error;
use crate::game::{Adapter, Algorithm, Game, Puzzle, Tuning, with_puzzle};
use crate::position::Position;
use crate::report::{Analysis, Answer};
use crate::route::Route;

/// How long a player waits for a better route, once there is one.
const PATIENCE: Duration = Duration::from_secs(1);

/// Answers questions about positions of any game, on any number of threads at once.
///
/// Questions in a row about one puzzle share their work, and a clone shares that too. Which of several best routes is
/// given may then depend on the earlier questions.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) tuning: Tuning,
    pool: Pool,
}

/// Which route a question is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Best,
    /// The best that is found in a moment, or else the first.
    Hint,
}

impl Solver {
    /// A solver for the fewest pushes and then moves in Sokoban, with the fastest searches and no helpers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sokoban: sets what a best route has fewest of.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { tuning: Tuning { goal, ..self.tuning }, pool: Pool::default() }
    }

    /// Chooses the search for judge boards and mazes.
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { tuning: Tuning { algorithm, ..self.tuning }, pool: Pool::default() }
    }

    /// Sokoban: lets it start threads to run several searches of a level at once.
    #[must_use]
    pub fn with_helpers(self, helpers: Helpers) -> Self {
        Self { tuning: Tuning { helpers, ..self.tuning }, pool: Pool::default() }
    }

    /// Sokoban: makes the searches go other ways. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { tuning: Tuning { seed, ..self.tuning }, pool: Pool::default() }
    }

    /// A solver with the same choices, which knows nothing of earlier questions.
    #[must_use]
    pub fn fresh(&self) -> Self {
        Self { tuning: self.tuning.clone(), pool: Pool::default() }
    }

    /// What its best routes have fewest of, in this game.
    pub fn goal(&self, game: Game) -> Goal {
        game.goal(self.tuning.goal)
    }

    /// The best route from a position or, at a limit, the best that is known.
    pub fn solve(&self, position: &Position, limits: &Limits) -> Answer {
        block_on(self.answer(position, Wanted::Best, limits))
    }

    /// The same, as a search that is run a slice at a time.
    pub fn solve_in_slices(&self, position: &Position, limits: &Limits) -> Search<'static, Answer> {
        self.answer_in_slices(position, Wanted::Best, limits)
    }

    /// The best route that is found in a second. If there is none by then, it is the first within the limits.
    pub fn hint_in_slices(&self, position: &Position, limits: &Limits) -> Search<'static, Answer> {
        self.answer_in_slices(position, Wanted::Hint, limits)
    }

    /// Solves, starting from a `known` solution. Whatever the limits, a level then gets a route that is no worse.
    pub fn improve(&self, position: &Position, known: &Route, limits: &Limits) -> Result<Answer, Error> {
        Ok(self.improve_in_slices(position, known, limits)?.finish())
    }

    /// The same, as a search that is run a slice at a time.
    pub fn improve_in_slices(
        &self,
        position: &Position,
        known: &Route,
        limits: &Limits,
    ) -> Result<Search<'static, Answer>, Error> {
        position.require_win(known)?;
        let (solver, position, known) = (self.clone(), position.clone(), known.clone());
        Ok(Search::new(limits, |limits| async move {
            let mut answer = match position.puzzle() {
                Puzzle::Level(level) => solver.shorten(&Level::from(&position.typed(level)), &known, &limits).await,
                _ => solver.answer(&position, Wanted::Best, &limits).await,
            };
            (answer.given_moves, answer.given_pushes) = (Some(known.metrics().moves), known.metrics().pushes);
            answer
        }))
    }

    /// All about a position. The limits are for the whole analysis, and what they leave open is left out.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Analysis {
        self.analyze_in_slices(position, limits).finish()
    }

    /// The same, as a search that is run a slice at a time.
    pub fn analyze_in_slices(&self, position: &Position, limits: &Limits) -> Search<'static, Analysis> {
        let (solver, position) = (self.clone(), position.clone());
        Search::new(limits, |limits| async move {
            with_puzzle!(position.puzzle(), puzzle => solver.analysis(&position, puzzle, &limits).await)
        })
    }

    pub(crate) fn lease<P: Adapter>(&self) -> Lease<P::Solver> {
        self.pool.lease(|| P::solver(&self.tuning))
    }

    pub(crate) async fn best(&self, position: &Position, limits: &Limits) -> Answer {
        self.answer(position, Wanted::Best, limits).await
    }

    fn answer_in_slices(&self, position: &Position, wanted: Wanted, limits: &Limits) -> Search<'static, Answer> {
        let (solver, position) = (self.clone(), position.clone());
        Search::new(limits, |limits| async move { solver.answer(&position, wanted, &limits).await })
    }

    async fn answer(&self, position: &Position, wanted: Wanted, limits: &Limits) -> Answer {
        with_puzzle!(position.puzzle(), puzzle => self.answer_typed(position, puzzle, wanted, limits).await)
    }

    async fn answer_typed<P: Adapter>(
        &self,
        position: &Position,
        puzzle: &P,
        wanted: Wanted,
        limits: &Limits,
    ) -> Answer {
        let mut solver = self.lease::<P>();
        let outcome = if !position.puzzle().may_be_slow() && position.played().is_empty() {
            solver.solve(puzzle)
        } else if wanted == Wanted::Best || limits.time() <= PATIENCE {
            solver.best_route_in_slices(&position.typed(puzzle), limits).await
        } else {
            let (position, rest) = (position.typed(puzzle), limits.clone().with_time(limits.time() - PATIENCE));
            match solver.best_route_in_slices(&position, &limits.clone().with_time(PATIENCE)).await {
                Outcome::Unknown { .. } => solver.any_route_in_slices(&position, &rest).await,
                outcome => outcome,
            }
        };
        Answer::new(P::GAME, solver.goal(), outcome.map(|route| Route::of::<P>(&route)), solver.stats(), limits)
    }

    async fn shorten(&self, level: &Level, known: &Route, limits: &Limits) -> Answer {
        let mut solver = self.lease::<Level>();
        let outcome = solver.improve_in_slices(level, &known.typed::<Level>(), limits).await.expect("the route wins");
        Answer::new(
            Game::Sokoban,
            solver.goal(),
            outcome.map(|route| Route::of::<Level>(&route)),
            solver.stats(),
            limits,
        )
    }

    async fn analysis<P: Adapter>(&self, position: &Position, puzzle: &P, limits: &Limits) -> Analysis {
        let (mut solver, start, played) =
            (self.lease::<P>(), grid_core::Position::start(puzzle), position.played().typed::<P>());
        let found = inquire(&mut *solver, &start, P::steps(&played), position.typed(puzzle), limits).await;
        Analysis::new(found, solver.goal(), limits)
    }
}
