//! Pushing Boxes for the kit.

use grid_core::{Direction, Grid, Limit, Limits, Pos, Position};
use pushbox_solver::{Illegal, Maze, Solver, State, Step};

use super::adapter::{self, Adapter, Algorithm, Tuning};
use super::{Game, boxes};
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};

impl Adapter for Maze {
    const GAME: Game = Game::Pushbox;

    type Solver = Solver;

    fn solver(tuning: &Tuning) -> Solver {
        Solver::new().with_algorithm(match tuning.algorithm {
            Algorithm::Auto => pushbox_solver::Algorithm::Auto,
            Algorithm::Bfs | Algorithm::Bidirectional => pushbox_solver::Algorithm::NestedBfs,
        })
    }

    fn wrap(state: State) -> adapter::State {
        adapter::State::Boxes(state)
    }

    fn unwrap(state: &adapter::State) -> Option<&State> {
        boxes::unwrap(state)
    }

    fn step_toward(state: &State, toward: Direction) -> Step {
        state.step_toward(toward)
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        boxes::obstacle(illegal)
    }

    fn scene(&self) -> Scene {
        Scene::of(Grid::from_fn(self.rows(), self.cols(), |at| match self.floor().contains(at) {
            _ if at == self.target() => (Ground::Goal, 'T'),
            true => (Ground::Floor, '.'),
            false => (Ground::Wall, '#'),
        }))
    }

    fn frame(&self, state: &State) -> Frame {
        let shape = |at| if at == self.target() { Shape::PackedBox } else { Shape::Box };
        let player = Sprite { at: state.player(), shape: Shape::Player, glyph: 'S' };
        Frame::of([player].into_iter().chain(state.boxes().map(|at| Sprite { at, shape: shape(at), glyph: 'B' })))
    }

    fn distances(position: &Position<Maze>, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(&position.into()))
    }
}
