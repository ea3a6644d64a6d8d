//! Many questions about one level, against brute force, whatever the earlier ones have left behind.

use std::time::Duration;

use grid_core::analysis::{Analyst, Uniqueness};
use grid_core::{Goal, Limits, Outcome, Pos};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::answers::solver;
use super::model::{GOALS, Model, State, cells, figures};
use super::strategies::{Tiny, assert_covered, configs, for_all, levels};
use crate::sokoban::Route;
use crate::sokoban::config::Config;
use crate::sokoban::coverage::Coverage;

#[test]
fn what_is_kept_of_earlier_questions_changes_no_answer() {
    let coverage = Coverage::counting();
    let keeping = (select(vec![0, 20, u64::MAX]), select(vec![2000, usize::MAX]), select(vec![20_000, usize::MAX]));
    let questions = prop::collection::vec((any::<Index>(), any::<Index>(), 0..4), 12);
    let inputs = (levels(5, 6, 4), configs(), select(&GOALS[..]), keeping, questions);
    for_all(300, inputs, |(Tiny(level), config, goal, (tablebase_price, answer_cache_bytes, memory), questions)| {
        let limits = Limits::default().with_time(Duration::MAX);
        let mut solver = solver(goal, &Config { tablebase_price, answer_cache_bytes, ..config }, 0, &coverage);
        let model = Model::of(&level);
        let (costs, all) = (model.costs_to_win(goal), model.all_states());
        let solvable: Vec<State> = all.iter().copied().filter(|state| costs.contains_key(state)).collect();
        // The first question's limits are those that the kept tables count against.
        _ = solver.any_route(&grid_core::Position::start(&level), &limits.clone().with_memory(memory));

        for (state, along, kind) in questions {
            let State { boxes, player } = *state.get(if kind == 0 { &all } else { &solvable });
            let position = level.position(player, &cells(boxes).collect::<Vec<Pos>>()).unwrap();
            let best = costs.get(&State { boxes, player }).copied();
            let measured = |route: &Route| figures(goal, route.pushes(), route.moves());
            let outcome = solver.best_route(&position, &limits);
            assert_eq!(outcome.clone().map(|route| measured(&route)), Outcome::proved(best));
            assert_eq!(solver.any_route(&position, &limits).route().is_some(), best.is_some());

            let Some(route) = outcome.into_route() else { continue };
            let (played, left) = route.steps().split_at(along.index(route.steps().len() + 1));
            let later = position.after(played).unwrap();
            let rest = solver.best_route(&later, &limits).expect("it is on a route");
            assert!(later.after(rest.steps()).unwrap().is_won() && later.after(left).unwrap().is_won());
            assert_eq!(measured(&rest), measured(&left.iter().copied().collect()));

            let uniqueness = solver.uniqueness(&position, &route, &limits);
            let usual = crate::sokoban::Solver::new().with_goal(goal).uniqueness(&position, &route, &limits);
            assert!(
                uniqueness != Uniqueness::Open && (uniqueness == Uniqueness::Unique) == (usual == Uniqueness::Unique)
            );
        }
    });
    assert_covered(&coverage, &["tablebase", "tablebase too large", "recalled", "answers forgotten"]);
}

#[test]
fn a_level_that_is_solved_from_its_start_owes_nothing_to_earlier_questions() {
    let level: crate::sokoban::Level = "7#|#@4-#|#-$-$-#|#-.-.-#|7#".parse().unwrap();
    let mut solver = solver(Goal::PushesMoves, &Config::default(), 0, &Coverage::default());
    let sources = [true, true, false, true].map(|is_question| {
        _ = if is_question { solver.solve_from(&grid_core::Position::start(&level)) } else { solver.solve(&level) };
        solver.stats().algorithm == "two-pass"
    });
    assert_eq!(sources, [true, false, true, true]);
}
