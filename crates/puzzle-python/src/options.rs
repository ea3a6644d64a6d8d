//! The options that several calls share, as the kit's values.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

use puzzle_kit::agent::Actions;
use puzzle_kit::reading::{self, ReadOptions, Term};
use puzzle_kit::{Expansion, Game, Goal, Limits, Scoring};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{bad_option, value_error};

const MAX_THREADS: usize = 1024;
const MIN_MEMORY: f64 = 1e6;

/// Asking the system takes as long as a small search.
static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

/// `time_limit`, `work_limit` and `memory_limit`, which come as a tuple.
pub(crate) struct Budget {
    pub(crate) limits: Limits,
    pub(crate) expansion: Expansion,
    limits_work: bool,
}

impl<'py> FromPyObject<'_, 'py> for Budget {
    type Error = PyErr;

    fn extract(tuple: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let not_numbers =
            |_| PyTypeError::new_err("time_limit is a number, and work_limit and memory_limit are numbers or None");
        let (seconds, work, memory): (f64, Option<f64>, Option<f64>) = tuple.extract().map_err(not_numbers)?;
        require(seconds > 0.0, "time_limit is a positive number of seconds")?;
        require(work.is_none_or(|work| work >= 1.0), "work_limit is a number from 1")?;
        require(memory.is_none_or(|bytes| bytes >= MIN_MEMORY), "memory_limit is a number of bytes, from a million")?;
        let (time, memory) =
            (Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX), memory.map(|bytes| bytes as usize));
        let limits = Limits::default().with_time(time).with_work(work.map_or(u64::MAX, |work| work as u64));
        let limits = memory.into_iter().fold(limits, Limits::with_memory);
        Ok(Self { limits, expansion: Expansion::within(time, memory), limits_work: work.is_some() })
    }
}

impl Budget {
    /// Whether a search may share its level with other threads, or its work with other questions. Under a limit on work
    /// it may not, as its answer would then depend on more than the question.
    pub(crate) fn allows_sharing(&self) -> bool {
        !self.limits_work
    }
}

pub(crate) fn require(holds: bool, message: &str) -> PyResult<()> {
    if holds { Ok(()) } else { Err(value_error(message)) }
}

pub(crate) fn game(name: &str) -> PyResult<Game> {
    name.parse().map_err(value_error)
}

pub(crate) fn threads(count: Option<i64>) -> PyResult<usize> {
    require(count.is_none_or(|count| count >= 1), "threads is a whole number from 1")?;
    Ok(count.map_or(*CORES, |count| count as usize).min(MAX_THREADS))
}

/// The goal that `optimize` names. A game that leaves no choice takes only its own.
pub(crate) fn goal(game: Game, optimize: Option<&str>, default: Goal) -> PyResult<Goal> {
    let Some(name) = optimize else { return Ok(game.goal(default)) };
    let goal = name.parse().map_err(bad_option("optimize", name))?;
    let fixed = format!("only Sokoban has a choice, and this game's is {:?}", game.goal(goal).name());
    if game.goal(goal) == goal { Ok(goal) } else { Err(bad_option("optimize", name)(fixed)) }
}

pub(crate) fn actions(game: Game, order: Option<&str>) -> PyResult<Actions> {
    let Some(order) = order else { return Ok(Actions::usual(game)) };
    order
        .parse()
        .and_then(|actions: Actions| actions.check(game).map(|()| actions))
        .map_err(bad_option("actions", order))
}

pub(crate) fn scoring(game: Game, bumps: bool, order: Option<&str>) -> PyResult<Scoring> {
    let mut scoring = Scoring::default();
    (scoring.bumps, scoring.actions, scoring.partial_credit) = (bumps, Some(actions(game, order)?), true);
    Ok(scoring)
}

pub(crate) fn reading(tiles: Option<&str>) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.tiles =
        tiles.map(|text| reading::tiles(text).map_err(bad_option("tiles", text))).transpose()?.unwrap_or_default();
    options.vocabulary = |term| match term {
        Term::Tiles => Some("tiles=\"FROM=TO\"".into()),
        Term::Encoding => Some("encoding=".into()),
        Term::Only => Some("only=".into()),
        Term::Game(Game::Pushbox) => Some("pushbox.maze".into()),
        Term::Game(game) => Some(format!("pushbox.{game}")),
        _ => None,
    };
    Ok(options)
}
