//! The solutions that a user already has: those saved in a file, and `--improve`.

use grid_core::{Goal, Position, Puzzle};

use super::after::{illegal_step, read_route};
use super::expansion::Expansion;

/// Reads a route that must win from `position`. It fails with the cause.
pub(crate) fn read_solution<P: Puzzle>(
    position: &Position<P>,
    text: &str,
    expansion: &mut Expansion,
) -> Result<P::Route, String> {
    let route = read_route(position, text, expansion)?;
    let steps = P::steps(&route);
    match position.after(steps) {
        Ok(end) if end.is_won() => Ok(route),
        Ok(_) => Err(format!("it ends after step {}, with the puzzle not solved", steps.len())),
        Err(error) => Err(illegal_step::<P>(steps, error.index, &error.cause)),
    }
}

/// The first of the best routes.
pub(crate) fn best_route<P: Puzzle>(routes: impl IntoIterator<Item = P::Route>, goal: Goal) -> Option<P::Route> {
    routes.into_iter().min_by_key(|route| goal.rank(P::metrics(route)))
}
