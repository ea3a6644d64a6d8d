//! Rating a position of any game.

use grid_core::{Goal, Limit, Limits};
use pushbox_solver::Maze;
use pushbox_solver::sokoban::{self, Level};

use super::solver::Solver;
use crate::game::Puzzle;
use crate::position::Position;
use crate::report::{Answer, Rated};

/// The work that is spent on a level's best route: about a second's worth. More would hardly move an estimate.
const ROUTE_WORK: u64 = 50_000_000;

impl Solver {
    /// How hard a position is for a person. The solver's goal and helpers make no difference, so that a rating is the same on
    /// every machine unless a limit comes first.
    pub fn rate(&self, position: &Position, limits: &Limits) -> Rated {
        let answer = if let Puzzle::Level(_) = position.puzzle() {
            good_route(position, limits)
        } else {
            self.solve(position, limits)
        };
        let rating = answer.route.as_ref().map(|route| {
            let mut rating = match position.puzzle() {
                Puzzle::Stage(stage) => {
                    bloxorz_solver::rate(&position.typed(stage), &route.typed::<bloxorz_solver::Stage>())
                }
                Puzzle::Maze(maze) => pushbox_solver::rate(&Maze::from(&position.typed(maze)), &route.typed::<Maze>()),
                Puzzle::Level(level) => {
                    sokoban::rate(&Level::from(&position.typed(level)), &route.typed::<Level>(), limits)
                }
            };
            rating.estimated |= answer.optimal != Some(true);
            rating
        });
        Rated::new(answer, rating)
    }
}

/// The best route that a little work finds. Failing that, the first route within the limits, shortened with as much
/// work.
fn good_route(position: &Position, limits: &Limits) -> Answer {
    let (solver, brief) = (Solver::new(), limits.clone().with_work_up_to(ROUTE_WORK));
    let answer = solver.solve(position, &brief);
    if answer.route.is_some() || answer.limit != Some(Limit::Work) {
        return answer;
    }
    let first = Solver::new().with_goal(Goal::Any).solve(position, limits);
    first.route.as_ref().and_then(|route| solver.improve(position, route, &brief).ok()).unwrap_or(first)
}
