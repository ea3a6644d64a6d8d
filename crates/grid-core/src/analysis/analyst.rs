//! What an analysis needs of a game's solver.

use std::future::ready;

use super::findings::{Needless, Reason, Uniqueness, Unused};
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::puzzle::{Position, Puzzle};
use crate::solve::Solve;

pub(super) type Route<S> = <<S as Solve>::Puzzle as Puzzle>::Route;

/// A solver that can answer the questions of an analysis. Each comes with limits, which replace the solver's own.
pub trait Analyst: Solve {
    /// As [`Solve::solve_from`].
    fn best_route(&mut self, position: &Position<Self::Puzzle>, limits: &Limits) -> Outcome<Route<Self>>;

    /// The first route that it finds, when all that matters is whether there is one.
    fn any_route(&mut self, position: &Position<Self::Puzzle>, limits: &Limits) -> Outcome<Route<Self>> {
        self.best_route(position, limits)
    }

    /// Whether another sequence of rolls or pushes is as good as `best`, which must be optimal.
    fn uniqueness(
        &mut self,
        position: &Position<Self::Puzzle>,
        best: &Route<Self>,
        limits: &Limits,
    ) -> Uniqueness<Route<Self>>;

    /// The switches and bridges that can go, given an optimal route. It is `None` if a limit comes first.
    fn needless(
        &mut self,
        _position: &Position<Self::Puzzle>,
        _best: &Route<Self>,
        _limits: &Limits,
    ) -> Option<Needless> {
        Some(Needless::default())
    }

    /// A short proof that the position is lost, if there is one. It takes no search that could need a limit.
    fn reason(position: &Position<Self::Puzzle>) -> Option<Reason>;

    /// What a route from the position never touches, up to its first illegal step.
    fn unused(position: &Position<Self::Puzzle>, route: &Route<Self>) -> Unused;

    // The first four questions again, for a `Search`. By default they run to the end in one slice. A solver that can
    // pause overrides them, and answers the first four by blocking on the same searches.

    #[doc(hidden)]
    fn best_route_in_slices(
        &mut self,
        position: &Position<Self::Puzzle>,
        limits: &Limits,
    ) -> impl Future<Output = Outcome<Route<Self>>> + Send {
        ready(self.best_route(position, limits))
    }

    #[doc(hidden)]
    fn any_route_in_slices(
        &mut self,
        position: &Position<Self::Puzzle>,
        limits: &Limits,
    ) -> impl Future<Output = Outcome<Route<Self>>> + Send {
        ready(self.any_route(position, limits))
    }

    #[doc(hidden)]
    fn uniqueness_in_slices(
        &mut self,
        position: &Position<Self::Puzzle>,
        best: &Route<Self>,
        limits: &Limits,
    ) -> impl Future<Output = Uniqueness<Route<Self>>> + Send {
        ready(self.uniqueness(position, best, limits))
    }

    #[doc(hidden)]
    fn needless_in_slices(
        &mut self,
        position: &Position<Self::Puzzle>,
        best: &Route<Self>,
        limits: &Limits,
    ) -> impl Future<Output = Option<Needless>> + Send {
        ready(self.needless(position, best, limits))
    }
}
