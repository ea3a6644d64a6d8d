//! Sokoban for the kit.

use grid_core::{Direction, Grid, Limit, Limits, Pos, Position};
use pushbox_solver::sokoban::{Level, Solver};
use pushbox_solver::{Illegal, State, Step};

use super::adapter::{self, Adapter, Tuning};
use super::{Game, boxes};
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};

impl Adapter for Level {
    const GAME: Game = Game::Sokoban;

    type Solver = Solver;

    fn solver(tuning: &Tuning) -> Solver {
        Solver::new().with_goal(tuning.goal).with_helpers(tuning.helpers.clone()).with_seed(tuning.seed)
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
        let interior = self.interior();
        Scene::of(Grid::from_fn(self.rows(), self.cols(), |at| match self.floor().contains(at) {
            false => (Ground::Wall, '#'),
            true if self.is_goal(at) => (Ground::Goal, '.'),
            true => (if interior.contains(at) { Ground::Floor } else { Ground::Void }, ' '),
        }))
    }

    fn frame(&self, state: &State) -> Frame {
        let at = state.player();
        let player = Sprite { at, shape: Shape::Player, glyph: if self.is_goal(at) { '+' } else { '@' } };
        let sprite = |at: Pos| match self.is_goal(at) {
            true => Sprite { at, shape: Shape::PackedBox, glyph: '*' },
            false => Sprite { at, shape: Shape::Box, glyph: '$' },
        };
        Frame::of([player].into_iter().chain(state.boxes().map(sprite)))
    }

    fn distances(position: &Position<Level>, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(&position.into()))
    }
}
