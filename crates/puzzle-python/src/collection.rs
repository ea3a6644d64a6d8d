//! Reading, solving and writing many puzzles.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use puzzle_kit::convert::Target;
use puzzle_kit::distinct::drop_repeats;
use puzzle_kit::reading::{self, Case, Input, Notice};
use puzzle_kit::text::printable;
use puzzle_kit::{Expansion, Goal, Solver};
use pyo3::prelude::*;

use crate::errors::{bad_option, first_error, value_error};
use crate::options::{self, Budget};
use crate::position::Position;
use crate::questions::{Preparation, Report, solver_for};
use crate::running::{Pool, detached, reporter};

/// The puzzles of a file, and what it warns of.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the options of the Python function")]
pub(crate) fn read(
    py: Python,
    game: &str,
    name: &str,
    bytes: &[u8],
    tiles: Option<&str>,
    encoding: Option<&str>,
    only: Option<&str>,
    skip_invalid: bool,
) -> PyResult<(Vec<Position>, Vec<String>)> {
    let (game, mut options) = (options::game(game)?, options::reading(tiles)?);
    let encoding = encoding.map(|label| reading::encoding(label).map_err(bad_option("encoding", label))).transpose()?;
    options.only = only.map(|list| list.parse().map_err(bad_option("only", list))).transpose()?;
    options.expansion = Expansion::brief();
    let reading = detached(py, || reading::read(game, Input::new(name, bytes, encoding), &options))?;
    if let Some(error) = first_error(name, &reading.notices).filter(|_| !skip_invalid) {
        return Err(error);
    }
    let warning = |notice: &Notice| printable(&format!("{name}: {notice}")).into_owned();
    let positions = reading.cases.into_iter().map(|case| Position { case, tiles: options.tiles.clone() });
    Ok((positions.collect(), reading.notices.iter().map(warning).collect()))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the options of the Python function")]
pub(crate) fn solve_many(
    py: Python,
    game: &str,
    positions: Vec<Py<Position>>,
    optimize: Option<&str>,
    ignore_saved: bool,
    stats: bool,
    threads: Option<i64>,
    progress: Option<Py<PyAny>>,
    budget: Budget,
) -> PyResult<Vec<Report>> {
    let (goal, done) = (options::goal(options::game(game)?, optimize, Goal::default())?, AtomicU64::new(0));
    let tick = reporter(progress.as_ref(), &done, positions.len() as u64);
    let pool = Pool { tick: &tick, ..Pool::new(options::threads(threads)?, &budget.limits) };
    let helpers = if budget.allows_sharing() { pool.helpers.clone() } else { Default::default() };
    let helped = Solver::new().with_goal(goal).with_helpers(helpers);
    let solve = |place: usize| {
        let (position, began) = (positions[place].get(), stats.then(Instant::now));
        let preparation = Preparation::new(position, goal, None, !ignore_saved, &budget);
        let solver = match position.case.puzzle().may_be_slow() {
            _ if position.case.has_after => solver_for(position, true, goal, 0, &budget),
            true => helped.fresh(),
            // These searches learn nothing, and a solver that is used again keeps its buffers.
            false => helped.clone(),
        };
        let answer = preparation.solve(&solver, position, &budget);
        (answer.is_short_of_memory(), preparation.report(position, answer, began))
    };
    let mut reports = pool.map(py, positions.len(), |place| (solve(place), done.fetch_add(1, Relaxed)).0)?;

    // The searches share the memory, so one that ran out of it beside others is tried again alone.
    let had_company = pool.threads.min(positions.len()) > 1;
    let crowded: Vec<usize> = (0..reports.len()).filter(|&place| had_company && reports[place].0).collect();
    let again = Pool::new(1, &budget.limits).map(py, crowded.len(), |job| solve(crowded[job]))?;
    crowded.into_iter().zip(again).for_each(|(place, report)| reports[place] = report);
    Ok(reports.into_iter().map(|(_, report)| report).collect())
}

/// The text of a file, and the kinds of thing that it leaves out.
#[pyfunction]
pub(crate) fn convert(
    py: Python,
    game: &str,
    positions: Vec<Py<Position>>,
    to: &str,
    distinct: bool,
    sorts: bool,
    budget: Budget,
) -> PyResult<(String, Vec<&'static str>)> {
    let targets = Target::all(options::game(game)?);
    let names = || targets.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ");
    let target = targets.iter().find(|target| target.name() == to);
    let &target = target.ok_or_else(|| bad_option("to", to)(format!("expected one of {}", names())))?;
    let mut cases = positions.iter().map(|position| as_start(&position.get().case)).collect::<PyResult<Vec<_>>>()?;
    if distinct {
        detached(py, || drop_repeats(&mut cases))?;
    }
    if sorts {
        let rank = |place: usize| Solver::new().rate(&cases[place].position, &budget.limits).rank();
        let ranks = Pool::new(options::threads(None)?, &budget.limits).map(py, cases.len(), rank)?;
        let mut ranked: Vec<(f64, Case)> = ranks.into_iter().zip(cases).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        cases = ranked.into_iter().map(|(_, case)| case).collect();
    }
    let converted = detached(py, || puzzle_kit::convert::convert(&cases, target))?;
    converted.errors.first().map_or(Ok((converted.text, converted.losses)), |error| Err(value_error(error)))
}

/// The case whose puzzle starts at this one's position.
fn as_start(case: &Case) -> PyResult<Case> {
    if case.position.played().is_empty() {
        return Ok(case.clone());
    }
    let puzzle =
        case.position.as_puzzle().ok_or_else(|| value_error("no format holds a stage in the middle of a game"))?;
    let mut start = Case::new(case.index, puzzle_kit::Position::start(puzzle));
    start.title.clone_from(&case.title);
    Ok(start)
}
