//! Pushing Boxes for the commands.

use std::io::Read;

use grid_core::random::{GenerateError, Recipe};
use grid_core::{Goal, Grid, Limit, Limits, Metric, Solution};
use pushbox_solver::{Algorithm, Maze, Reader, Route, Solver, State, Step};

use super::guess::{self, Signs};
use super::traits::{Draws, Game, Generates, Reads, Solves, Source, problem};
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};
use crate::io::diagnostic::Problem;

#[derive(Debug, Default)]
pub(crate) struct Pushbox {
    pub(crate) algorithm: Algorithm,
}

impl Game for Pushbox {
    const PLURAL: &'static str = "mazes";
    const HAS_JUDGE: bool = true;

    type Puzzle = Maze;

    fn size(maze: &Maze) -> (usize, usize) {
        (maze.rows(), maze.cols())
    }
}

impl Reads for Pushbox {
    const SIGNS: &'static Signs = guess::PUSHBOX;

    fn read(source: impl Read) -> impl Source<Puzzle = Maze> {
        Reader::new(source)
    }
}

impl<R: Read> Source for Reader<R> {
    type Puzzle = Maze;

    #[inline]
    fn next_puzzle(&mut self) -> Option<Result<Maze, Problem>> {
        Some(self.next()?.map_err(problem))
    }

    fn warnings(&mut self, may_wait: bool) -> Vec<Problem> {
        self.warnings(may_wait).into_iter().map(problem).collect()
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }

    fn is_judge(&self) -> bool {
        true
    }
}

impl Solves for Pushbox {
    type Solver = Solver;

    fn goal(&self) -> Goal {
        Goal::PushesMoves
    }

    fn solver(&self, _limits: &Limits) -> Solver {
        Solver::new().with_algorithm(self.algorithm)
    }

    fn may_be_slow(_maze: &Maze) -> bool {
        false
    }

    #[inline]
    fn write_for_judge(&self, index: usize, best: Option<&Solution<Route>>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Maze #");
        out.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
        out.push(b'\n');
        match best.and_then(|best| best.route.as_ref()) {
            Some(route) => out.extend(route.letters().map(|letter| letter as u8)),
            None => out.extend_from_slice(b"Impossible."),
        }
        out.extend_from_slice(b"\n\n");
    }
}

impl Draws for Pushbox {
    const HEAT: Metric = Metric::Pushes;

    fn scene(maze: &Maze) -> Scene {
        Grid::from_fn(maze.rows(), maze.cols(), |at| match maze.floor().contains(at) {
            _ if at == maze.target() => (Ground::Goal, 'T'),
            true => (Ground::Floor, '.'),
            false => (Ground::Wall, '#'),
        })
    }

    fn frame(maze: &Maze, state: &State) -> Frame {
        let shape = |at| if at == maze.target() { Shape::PackedBox } else { Shape::Box };
        let player = Sprite { at: state.player(), shape: Shape::Player, glyph: 'S' };
        Frame::of([player].into_iter().chain(state.boxes().map(|at| Sprite { at, shape: shape(at), glyph: 'B' })))
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        next.is_none_or(|next| step.is_push() && next != step)
    }

    fn heat(maze: &Maze, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(maze))
    }
}

impl Generates for Pushbox {
    fn generate(recipe: &Recipe, _boxes: usize, seed: u64, index: u64) -> Result<Maze, GenerateError> {
        pushbox_solver::generate(recipe, seed, index)
    }
}
