//! A level, valid by construction.

use std::collections::BTreeSet;

use grid_core::text::{RouteError, TextFault, check_size};
use grid_core::{BitGrid, ForeignState, Metrics, Pos, Position, Puzzle, Rules};

use super::fault::Fault;
use super::reverse;
use crate::route::{Lurd, Step};
use crate::rules::{Illegal, State};

/// A route in `L U R D` letters.
pub type Route = crate::route::Route<Lurd>;

/// A valid Sokoban puzzle. It parses from, and prints as, XSB.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct Level {
    pub(super) floor: BitGrid,
    pub(super) goals: BTreeSet<Pos>,
    pub(super) start: State,
    pub(super) title: Option<String>,
}

impl Level {
    /// The most cells along a side.
    pub const MAX_SIDE: usize = 100;

    /// Builds a level on `floor`, off which all is wall.
    pub fn new(
        floor: BitGrid,
        player: Pos,
        boxes: impl IntoIterator<Item = Pos>,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Result<Self, Fault> {
        Self::check_size(floor.rows(), floor.cols())?;
        let (boxes, goals) = (BTreeSet::from_iter(boxes), BTreeSet::from_iter(goals));
        let stray = [&player].into_iter().chain(&boxes).chain(&goals).copied().find(|&at| !floor.contains(at));
        match stray {
            Some(at) => Err(Fault::OffFloor { at }),
            None if boxes.contains(&player) => Err(Fault::PlayerOnBox),
            None if boxes.len() != goals.len() => Err(Fault::Unbalanced { boxes: boxes.len(), goals: goals.len() }),
            None => Ok(Self { floor, goals, start: State { player, boxes }, title: None }),
        }
    }

    pub(super) fn check_size(rows: usize, cols: usize) -> Result<(), TextFault> {
        check_size(rows, cols, Self::MAX_SIDE, Self::MAX_SIDE * Self::MAX_SIDE)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.floor.cols()
    }

    /// The cells that are not wall, those outside the walls included.
    pub fn floor(&self) -> &BitGrid {
        &self.floor
    }

    /// The cells that the player could walk to if there were no boxes.
    pub fn interior(&self) -> BitGrid {
        self.floor.joined_to(self.start.player)
    }

    /// Where the boxes must go, in reading order.
    pub fn goals(&self) -> impl Iterator<Item = Pos> {
        self.goals.iter().copied()
    }

    /// Whether a box must go on the cell.
    pub fn is_goal(&self, at: Pos) -> bool {
        self.goals.contains(&at)
    }

    /// Its title in the collection that it was read from.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The same level under another title.
    #[must_use]
    pub fn with_title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// Sets up any position.
    pub fn position(&self, player: Pos, boxes: &[Pos]) -> Result<Position<'_, Self>, ForeignState> {
        Position::new(self, State { player, boxes: boxes.iter().copied().collect() })
    }

    /// The same moves, with capitals exactly where they push. Some programs write all in one case.
    pub fn mark_pushes(&self, route: &Route) -> Route {
        self.mark_pushes_from(self.start(), route)
    }

    fn mark_pushes_from(&self, mut state: State, route: &Route) -> Route {
        let mark = |step: Step| {
            let step = state.step_toward(step.direction());
            // An illegal step is kept as it is, for a replay to report.
            _ = self.step(&mut state, step);
            step
        };
        route.into_iter().map(mark).collect()
    }
}

/// The first box off a goal, or goal without a box, that lies outside the player's `interior`. No route wins if there
/// is one.
pub(super) fn first_cut_off(goals: &BTreeSet<Pos>, state: &State, interior: &BitGrid) -> Option<Pos> {
    goals.symmetric_difference(&state.boxes).copied().find(|&at| !interior.contains(at))
}

/// A level as it was stored, which may not be valid.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    floor: BitGrid,
    goals: BTreeSet<Pos>,
    start: State,
    title: Option<String>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Level {
    type Error = Fault;

    fn try_from(Unchecked { floor, goals, start, title }: Unchecked) -> Result<Self, Fault> {
        Ok(Self::new(floor, start.player, start.boxes, goals)?.with_title(title))
    }
}

/// The level that starts at a position.
impl From<&Position<'_, Level>> for Level {
    fn from(position: &Position<Self>) -> Self {
        Self { start: position.state().clone(), ..position.puzzle().clone() }
    }
}

impl Rules for Level {
    type State = State;
    type Step = Step;
    type Illegal = Illegal;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn step(&self, state: &mut State, step: Step) -> Result<(), Illegal> {
        state.step(&self.floor, step)
    }

    fn is_won(&self, state: &State) -> bool {
        state.boxes == self.goals
    }
}

impl Puzzle for Level {
    type Route = Route;

    const STEPS: &'static [Step] = &Step::ALL;

    fn validate(&self, state: &State) -> Result<(), ForeignState> {
        state.validate(&self.floor, self.goals.len())
    }

    /// Case counts only in a route that has both. The Sok format's `*` and `[ ]`, which mark the current
    /// position and moves made at one click, are passed over. A solution that was played in reverse gives the same
    /// pushes, forwards.
    fn parse_route_from(position: &Position<Self>, text: &str) -> Result<Route, RouteError> {
        let (level, route): (_, Route) = (position.puzzle(), text.replace(['*', '[', ']'], " ").parse()?);
        let has_one_case = [0, route.moves()].contains(&route.pushes());
        let route = if has_one_case { level.mark_pushes_from(position.state().clone(), &route) } else { route };
        let may_be_reverse = text.trim_start().starts_with('[')
            && *position.state() == level.start
            && !position.after(route.steps()).is_ok_and(|end| end.is_won());
        Ok(may_be_reverse
            .then(|| reverse::forward_route(&level.floor, &level.goals, &level.start, text))
            .flatten()
            .unwrap_or(route))
    }

    fn steps(route: &Route) -> &[Step] {
        route.steps()
    }

    #[inline]
    fn metrics(route: &Route) -> Metrics {
        Metrics::new(route.moves(), Some(route.pushes()))
    }
}
