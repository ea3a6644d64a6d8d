//! The questions that can be asked about one position.

use std::time::Instant;

use numpy::PyArray1;
use puzzle_kit::agent::Actions;
use puzzle_kit::report::{Analysis, Answer, Numbered};
use puzzle_kit::{Error, Goal, Route, Search, Solver};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::value_error;
use crate::options::{self, Budget};
use crate::position::Position;
use crate::running::{Pool, finish};
use crate::solvers;

/// A report as JSON and in words, and the numbers of its route's actions.
pub(crate) type Report = (String, String, Option<Vec<usize>>);

fn json(position: &Position, report: impl Serialize) -> String {
    let numbered = Numbered::new(position.case.index, None, position.case.title.as_deref(), report);
    serde_json::to_string(&numbered).expect("a report has only strings for keys")
}

fn numbers(position: &Position, answer: &Answer) -> Option<Vec<usize>> {
    Actions::usual(position.game()).numbers(answer.route.as_ref()?)
}

/// The route that a search for a position's answer starts from, if there is one, and what the answer warns of.
pub(crate) struct Preparation {
    known: Option<Route>,
    warnings: Vec<String>,
}

impl Preparation {
    /// It takes the best of the `given` route and, if it `uses_saved`, of the solutions that came with the level.
    pub(crate) fn new(
        position: &Position,
        goal: Goal,
        given: Option<Route>,
        uses_saved: bool,
        budget: &Budget,
    ) -> Self {
        let case = &position.case;
        let (saved, warnings) =
            if uses_saved && !case.has_after { case.best_saved(goal, budget.expansion) } else { Default::default() };
        Self {
            known: Route::best(given.into_iter().chain(saved), goal),
            warnings: [&case.warnings[..], &warnings].concat(),
        }
    }

    fn search(&self, solver: &Solver, position: &Position, budget: &Budget) -> Result<Search<'static, Answer>, Error> {
        match &self.known {
            Some(route) => solver.improve_in_slices(&position.case.position, route, &budget.limits),
            None => Ok(solver.solve_in_slices(&position.case.position, &budget.limits)),
        }
    }

    /// The answer, in one run.
    pub(crate) fn solve(&self, solver: &Solver, position: &Position, budget: &Budget) -> Answer {
        let improved =
            self.known.as_ref().and_then(|route| solver.improve(&position.case.position, route, &budget.limits).ok());
        improved.unwrap_or_else(|| solver.solve(&position.case.position, &budget.limits))
    }

    /// If it is known when the search `began`, the report has its stats.
    pub(crate) fn report(self, position: &Position, mut answer: Answer, began: Option<Instant>) -> Report {
        began.inspect(|began| answer.timed(began.elapsed()));
        let actions = numbers(position, &answer);
        answer.warnings = self.warnings;
        answer.spell_for(&position.tiles);
        (json(position, &answer), answer.to_string(), actions)
    }
}

/// The solver for a question. It has had the earlier ones about the same board, if this one `may_share` their work.
///
/// The route of a puzzle as it was read must not depend on earlier questions. So those that give a route share work only
/// after steps have been played, as on the command line.
pub(crate) fn solver_for(position: &Position, may_share: bool, goal: Goal, helpers: usize, budget: &Budget) -> Solver {
    match may_share && budget.allows_sharing() {
        true => solvers::shared(position.case.puzzle(), goal, helpers),
        false => solvers::fresh(goal, helpers),
    }
}

fn helpers(threads: Option<i64>, budget: &Budget) -> PyResult<usize> {
    options::threads(threads).map(|threads| if budget.allows_sharing() { threads - 1 } else { 0 })
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the options of the Python method")]
pub(crate) fn solve(
    py: Python,
    position: &Position,
    optimize: Option<&str>,
    improve: Option<&str>,
    ignore_saved: bool,
    stats: bool,
    seed: u64,
    threads: Option<i64>,
    budget: Budget,
) -> PyResult<Report> {
    let (goal, start) = (options::goal(position.game(), optimize, Goal::default())?, &position.case.position);
    let scoring = options::scoring(position.game(), false, None)?;
    let read =
        |text| scoring.route(start, text, budget.expansion).and_then(|route| start.require_win(&route).map(|()| route));
    let preparation =
        Preparation::new(position, goal, improve.map(read).transpose().map_err(value_error)?, !ignore_saved, &budget);
    let solver = solver_for(position, position.case.has_after, goal, helpers(threads, &budget)?, &budget);
    let (solver, began) = (if seed == 0 { solver } else { solver.with_seed(seed) }, stats.then(Instant::now));
    let answer = finish(py, preparation.search(&solver, position, &budget).map_err(value_error)?)?;
    Ok(preparation.report(position, answer, began))
}

#[pyfunction]
pub(crate) fn analyze(
    py: Python,
    position: &Position,
    optimize: Option<&str>,
    threads: Option<i64>,
    budget: Budget,
) -> PyResult<Report> {
    let case = &position.case;
    Analysis::check_size(case.puzzle()).map_err(value_error)?;
    let goal = options::goal(position.game(), optimize, Goal::default())?;
    let solver = solver_for(position, case.has_after, goal, helpers(threads, &budget)?, &budget);
    let mut analysis = finish(py, solver.analyze_in_slices(&case.position, &budget.limits))?;
    analysis.answer.warnings.clone_from(&case.warnings);
    Ok((json(position, &analysis), analysis.text(&case.position), numbers(position, &analysis.answer)))
}

#[pyfunction]
pub(crate) fn rate(py: Python, position: &Position, budget: Budget) -> PyResult<Report> {
    let rate = |_| Solver::new().rate(&position.case.position, &budget.limits);
    let mut rated = Pool::new(1, &budget.limits).map(py, 1, rate)?.remove(0);
    rated.warnings.clone_from(&position.case.warnings);
    Ok((json(position, &rated), rated.to_string(), None))
}

#[pyfunction]
pub(crate) fn check(
    py: Python,
    position: &Position,
    route: &str,
    optimize: Option<&str>,
    bumps: bool,
    actions: Option<&str>,
    budget: Budget,
) -> PyResult<Report> {
    let (case, game) = (&position.case, position.game());
    let (goal, scoring) = (options::goal(game, optimize, Goal::Any)?, options::scoring(game, bumps, actions)?);
    let solver = solver_for(position, true, goal, 0, &budget);
    let check = |_| solver.check(&case.position, route, &scoring, &budget.limits);
    let mut judgement = Pool::new(1, &budget.limits).map(py, 1, check)?.remove(0);
    judgement.warnings.clone_from(&case.warnings);
    Ok((json(position, &judgement), format!("{}: {}", judgement.verdict, judgement.message), None))
}

#[pyfunction]
pub(crate) fn action_values<'py>(
    py: Python<'py>,
    position: &Position,
    actions: Option<&str>,
    budget: Budget,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (actions, solver) =
        (options::actions(position.game(), actions)?, solver_for(position, true, Goal::Moves, 0, &budget));
    let search = solver.values_in_slices(&position.case.position, &actions, &budget.limits).map_err(value_error)?;
    Ok(PyArray1::from_vec(py, finish(py, search)?.of_actions))
}
