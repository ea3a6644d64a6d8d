//! The answers that an [`analysis`](grid_core::analysis) needs.

mod needless;
mod ties;
mod unused;

use grid_core::analysis::{Analyst, Needless, Reason, ReasonKind, Uniqueness, Unused};
use grid_core::{Limits, Outcome, Position, block_on};

use crate::route::Route;
use crate::search::{Solver, reach};
use crate::stage::Stage;

impl Analyst for Solver {
    fn best_route(&mut self, position: &Position<Stage>, limits: &Limits) -> Outcome<Route> {
        block_on(self.solve_within(position, limits))
    }

    fn uniqueness(&mut self, position: &Position<Stage>, best: &Route, limits: &Limits) -> Uniqueness<Route> {
        block_on(ties::uniqueness(position, best, limits))
    }

    fn needless(&mut self, position: &Position<Stage>, best: &Route, limits: &Limits) -> Option<Needless> {
        block_on(needless::needless(position, best, limits))
    }

    fn reason(position: &Position<Stage>) -> Option<Reason> {
        let (stage, hole) = (position.puzzle(), position.puzzle().hole);
        let bridges = if stage.is_plain() { "" } else { ", even with every bridge that can still be opened" };
        let message = || format!("no floor leads to the hole at {hole}{bridges}");
        let is_cut_off = !reach(stage, position.state()).contains(hole);
        is_cut_off.then(|| Reason::new(ReasonKind::CutOff, message(), [hole]))
    }

    fn unused(position: &Position<Stage>, route: &Route) -> Unused {
        unused::unused(position, route)
    }

    async fn best_route_in_slices(&mut self, position: &Position<'_, Stage>, limits: &Limits) -> Outcome<Route> {
        self.solve_within(position, limits).await
    }

    async fn any_route_in_slices(&mut self, position: &Position<'_, Stage>, limits: &Limits) -> Outcome<Route> {
        self.solve_within(position, limits).await
    }

    async fn uniqueness_in_slices(
        &mut self,
        at: &Position<'_, Stage>,
        best: &Route,
        limits: &Limits,
    ) -> Uniqueness<Route> {
        ties::uniqueness(at, best, limits).await
    }

    async fn needless_in_slices(
        &mut self,
        at: &Position<'_, Stage>,
        best: &Route,
        limits: &Limits,
    ) -> Option<Needless> {
        needless::needless(at, best, limits).await
    }
}
