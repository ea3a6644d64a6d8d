//! The answers that an [`analysis`](grid_core::analysis) needs.

mod hall;
mod reason;
mod ties;

use grid_core::analysis::{Analyst, Reason, Uniqueness, Unused};
use grid_core::{Limits, Outcome, Position, Solve};

use super::engine::Wanted;
use super::level::{Level, Route};
use super::solver::Solver;
use crate::touch;

impl Analyst for Solver {
    fn best_route(&mut self, position: &Position<Level>, limits: &Limits) -> Outcome<Route> {
        self.ask(position, Wanted::Best(self.goal()), limits)
    }

    fn any_route(&mut self, position: &Position<Level>, limits: &Limits) -> Outcome<Route> {
        self.ask(position, Wanted::First, limits)
    }

    fn uniqueness(&mut self, position: &Position<Level>, best: &Route, limits: &Limits) -> Uniqueness<Route> {
        ties::uniqueness(self, position, best, limits)
    }

    fn reason(position: &Position<Level>) -> Option<Reason> {
        reason::reason(position.puzzle(), position.state())
    }

    fn unused(position: &Position<Level>, route: &Route) -> Unused {
        let (level, state) = (position.puzzle(), position.state());
        touch::unused(level.floor.joined_to(state.player), state.clone(), route.steps())
    }
}
