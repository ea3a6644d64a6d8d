//! The steps that were played before a question is asked: `--after`, and `after` in JSON.

use grid_core::{Position, Puzzle, not_a_route};

use super::expansion::Expansion;
use super::words;

/// A legal route from a puzzle's start, and where it ends.
#[derive(Debug)]
pub(crate) struct After<P: Puzzle> {
    pub(crate) route: P::Route,
    pub(super) state: P::State,
}

impl<P: Puzzle> After<P> {
    /// Plays the route in `text` from `position`, which the steps `before` led to. It fails with the cause.
    pub(crate) fn play(
        position: &Position<P>,
        before: &[P::Step],
        text: &str,
        mut expansion: Expansion,
    ) -> Result<Self, String> {
        let route = read_route(position, text, &mut expansion)?;
        let steps = P::steps(&route);
        let end = position.after(steps).map_err(|error| illegal_step::<P>(steps, error.index, &error.cause))?;
        let route = if before.is_empty() { route } else { before.iter().chain(steps).copied().collect() };
        Ok(Self { route, state: end.state().clone() })
    }
}

/// Reads a route from `position`, in letters or in words. It may still be illegal.
pub(crate) fn read_route<P: Puzzle>(
    position: &Position<P>,
    text: &str,
    expansion: &mut Expansion,
) -> Result<P::Route, String> {
    expansion.admit(text)?;
    P::parse_route_from(position, text)
        .or_else(|error| P::parse_route_from(position, &words::in_letters(text)).map_err(|_| not_a_route::<P>(&error)))
}

/// What is wrong with the step at `index`, as `check` words it.
pub(crate) fn illegal_step<P: Puzzle>(steps: &[P::Step], index: usize, cause: &P::Illegal) -> String {
    format!("step {} ({}): {cause}", index + 1, P::letter(steps[index]))
}
