//! The answers that an [`analysis`](grid_core::analysis) needs.

mod hall;
mod reason;
mod ties;

use grid_core::analysis::{Analyst, Reason, Uniqueness, Unused};
use grid_core::{Limits, Outcome, Position, Solve, block_on};

use super::engine::Wanted;
use super::level::{Level, Route};
use super::solver::Solver;
use crate::touch;

impl Analyst for Solver {
    fn best_route(&mut self, position: &Position<Level>, limits: &Limits) -> Outcome<Route> {
        block_on(self.best_route_in_slices(position, limits))
    }

    fn any_route(&mut self, position: &Position<Level>, limits: &Limits) -> Outcome<Route> {
        block_on(self.any_route_in_slices(position, limits))
    }

    fn uniqueness(&mut self, position: &Position<Level>, best: &Route, limits: &Limits) -> Uniqueness<Route> {
        block_on(self.uniqueness_in_slices(position, best, limits))
    }

    fn reason(position: &Position<Level>) -> Option<Reason> {
        reason::reason(position.puzzle(), position.state())
    }

    fn unused(position: &Position<Level>, route: &Route) -> Unused {
        let (level, state) = (position.puzzle(), position.state());
        touch::unused(level.floor.joined_to(state.player), state.clone(), route.steps())
    }

    async fn best_route_in_slices(&mut self, position: &Position<'_, Level>, limits: &Limits) -> Outcome<Route> {
        self.ask(position, Wanted::Best(self.goal()), limits).await
    }

    async fn any_route_in_slices(&mut self, position: &Position<'_, Level>, limits: &Limits) -> Outcome<Route> {
        self.ask(position, Wanted::First, limits).await
    }

    async fn uniqueness_in_slices(
        &mut self,
        at: &Position<'_, Level>,
        best: &Route,
        limits: &Limits,
    ) -> Uniqueness<Route> {
        ties::uniqueness(self, at, best, limits).await
    }
}
