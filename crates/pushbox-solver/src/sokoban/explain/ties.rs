//! Whether another sequence of pushes is as good as a best route's.
//!
//! Any other leaves the route at some push. So at each one, every other push is tried, and the solver is asked
//! for a route on from there that costs just what is left. A tablebase or the bound refutes most of those at once.
//! It starts at the last push, where the questions are easiest.

use grid_core::analysis::Uniqueness;
use grid_core::{Goal, Limits, Outcome, Position, Solve};

use crate::route::Step;
use crate::rules::State;
use crate::sokoban::engine::Wanted;
use crate::sokoban::level::{Level, Route};
use crate::sokoban::search::CostModel;
use crate::sokoban::solver::Solver;

pub(super) async fn uniqueness(
    solver: &mut Solver,
    position: &Position<'_, Level>,
    best: &Route,
    limits: &Limits,
) -> Uniqueness<Route> {
    let (level, goal, clock) = (position.puzzle(), solver.goal(), limits.start());
    let Some(end) = position.after(best.steps()).ok().filter(|end| end.is_won() && goal != Goal::Any) else {
        return Uniqueness::Open;
    };
    let (costs, mut state) = (CostModel::of(goal), end.state().clone());
    let (mut played, mut is_open) = (best.steps().len(), false);

    // Each leg is a walk and the push at its end.
    for leg in best.steps().split_inclusive(|step| step.is_push()).rev() {
        let (from, toward) = (state.player, leg[leg.len() - 1].direction());
        leg.iter().rev().for_each(|&step| take_back(&mut state, step));
        played -= leg.len();
        let left = costs.of_steps(&best.steps()[played..]);
        for detour in solver.set_up(level, &state, limits).tables.other_legs(&state, from, toward, left) {
            if clock.time_left().is_zero() {
                return Uniqueness::Open;
            }
            let here = Position::new(level, state.clone()).expect("it lies on a legal route");
            let rest = left - costs.of_steps(&detour);
            let there = here.after(&detour).expect("the push is legal");
            match solver.ask(&there, Wanted::Tie(goal, rest), &clock.share(1)).await {
                Outcome::Optimal(route) if costs.of_steps(route.steps()) == rest => {
                    return Uniqueness::Tied(
                        [&best.steps()[..played], &detour, route.steps()].concat().into_iter().collect(),
                    );
                }
                Outcome::Optimal(_) | Outcome::Impossible => {}
                Outcome::Unproved { .. } | Outcome::Unknown { .. } => is_open = true,
            }
        }
    }
    if is_open { Uniqueness::Open } else { Uniqueness::Unique }
}

/// Undoes the step that led to `state`.
fn take_back(state: &mut State, step: Step) {
    if step.is_push() {
        state.boxes.remove(&state.player.step(step.direction()));
        state.boxes.insert(state.player);
    }
    state.player = state.player.step(step.direction().opposite());
}
