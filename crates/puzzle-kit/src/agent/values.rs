//! The fewest moves that win, with each action first.

use grid_core::{Goal, Limits, Search};
use pushbox_solver::sokoban::Level;

use super::actions::{Action, Actions};
use crate::error::Error;
use crate::game::{Game, Puzzle};
use crate::position::Position;
use crate::report::{Answer, Status};
use crate::solving::Solver;

/// What best play comes to. A figure is infinite if no route wins, and NaN if a limit came before the proof.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Values {
    /// The fewest moves from the position.
    pub moves_left: f64,
    /// The same with each action first. One that is blocked costs a move, and a swap of cubes costs none.
    pub of_actions: Vec<f64>,
    /// Whether each action is known to begin a best route. None does once the game is won or lost.
    pub is_best: Vec<bool>,
}

fn proved_moves(answer: &Answer) -> f64 {
    match answer.moves {
        Some(moves) if answer.optimal == Some(true) => moves as f64,
        _ if answer.status == Status::Impossible => f64::INFINITY,
        _ => f64::NAN,
    }
}

impl Solver {
    /// The values of a position, as a search that is run a slice at a time. They count moves whatever the solver's goal,
    /// but only a solver for the fewest moves shares its work with earlier questions.
    ///
    /// A maze's own solver puts pushes first, so it is solved as a level. This fails if it is too large for one.
    pub fn values_in_slices(
        &self,
        position: &Position,
        actions: &Actions,
        limits: &Limits,
    ) -> Result<Search<'static, Values>, Error> {
        let position = match (position.game() == Game::Pushbox).then(|| position.as_puzzle()).flatten() {
            Some(Puzzle::Maze(maze)) => Position::start(Puzzle::Level(Level::try_from(&maze).map_err(Error::new)?)),
            _ => position.clone(),
        };
        let is_for_moves = self.goal(position.game()) == Goal::Moves;
        let (solver, actions) =
            (if is_for_moves { self.clone() } else { self.clone().with_goal(Goal::Moves) }, actions.clone());
        Ok(Search::new(limits, |limits| async move { solver.values(&position, actions.as_slice(), &limits).await }))
    }

    async fn values(&self, position: &Position, actions: &[Action], limits: &Limits) -> Values {
        // The position itself gets half of the time and the work, and each step an equal part of what is then left.
        let clock = limits.start();
        let answer = self.best(position, &clock.share(2)).await;
        let moves_left = proved_moves(&answer);
        let first = answer.route.filter(|_| moves_left.is_finite()).and_then(|route| route.letters().chars().next());

        // The value of each step that has one so far. Several actions may take one step, and a bump takes `None`.
        let mut known = vec![(None, moves_left + 1.0)];
        known.extend(first.map(|step| (Some(step), moves_left)));
        let mut of_actions = Vec::new();
        for (asked, &action) in actions.iter().enumerate() {
            let route = position.act(&[action], false).route;
            let step = route.letters().chars().next();
            let value = match known.iter().find(|&&(known, _)| known == step) {
                Some(&(_, value)) => value,
                // Nothing wins from a lost position, and a swap can be taken back for nothing.
                None if moves_left.is_infinite() || action == Action::Swap => moves_left,
                None => {
                    let next = position.after(&route).expect("it is legal");
                    let share = clock.share((actions.len() - asked) as u32);
                    1.0 + proved_moves(&self.best(&next, &share).await)
                }
            };
            known.push((step, value));
            of_actions.push(value);
        }

        // A swap is best only if no roll is. It costs nothing, so an agent could otherwise swap for ever.
        let valued = || actions.iter().zip(&of_actions);
        let must_swap = valued().all(|(&action, &value)| action == Action::Swap || value > moves_left);
        let is_best = valued()
            .map(|(&action, &value)| value == moves_left && value.is_finite() && (action != Action::Swap || must_swap));
        Values { moves_left, is_best: is_best.collect(), of_actions }
    }
}
