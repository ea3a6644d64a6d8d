//! What the kit's generic code needs of each library's puzzle.

use grid_core::analysis::Analyst;
use grid_core::{Direction, Goal, Grid, Limit, Limits, Pos, Position};
use pushbox_solver::sokoban::Helpers;

use super::Game;
use crate::draw::{Frame, Scene};

/// Which search to use for judge boards and mazes. The plain ones are for comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest.
    #[default]
    Auto,
    /// The textbook breadth-first search. For a maze, that is over the pushes, with another for each walk.
    Bfs,
    /// Bloxorz: breadth-first search from both ends.
    Bidirectional,
}

/// All that a user can choose about a solver. Each game heeds a part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tuning {
    pub(crate) goal: Goal,
    pub(crate) algorithm: Algorithm,
    pub(crate) helpers: Helpers,
    pub(crate) seed: u64,
}

/// Where the pieces are, in any game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    Block(bloxorz_solver::State),
    Boxes(pushbox_solver::State),
}

pub(crate) trait Adapter: grid_core::Puzzle<Step: Send + Sync, Illegal: Send> + Send + Sync {
    const GAME: Game;

    type Solver: Analyst<Puzzle = Self> + Send + 'static;

    fn solver(tuning: &Tuning) -> Self::Solver;

    fn wrap(state: Self::State) -> State;

    /// It is `None` for a state of another kind.
    fn unwrap(state: &State) -> Option<&Self::State>;

    /// The step that an arrow key stands for.
    fn step_toward(state: &Self::State, toward: Direction) -> Self::Step;

    /// The cell that makes a step illegal, if one does.
    fn obstacle(illegal: &Self::Illegal) -> Option<Pos>;

    fn scene(&self) -> Scene;

    fn frame(&self, state: &Self::State) -> Frame;

    /// The fewest moves or pushes to each cell.
    fn distances(position: &Position<Self>, limits: &Limits) -> Result<Grid<Option<u32>>, Limit>;

    /// The step that a letter stands for.
    fn step_of(letter: char) -> Option<Self::Step> {
        Some(Self::STEPS[Self::GAME.letters().find(letter)?])
    }
}
