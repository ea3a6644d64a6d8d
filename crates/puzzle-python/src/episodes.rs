//! The episodes behind an environment, and the levels that they begin with.

use std::sync::Arc;

use numpy::ndarray::ArrayD;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use puzzle_kit::agent::{self, Actions, Observer, Start, Transition, Values};
use puzzle_kit::{Game, Goal, Limits, Solver};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::{bad_option, value_error};
use crate::generator::Generator;
use crate::options::{self, Budget, require};
use crate::position::Position;
use crate::running::finish_each;

/// The most cells of all the boards, or of all the levels. A failure to allocate would end the interpreter.
const MAX_CELLS: usize = 1 << 31;
const MAX_SLOTS: usize = 1 << 22;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
type Row<'py, T> = Bound<'py, PyArray1<T>>;
type Table<'py, T> = Bound<'py, PyArray2<T>>;
/// A slot's seed, draws and steps, and whether it has won.
type Saved = (u64, u64, u64, bool);

#[derive(FromPyObject)]
enum Source {
    Generator(Py<Generator>),
    List(Vec<Py<Position>>),
}

enum Levels {
    Generated(Py<Generator>),
    Listed(Vec<(Arc<Py<Position>>, Arc<Start>)>),
}

#[pyclass(module = "pushbox._native")]
#[derive(Clone)]
pub(crate) struct Episodes {
    game: Game,
    episodes: agent::Episodes,
    levels: Arc<Levels>,
    /// For each slot: the level that its episode began with, for its title, unless it was generated.
    origins: Vec<Option<Arc<Py<Position>>>>,
    actions: Actions,
    observer: Observer,
    /// The dimensions of one observation.
    shape: Vec<usize>,
    /// One for each slot, once values have been asked for, so that each keeps what it knows of its level.
    solvers: Vec<Solver>,
    /// They are the same for every search, so that the tables of all the solvers share one memory.
    limits: Limits,
}

fn not_begun() -> PyErr {
    PyRuntimeError::new_err("reset the environment first")
}

/// The observation of some boards, as an array of this `shape`.
fn observation<'py>(
    py: Python<'py>,
    observer: &Observer,
    codes: &[u8],
    size: (usize, usize),
    shape: &[usize],
) -> PyResult<Array<'py, u8>> {
    let (length, mut bytes) = (shape.iter().product(), Vec::new());
    bytes
        .try_reserve_exact(length)
        .map_err(|_| PyMemoryError::new_err(format!("an array of {shape:?} does not fit")))?;
    bytes.resize(length, 0);
    observer.observe(codes, size, &mut bytes);
    Ok(ArrayD::from_shape_vec(shape, bytes).expect("it has that length").into_pyarray(py))
}

impl Episodes {
    fn count(&self) -> usize {
        self.origins.len()
    }

    fn is_over(&self, slot: usize, max_steps: u64) -> bool {
        let counters = self.episodes.counters(slot);
        counters.is_won || counters.steps >= max_steps
    }

    fn start(&self, position: puzzle_kit::Position) -> PyResult<Arc<Start>> {
        Start::new(position, self.episodes.size()).map(Arc::new).map_err(value_error)
    }
}

#[pymethods]
impl Episodes {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the options of an environment")]
    fn new(
        game: &str,
        count: usize,
        source: Source,
        size: Option<(usize, usize)>,
        actions: Option<&str>,
        observation: &str,
        tile_size: usize,
        budget: Budget,
    ) -> PyResult<Self> {
        let game = options::game(game)?;
        let observer = match observation {
            "codes" => Observer::codes(),
            "planes" => Observer::planes(game),
            "rgb" => Observer::pixels(game, tile_size).map_err(value_error)?,
            other => return Err(bad_option("observation", other)("expected codes, planes or rgb")),
        };
        let (least, listed) = match &source {
            Source::Generator(generator) => (generator.get().size(), 0),
            Source::List(levels) => {
                require(!levels.is_empty(), "there are no levels")?;
                let sizes = levels.iter().map(|level| level.get().case.puzzle().size());
                (sizes.fold((0, 0), |most, size| (size.0.max(most.0), size.1.max(most.1))), levels.len())
            }
        };
        let size = size.unwrap_or(least);
        require((1..=MAX_SLOTS).contains(&count), &format!("num_envs is from 1 to {MAX_SLOTS}"))?;
        let cells = size.0.saturating_mul(size.1).saturating_mul(count.max(listed));
        require(cells <= MAX_CELLS, &format!("the boards are too large: the limit is {MAX_CELLS} cells in all"))?;
        let with_start = |level: Py<Position>| {
            Start::new(level.get().case.position.clone(), size).map(|start| (level.into(), start.into()))
        };
        let levels = match source {
            Source::Generator(generator) => Levels::Generated(generator),
            Source::List(levels) => {
                Levels::Listed(levels.into_iter().map(with_start).collect::<Result<_, _>>().map_err(value_error)?)
            }
        };
        Ok(Self {
            game,
            episodes: agent::Episodes::new(count, size),
            levels: levels.into(),
            origins: vec![None; count],
            actions: options::actions(game, actions)?,
            shape: observer.shape(size),
            observer,
            solvers: Vec::new(),
            limits: budget.limits,
        })
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.shape.clone()
    }

    #[getter]
    fn code_count(&self) -> u8 {
        self.game.code_count()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.actions.as_slice().len()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn seed(&mut self, slot: usize, seed: u64) {
        let counters = self.episodes.counters_mut(slot);
        (counters.seed, counters.draws) = (seed, 0);
    }

    /// Begins an episode in each of these slots, with a level that it draws.
    fn reset(&mut self, py: Python, slots: Vec<usize>) -> PyResult<()> {
        let numbers: Vec<u64> = slots.iter().map(|&slot| self.episodes.draw(slot)).collect();
        match &*Arc::clone(&self.levels) {
            Levels::Listed(levels) => {
                for (slot, number) in slots.into_iter().zip(numbers) {
                    let place = (number % levels.len() as u64) as usize;
                    self.episodes.begin(slot, Arc::clone(&levels[place].1));
                    self.origins[slot] = Some(Arc::clone(&levels[place].0));
                }
            }
            Levels::Generated(generator) => {
                for (slot, puzzle) in slots.into_iter().zip(generator.get().puzzles(py, &numbers)?) {
                    self.episodes.begin(slot, self.start(puzzle_kit::Position::start(puzzle))?);
                    self.origins[slot] = None;
                }
            }
        }
        Ok(())
    }

    /// Begins an episode in a slot, from any position.
    fn begin(&mut self, slot: usize, position: Py<Position>) -> PyResult<()> {
        self.episodes.begin(slot, self.start(position.get().case.position.clone())?);
        self.origins[slot] = Some(position.into());
        Ok(())
    }

    fn position(&self, slot: usize) -> Option<Position> {
        let position = self.episodes.position(slot)?;
        Some(match &self.origins[slot] {
            Some(origin) => origin.get().moved_to(position),
            None => Position::new(1, position.restarted()).moved_to(position),
        })
    }

    fn counters(&self, slot: usize) -> Saved {
        let counters = self.episodes.counters(slot);
        (counters.seed, counters.draws, counters.steps, counters.is_won)
    }

    fn set_counters(&mut self, slot: usize, saved: Saved) {
        let counters = self.episodes.counters_mut(slot);
        (counters.seed, counters.draws, counters.steps, counters.is_won) = saved;
    }

    /// The observations of all the slots.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let shape = [&[self.count()], &self.shape[..]].concat();
        observation(py, &self.observer, self.episodes.codes(), self.episodes.size(), &shape)
    }

    /// A picture of each slot.
    fn pictures<'py>(&self, py: Python<'py>, tile_size: usize) -> PyResult<Array<'py, u8>> {
        let (observer, size) = (Observer::pixels(self.game, tile_size).map_err(value_error)?, self.episodes.size());
        observation(py, &observer, self.episodes.codes(), size, &[vec![self.count()], observer.shape(size)].concat())
    }

    /// Steps the only slot. It gives the observation, the reward and whether the game is won.
    fn step_one<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<(Array<'py, u8>, f64, bool)> {
        let action = self.actions.get(action).map_err(value_error)?;
        let Transition { reward, is_won, .. } = self.episodes.step(0, action).ok_or_else(not_begun)?;
        Ok((observation(py, &self.observer, self.episodes.codes(), self.episodes.size(), &self.shape)?, reward, is_won))
    }

    /// Steps each slot, but resets one whose episode is over. It gives the rewards, the wins and the truncations.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        numbers: PyReadonlyArray1<i64>,
        max_steps: u64,
    ) -> PyResult<(Row<'py, f64>, Row<'py, bool>, Row<'py, bool>)> {
        let (numbers, count, actions) = (numbers.as_slice()?, self.count(), self.actions.as_slice());
        require(numbers.len() == count, "there must be an action for each environment")?;
        if let Some(&unknown) = numbers.iter().find(|&&number| number as u64 >= actions.len() as u64) {
            self.actions.get(unknown).map_err(value_error)?;
        }
        let (mut rewards, mut wins, mut truncations, mut over) =
            (vec![0.0; count], vec![false; count], vec![false; count], Vec::new());
        for (slot, &number) in numbers.iter().enumerate() {
            if self.is_over(slot, max_steps) {
                over.push(slot);
                continue;
            }
            let Transition { reward, is_won, .. } =
                self.episodes.step(slot, actions[number as usize]).ok_or_else(not_begun)?;
            (rewards[slot], wins[slot], truncations[slot]) =
                (reward, is_won, self.episodes.counters(slot).steps >= max_steps);
        }
        if !over.is_empty() {
            self.reset(py, over)?;
        }
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, wins), PyArray1::from_vec(py, truncations)))
    }

    /// The slots whose episodes are over.
    fn over(&self, max_steps: u64) -> Vec<usize> {
        (0..self.count()).filter(|&slot| self.is_over(slot, max_steps)).collect()
    }

    /// For these slots: the moves left, the value of each action, and which actions are the best.
    fn values<'py>(
        &mut self,
        py: Python<'py>,
        slots: Vec<usize>,
    ) -> PyResult<(Row<'py, f64>, Table<'py, f64>, Table<'py, i8>)> {
        self.solvers.resize_with(self.count(), || Solver::new().with_goal(Goal::Moves));
        let search = |&slot: &usize| {
            let position = self.episodes.position(slot).ok_or_else(not_begun)?;
            self.solvers[slot].values_in_slices(&position, &self.actions, &self.limits).map_err(value_error)
        };
        let all: Vec<Values> = finish_each(py, slots.iter().map(search).collect::<PyResult<_>>()?)?;
        let shape = [all.len(), self.action_count()];
        Ok((
            PyArray1::from_iter(py, all.iter().map(|values| values.moves_left)),
            PyArray1::from_iter(py, all.iter().flat_map(|values| values.of_actions.iter().copied())).reshape(shape)?,
            PyArray1::from_iter(py, all.iter().flat_map(|values| values.is_best.iter().map(|&is_best| is_best.into())))
                .reshape(shape)?,
        ))
    }
}
