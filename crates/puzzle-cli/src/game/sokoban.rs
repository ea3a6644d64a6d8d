//! Sokoban for the commands.

use std::io::Read;

use grid_core::random::{GenerateError, Recipe};
use grid_core::{Goal, Grid, Limit, Limits, Metric, Pos};
use pushbox_solver::sokoban::{self, Helpers, Level, Reader, Solver};
use pushbox_solver::{State, Step};

use super::guess::{self, Signs};
use super::pushbox::Pushbox;
use super::traits::{Draws, Game, Generates, Reads, Solves, Source, problem};
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};
use crate::io::diagnostic::Problem;

#[derive(Debug)]
pub(crate) struct Sokoban {
    goal: Goal,
    helpers: Helpers,
}

impl Sokoban {
    pub(crate) fn new(goal: Goal) -> Self {
        Self { goal, helpers: Helpers::new(0) }
    }
}

impl Game for Sokoban {
    const PLURAL: &'static str = "levels";
    const HAS_JUDGE: bool = false;

    type Puzzle = Level;

    fn size(level: &Level) -> (usize, usize) {
        (level.rows(), level.cols())
    }

    fn title(level: &Level) -> Option<&str> {
        level.title()
    }
}

impl Reads for Sokoban {
    const SIGNS: &'static Signs = guess::SOKOBAN;

    fn read(source: impl Read) -> impl Source<Puzzle = Level> {
        Reader::new(source)
    }
}

impl<R: Read> Source for Reader<R> {
    type Puzzle = Level;

    fn next_puzzle(&mut self) -> Option<Result<Level, Problem>> {
        Some(self.next()?.map_err(problem))
    }

    fn warnings(&mut self, _may_wait: bool) -> Vec<Problem> {
        self.warnings().into_iter().map(problem).collect()
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }

    fn is_judge(&self) -> bool {
        false
    }

    fn text(&self) -> &str {
        self.source()
    }
}

impl Solves for Sokoban {
    const HAS_GOALS: bool = true;

    type Solver = Solver;

    fn goal(&self) -> Goal {
        self.goal
    }

    fn solver(&self, limits: &Limits) -> Solver {
        Solver::new().with_goal(self.goal).with_limits(limits.clone()).with_helpers(self.helpers.clone())
    }

    fn may_be_slow(_level: &Level) -> bool {
        true
    }

    fn lend(&self, threads: usize) {
        self.helpers.add(threads);
    }
}

impl Draws for Sokoban {
    const HEAT: Metric = Metric::Pushes;

    fn scene(level: &Level) -> Scene {
        let interior = level.interior();
        Grid::from_fn(level.rows(), level.cols(), |at| match level.floor().contains(at) {
            false => (Ground::Wall, '#'),
            true if level.is_goal(at) => (Ground::Goal, '.'),
            true => (if interior.contains(at) { Ground::Floor } else { Ground::Void }, ' '),
        })
    }

    fn frame(level: &Level, state: &State) -> Frame {
        let at = state.player();
        let player = Sprite { at, shape: Shape::Player, glyph: if level.is_goal(at) { '+' } else { '@' } };
        let sprite = |at: Pos| match level.is_goal(at) {
            true => Sprite { at, shape: Shape::PackedBox, glyph: '*' },
            false => Sprite { at, shape: Shape::Box, glyph: '$' },
        };
        Frame::of([player].into_iter().chain(state.boxes().map(sprite)))
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        Pushbox::ends_panel(step, next)
    }

    fn heat(level: &Level, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(level))
    }
}

impl Generates for Sokoban {
    const HAS_MANY_BOXES: bool = true;

    fn generate(recipe: &Recipe, boxes: usize, seed: u64, index: u64) -> Result<Level, GenerateError> {
        sokoban::generate(recipe, boxes, seed, index)
    }
}
