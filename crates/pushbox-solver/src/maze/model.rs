//! A maze, valid by construction.

use grid_core::text::{RouteError, TextFault};
use grid_core::{BitGrid, ForeignState, Metrics, Pos, Position, Puzzle, Rules};

use super::fault::Fault;
use crate::route::{Route, Step};
use crate::rules::{Illegal, State};

/// A valid Pushing Boxes puzzle: a floor and three positions.
///
/// It prints as the rows of the judges' format, which cannot show a target under the player or the box.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct Maze {
    pub(super) floor: BitGrid,
    pub(super) player: Pos,
    pub(super) box_at: Pos,
    pub(super) target: Pos,
}

impl Maze {
    /// The most cells along a side.
    pub const MAX_SIDE: usize = 1_000_000;
    /// The most cells in all.
    pub const MAX_CELLS: usize = 25_000_000;

    /// Builds a maze. The target may lie under the player or the box.
    pub fn new(floor: BitGrid, player: Pos, box_at: Pos, target: Pos) -> Result<Self, Fault> {
        Self::check_size(floor.rows(), floor.cols())?;
        match [player, box_at, target].into_iter().find(|&at| !floor.contains(at)) {
            Some(at) => Err(Fault::OffFloor { at }),
            None if player == box_at => Err(Fault::PlayerOnBox),
            None => Ok(Self { floor, player, box_at, target }),
        }
    }

    pub(super) fn check_size(rows: usize, cols: usize) -> Result<(), TextFault> {
        grid_core::text::check_size(rows, cols, Self::MAX_SIDE, Self::MAX_CELLS)
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The width.
    #[inline]
    pub fn cols(&self) -> usize {
        self.floor.cols()
    }

    /// The cells that are not rock.
    pub fn floor(&self) -> &BitGrid {
        &self.floor
    }

    /// Where the player starts.
    pub fn player(&self) -> Pos {
        self.player
    }

    /// Where the box starts.
    pub fn box_at(&self) -> Pos {
        self.box_at
    }

    /// Where the box must go.
    pub fn target(&self) -> Pos {
        self.target
    }

    /// Sets up any position.
    pub fn position(&self, player: Pos, box_at: Pos) -> Result<Position<'_, Self>, ForeignState> {
        Position::new(self, State { player, boxes: [box_at].into() })
    }
}

/// A maze as it was stored, which may not be valid.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    floor: BitGrid,
    player: Pos,
    box_at: Pos,
    target: Pos,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Maze {
    type Error = Fault;

    fn try_from(Unchecked { floor, player, box_at, target }: Unchecked) -> Result<Self, Fault> {
        Self::new(floor, player, box_at, target)
    }
}

/// The maze that starts at a position.
impl From<&Position<'_, Maze>> for Maze {
    fn from(position: &Position<Self>) -> Self {
        let (maze, state) = (position.puzzle(), position.state());
        let box_at = state.boxes().next().expect("a position in a maze has its box");
        Self { floor: maze.floor.clone(), player: state.player, box_at, target: maze.target }
    }
}

impl Rules for Maze {
    type State = State;
    type Step = Step;
    type Illegal = Illegal;

    fn start(&self) -> State {
        State { player: self.player, boxes: [self.box_at].into() }
    }

    fn step(&self, state: &mut State, step: Step) -> Result<(), Illegal> {
        state.step(&self.floor, step)
    }

    fn is_won(&self, state: &State) -> bool {
        state.has_box(self.target)
    }
}

impl Puzzle for Maze {
    type Route = Route;

    const STEPS: &'static [Step] = &Step::ALL;

    fn validate(&self, state: &State) -> Result<(), ForeignState> {
        state.validate(&self.floor, 1)
    }

    fn parse_route_from(_position: &Position<Self>, text: &str) -> Result<Route, RouteError> {
        text.parse()
    }

    fn steps(route: &Route) -> &[Step] {
        route.steps()
    }

    #[inline]
    fn metrics(route: &Route) -> Metrics {
        Metrics::new(route.moves(), Some(route.pushes()))
    }
}
