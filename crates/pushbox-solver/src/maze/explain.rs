//! The answers that an [`analysis`](grid_core::analysis) needs. All take linear time, so no limit applies.

use grid_core::analysis::{Analyst, Mirror, Reason, ReasonKind, Uniqueness, Unused};
use grid_core::{Limits, Outcome, Position};

use super::model::Maze;
use super::search::Solver;
use crate::route::{Route, Step};
use crate::touch;

impl Analyst for Solver {
    fn best_route(&mut self, position: &Position<Maze>, _limits: &Limits) -> Outcome<Route> {
        self.solve_from(position)
    }

    /// A best sequence of pushes is the only one just if it is both the first of them and the last.
    fn uniqueness(&mut self, position: &Position<Maze>, best: &Route, _limits: &Limits) -> Uniqueness<Route> {
        let maze = Maze::from(position);
        let pushes = |route: &Route| route.into_iter().filter(|step| step.is_push()).collect::<Vec<Step>>();
        let differs = |route: &Route| pushes(route) != pushes(best);
        let other = self.last_route(&maze).filter(differs).or_else(|| self.solve(&maze).into_route().filter(differs));
        other.map_or(Uniqueness::Unique, Uniqueness::Tied)
    }

    fn reason(position: &Position<Maze>) -> Option<Reason> {
        let maze = Maze::from(position);
        let (joined, Maze { box_at, target, .. }) = (maze.floor.joined_to(maze.player), &maze);
        let (kind, message, &at) = match () {
            () if box_at == target => return None,
            () if !joined.contains(*box_at) => (ReasonKind::CutOff, "rock parts the player from the box", box_at),
            () if !joined.contains(*target) => (ReasonKind::CutOff, "rock parts the box from the target", target),
            () if maze.solve().route().is_some() => return None,
            () => (ReasonKind::DeadBox, "no pushes take the box to the target from where it is", box_at),
        };
        Some(Reason::new(kind, format!("{message}, at {at}"), [at]))
    }

    fn unused(position: &Position<Maze>, route: &Route) -> Unused {
        touch::unused(position.puzzle().floor.clone(), position.state().clone(), route.steps())
    }
}

impl Solver {
    /// A best route with the last sequence of pushes in `N S W E` order.
    fn last_route(&mut self, maze: &Maze) -> Option<Route> {
        let mirror = Mirror::new(maze.rows(), maze.cols());
        let [player, box_at, target] = [maze.player, maze.box_at, maze.target].map(|at| mirror.pos(at));
        let route = self.solve(&Maze { floor: mirror.grid(&maze.floor), player, box_at, target }).into_route()?;
        let reflect = |step: Step| match step {
            Step::Walk(toward) => Step::Walk(Mirror::direction(toward)),
            Step::Push(toward) => Step::Push(Mirror::direction(toward)),
        };
        Some(route.into_iter().map(reflect).collect())
    }
}
