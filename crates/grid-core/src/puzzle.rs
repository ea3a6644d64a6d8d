//! What code that serves every game needs of a puzzle, and a position in one.

use std::fmt::{Debug, Display};

use crate::goal::Metrics;
use crate::rules::{ReplayError, Rules};
use crate::text::RouteError;

/// A puzzle whose states can be checked, and whose routes can be read, written and measured.
pub trait Puzzle: Rules<State: PartialEq + Send + Sync, Step: Debug + PartialEq> + Sized + 'static {
    /// A sequence of steps, which prints as a letter for each.
    type Route: Clone + Debug + Display + FromIterator<Self::Step> + Send + Sync;

    /// Every step that there is, legal or not.
    const STEPS: &'static [Self::Step];

    /// Whether the fewest moves, with no route, are an answer.
    const ACCEPTS_COUNTS: bool = false;

    /// Whether the pieces can stand so on this puzzle. It need not be a state that the start leads to.
    fn validate(&self, state: &Self::State) -> Result<(), ForeignState>;

    /// Reads a route that begins at the start. It may still be illegal.
    fn parse_route(&self, text: &str) -> Result<Self::Route, RouteError> {
        Self::parse_route_from(&Position::start(self), text)
    }

    /// Reads a route that begins at `position`. It may still be illegal.
    fn parse_route_from(position: &Position<Self>, text: &str) -> Result<Self::Route, RouteError>;

    /// A route's steps, in order.
    fn steps(route: &Self::Route) -> &[Self::Step];

    /// A route's length.
    fn metrics(route: &Self::Route) -> Metrics;

    /// The letter for one step.
    fn letter(step: Self::Step) -> char {
        Self::Route::from_iter([step]).to_string().chars().next().unwrap_or('?')
    }
}

/// Why a text is no route, and what a route is made of.
#[doc(hidden)]
pub fn not_a_route<P: Puzzle>(error: &RouteError) -> String {
    let letters: String = P::STEPS.iter().flat_map(|&step| [' ', P::letter(step)]).collect();
    match error {
        RouteError::Unexpected { .. } => format!("not a route: {error}; the steps are{letters}"),
        _ => format!("not a route: {error}"),
    }
}

/// What is wrong with a route's step at `index`, which counts from 0.
#[doc(hidden)]
pub fn illegal_step(index: usize, letter: char, cause: &dyn Display) -> String {
    format!("step {} ({letter}): {cause}", index + 1)
}

/// Why a state does not belong to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state does not belong to this puzzle: {0}")]
pub struct ForeignState(String);

impl ForeignState {
    /// With this cause, in words.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A puzzle, and a state that belongs to it.
#[derive(Debug)]
pub struct Position<'a, P: Puzzle> {
    puzzle: &'a P,
    state: P::State,
}

impl<P: Puzzle> Clone for Position<'_, P> {
    fn clone(&self) -> Self {
        Self { puzzle: self.puzzle, state: self.state.clone() }
    }
}

impl<'a, P: Puzzle> Position<'a, P> {
    /// The position before the first step.
    pub fn start(puzzle: &'a P) -> Self {
        Self { puzzle, state: puzzle.start() }
    }

    /// The puzzle in this state.
    pub fn new(puzzle: &'a P, state: P::State) -> Result<Self, ForeignState> {
        puzzle.validate(&state).map(|()| Self { puzzle, state })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &'a P {
        self.puzzle
    }

    /// Where the pieces are.
    pub fn state(&self) -> &P::State {
        &self.state
    }

    /// Whether the puzzle is solved here.
    pub fn is_won(&self) -> bool {
        self.puzzle.is_won(&self.state)
    }

    /// The steps that the rules allow here, in the order of [`Puzzle::STEPS`].
    pub fn legal_steps(&self) -> Vec<P::Step> {
        P::STEPS.iter().copied().filter(|&step| self.clone().play(step).is_ok()).collect()
    }

    /// Takes a step, or says why not and stays as it was.
    pub fn play(&mut self, step: P::Step) -> Result<(), P::Illegal> {
        self.puzzle.step(&mut self.state, step)
    }

    /// The position after all the steps from here, or the first step that is illegal.
    pub fn after(&self, steps: &[P::Step]) -> Result<Self, ReplayError<P::State, P::Illegal>> {
        let mut position = self.clone();
        for (index, &step) in steps.iter().enumerate() {
            if let Err(cause) = position.play(step) {
                return Err(ReplayError { index, state: position.state, cause });
            }
        }
        Ok(position)
    }
}
