//! The public face of the searches.

use grid_core::{BitGrid, Goal, Grid, Limits, Outcome, Position, ReplayError, Solve, Stats, block_on};

use super::analysis::basin;
use super::board::SearchDirection::Forward;
use super::board::{Bitboard, Board, BoxPaths, Numbering};
use super::config::Config;
use super::engine::{self, Conclusion, Helpers, Wanted};
use super::level::{Level, Route};
use super::reuse::{MAX_WORDS, Setup};
use super::search::{CostModel, Seed};
use super::work;
use crate::maze;
use crate::route::Step;
use crate::rules::{Illegal, State};

/// Why a route cannot be [improved](Solver::improve).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// A step breaks the rules.
    #[error(transparent)]
    Illegal(#[from] ReplayError<State, Illegal>),
    /// It ends before every box is on a goal.
    #[error("the route ends with a box off the goals")]
    Incomplete,
}

/// Solves levels. On one thread, and short of its limits, it gives the same route every time.
#[derive(Debug, Default)]
pub struct Solver {
    goal: Goal,
    limits: Limits,
    helpers: Helpers,
    pub(super) config: Config,
    one_box: maze::Solver,
    /// The tables of the last level, if it may be asked about again.
    setup: Option<Setup>,
    stats: Stats,
    description: Option<String>,
}

impl Solver {
    /// A solver for [`Goal::PushesMoves`], with the default [`Limits`] and no helpers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, setup: None, ..self }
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

    /// Makes the searches go other ways, so that several machines can race one hard level. The default is 0. No proved figure
    /// depends on it.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        (self.config.seed, self.setup) = (Seed::default().branch(seed), None);
        self
    }

    /// The best route for the goal or, at a limit, the best that is known.
    pub fn solve(&mut self, level: &Level) -> Outcome<Route> {
        self.setup = None;
        let outcome = self.solve_from(&Position::start(level));
        self.setup = None;
        outcome
    }

    /// The same from any position. If that is already won, the route is empty.
    ///
    /// Questions in a row about one level share its tables and their answers, so they get faster as they go.
    /// Which of several best routes is given may then depend on the earlier questions.
    pub fn solve_from(&mut self, position: &Position<Level>) -> Outcome<Route> {
        block_on(self.ask(position, Wanted::Best(self.goal), &self.limits.clone()))
    }

    /// The same as [`solve`](Self::solve), starting from a `known` solution. Whatever the limits, there is then a
    /// route, and it is no worse under the goal.
    ///
    /// ```
    /// use pushbox_solver::sokoban::{Level, Solver};
    ///
    /// let level: Level = "######|#@ $.#|#    #|######".parse()?;
    /// let shorter = Solver::new().improve(&level, &"druR".parse()?)?;
    /// assert_eq!(shorter.route().unwrap().to_string(), "rR");
    /// assert!(Solver::new().improve(&level, &"dr".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn improve(&mut self, level: &Level, known: &Route) -> Result<Outcome<Route>, NotASolution> {
        block_on(self.improve_in_slices(level, known, &self.limits.clone()))
    }

    /// The same under other limits, as a part of a [`Search`](grid_core::Search).
    #[doc(hidden)]
    pub async fn improve_in_slices(
        &mut self,
        level: &Level,
        known: &Route,
        limits: &Limits,
    ) -> Result<Outcome<Route>, NotASolution> {
        let start = Position::start(level);
        if !start.after(known.steps())?.is_won() {
            return Err(NotASolution::Incomplete);
        }
        self.setup = None;
        let outcome = self.ask_given(&start, Wanted::Best(self.goal), Some(known.steps()), limits).await;
        self.setup = None;
        Ok(outcome)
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

    /// Looks for any route, and says where the searches then stand. It is for `cargo xtask stall`, and may change.
    #[doc(hidden)]
    pub fn describe_search(mut self, level: &Level) -> String {
        (self.config.describes, self.setup) = (true, None);
        let verdict = match block_on(self.ask(&Position::start(level), Wanted::First, &self.limits.clone())) {
            Outcome::Impossible => "impossible".into(),
            Outcome::Unknown { .. } => "no route found".into(),
            _ => format!("route found by {}", self.stats.algorithm),
        };
        format!("{}{verdict}\n", self.description.unwrap_or_default())
    }

    /// Answers a question with all that earlier ones about the level have left.
    pub(super) async fn ask(
        &mut self,
        position: &Position<'_, Level>,
        wanted: Wanted,
        limits: &Limits,
    ) -> Outcome<Route> {
        self.ask_given(position, wanted, None, limits).await
    }

    /// The tables for a level, which are those of the last question if it was about the same.
    pub(super) fn set_up(&mut self, level: &Level, state: &State, limits: &Limits) -> &Setup {
        self.setup.take_if(|setup| !setup.is_for(level, state));
        self.setup.get_or_insert_with(|| Setup::new(level, state, self.goal, &self.config, limits))
    }

    /// `given` is a route that wins from the position.
    async fn ask_given(
        &mut self,
        position: &Position<'_, Level>,
        wanted: Wanted,
        given: Option<&[Step]>,
        limits: &Limits,
    ) -> Outcome<Route> {
        let (level, state) = (position.puzzle(), position.state());
        self.stats = Stats::new("none", 0);
        let outcome = if position.is_won() {
            Outcome::Optimal(Vec::new())
        } else {
            self.set_up(level, state, limits);
            let mut setup = self.setup.take().expect("it has just been set up");
            let outcome = self.answer(&mut setup, position, wanted, given, limits).await;
            self.setup = Some(setup);
            outcome
        };
        match outcome.map(Route::from_iter) {
            Outcome::Optimal(route) if wanted.goal() == Goal::Any => Outcome::Unproved { route, lower_bound: None },
            outcome => outcome,
        }
    }

    async fn answer(
        &mut self,
        setup: &mut Setup,
        position: &Position<'_, Level>,
        wanted: Wanted,
        given: Option<&[Step]>,
        limits: &Limits,
    ) -> Outcome<Vec<Step>> {
        // 1. The answer may be plain, or known.
        let state = position.state();
        if setup.is_cut_off(state) {
            return Outcome::Impossible;
        } else if let Some(outcome) = self.recall(setup, state) {
            return outcome;
        }

        // 2. The earlier questions may have paid for more of the tablebase. It leaves half of the time.
        let clock = limits.start();
        let half = clock.time_left() / 2;
        while clock.time_left() > half && setup.tables.invest(setup.spent) {
            if let Some(outcome) = self.recall(setup, state) {
                return outcome;
            } else if clock.is_slice_over() {
                clock.pause(None).await;
            }
        }
        let Some(analysis) = setup.tables.analyse(state) else { return Outcome::Impossible };
        let limits = clock.share(1);
        drop(clock);

        // 3. Search.
        let maze = analysis.as_maze(position.puzzle()).filter(|_| CostModel::of(wanted.goal()).puts_pushes_first());
        let Conclusion { outcome, stats, description } = match maze {
            Some(maze) => {
                self.config.coverage.hit("one box left");
                let outcome = self.one_box.solve(&maze).map(|route| route.steps().to_vec());
                Conclusion { outcome, stats: self.one_box.stats(), description: None }
            }
            None => engine::run(&*analysis, wanted, given, &limits, &self.helpers).await,
        };
        (self.stats, self.description) = (stats, description);
        setup.spent += stats.work + work::START_RUN;

        // 4. Keep what would do as an answer again.
        let is_final = match outcome {
            Outcome::Optimal(_) | Outcome::Impossible => true,
            Outcome::Unproved { .. } => self.goal == Goal::Any,
            Outcome::Unknown { .. } => false,
        };
        if is_final && wanted == Wanted::Best(self.goal) {
            setup.tables.remember(state, outcome.route().map(Vec::as_slice));
        }
        outcome
    }

    fn recall(&mut self, setup: &Setup, state: &State) -> Option<Outcome<Vec<Step>>> {
        let recalled = setup.tables.recall(state)?;
        self.stats = Stats::new(recalled.source, 0);
        Some(Outcome::proved(recalled.route))
    }
}

impl Level {
    /// The cells inside the walls from which a box could reach no goal, even with the other boxes taken away.
    pub fn dead_cells(&self) -> BitGrid {
        let mut dead = self.interior();
        let board = Board::<MAX_WORDS>::new(self, &self.start, &dead, Numbering::round(&dead, 0));
        basin(&board, Forward, board.floor, board.goals)
            .cells()
            .for_each(|cell| dead.set(board.numbering.pos(cell), false));
        dead
    }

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

    fn solve_from(&mut self, position: &Position<Level>) -> Outcome<Route> {
        self.solve_from(position)
    }

    fn stats(&self) -> Stats {
        self.stats()
    }
}
