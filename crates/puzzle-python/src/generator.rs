//! Making puzzles.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use puzzle_kit::{Game, GenerateError, Layout, Limits, Pack, Puzzle, Tier};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::errors::{bad_option, value_error};
use crate::options::{self, require};
use crate::position::Position;
use crate::running::{Crew, reporter};

/// How many drafts an episode's level may take. Now and then one misses its difficulty.
const TRIES: u64 = 4;

/// The options of `generate` that say what to make, as the attributes of a Python object.
#[derive(FromPyObject)]
struct Wishes {
    size: String,
    seed: u64,
    boxes: Option<(u16, u16)>,
    moves: Option<(u32, u32)>,
    difficulty: Option<String>,
    switches: Option<usize>,
    layout: String,
    walls: Option<f64>,
    solvable: bool,
    hard: bool,
    impossible: bool,
    distinct: bool,
}

#[pyclass(frozen, module = "pushbox._native")]
pub(crate) struct Generator(puzzle_kit::Generator);

/// The variant that has this name.
fn named<T: DeserializeOwned>(option: &str, name: &str) -> PyResult<T> {
    serde_json::from_value(name.into()).map_err(bad_option(option, name))
}

impl Generator {
    pub(crate) fn size(&self) -> (usize, usize) {
        self.0.sizes.most
    }

    /// The kit's generator, with limits that stop it when they are cancelled.
    fn stoppable(&self) -> (puzzle_kit::Generator, Limits) {
        let (mut generator, limits) = (self.0.clone(), Limits::default().with_time(Duration::MAX));
        generator.recipe.limits = Some(limits.clone());
        (generator, limits)
    }

    /// The puzzle for each of some random numbers.
    pub(crate) fn puzzles(&self, py: Python, numbers: &[u64]) -> PyResult<Vec<Puzzle>> {
        let (generator, limits) = self.stoppable();
        let make = |job: usize| {
            let draft = |nth: u64| generator.puzzle(numbers[job] + nth);
            let hit = (1..TRIES).map(draft).find(|draft| !matches!(draft, Err(GenerateError::NoneOfTier { .. })));
            hit.unwrap_or_else(|| draft(TRIES))
        };
        let puzzles = Crew::new(options::threads(None)?, &limits).map(py, numbers.len(), make)?;
        puzzles
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| value_error(format!("cannot generate a puzzle: {error}")))
    }
}

#[pymethods]
impl Generator {
    #[new]
    fn new(game: &str, wishes: Wishes) -> PyResult<Self> {
        let game = options::game(game)?;
        require(wishes.boxes.is_none() || game == Game::Sokoban, "boxes is for Sokoban only")?;
        require(wishes.switches.is_none() || game == Game::Bloxorz, "switches is for Bloxorz only")?;
        let sizes: puzzle_kit::Sizes = wishes.size.parse().map_err(bad_option("size", &wishes.size))?;
        let mut generator = puzzle_kit::Generator::new(game, sizes);
        generator.seed = wishes.seed;
        generator.boxes = wishes.boxes.map_or(generator.boxes, |(least, most)| least.into()..=most.into());
        generator.moves = wishes.moves.map(|(least, most)| least..=most);
        generator.tier = wishes.difficulty.map(|name| named::<Tier>("difficulty", &name)).transpose()?;
        generator.switches = wishes.switches;
        generator.is_distinct = wishes.distinct;
        generator.recipe.layout = named::<Layout>("layout", &wishes.layout)?;
        generator.recipe.walls = wishes.walls;
        generator.recipe.solvable = wishes.solvable;
        generator.recipe.hard = wishes.hard;
        generator.recipe.impossible = wishes.impossible;
        generator.check().map_err(value_error)?;
        Ok(Self(generator))
    }

    fn pack(
        &self,
        py: Python,
        count: u64,
        threads: Option<i64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<Position>> {
        let ((generator, limits), done) = (self.stoppable(), AtomicU64::new(0));
        let (mut pack, mut failure, tick) =
            (Pack::new(&generator, count), None, reporter(progress.as_ref(), &done, count));
        let crew = Crew { tick: &tick, ..Crew::new(options::threads(threads)?, &limits) };
        let drafts = if pack.is_choosy() && count > 0 { u64::MAX } else { count };
        crew.run(py, drafts, &|index| generator.draft(index), &mut |draft| {
            failure = pack.offer(draft).err();
            done.store(count - pack.missing(), Relaxed);
            if failure.is_some() || pack.missing() == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if let Some(error) = failure {
            return Err(value_error(format!("cannot generate puzzle {}: {error}", count - pack.missing() + 1)));
        }
        let numbered = pack.rest().into_iter().zip(1..);
        Ok(numbered.map(|(puzzle, index)| Position::new(index, puzzle_kit::Position::start(puzzle))).collect())
    }
}
