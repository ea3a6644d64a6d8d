//! The whole solver against brute force, under any config, on any number of threads, and cut off anywhere.

use std::time::Duration;

use grid_core::{Goal, Limit, Limits, Outcome};
use proptest::prelude::*;
use proptest::sample::select;

use super::model::{GOALS, Model, replayed};
use super::strategies::{Tiny, assert_covered, configs, for_all, levels, wandering};
use crate::sokoban::config::{Config, Shares};
use crate::sokoban::coverage::Coverage;
use crate::sokoban::{Helpers, Level, NotASolution, Route, Solver};

/// Every path that the solver counts. A search's name stands for its finding the best route so far.
const PATHS: &[&str] = &[
    "2 words",
    "3 words",
    "5 words",
    "8 words",
    "12 words",
    "42 words",
    "the most words",
    "lost at the start",
    "boxes frozen at the start",
    "one box left",
    "freeze deadlock",
    "matching deadlock",
    "matching bound",
    "nearest-target bound",
    "distances round frozen boxes",
    "distance tables forgotten",
    "PI-corral deadlock",
    "PI-corral pruning",
    "corral deadlock",
    "corral search given up",
    "corral verdict recalled",
    "corral verdicts forgotten",
    "box that cannot be pulled",
    "whole plan",
    "partial plan",
    "later batch of macro moves",
    "stale macro move put off",
    "group that cannot be cleared",
    "penalty over the budget",
    "penalty search paused",
    "other prices",
    "tight attempt with a plan",
    "two-pass",
    "waves",
    "pushes proved before moves",
    "a-star",
    "penalties",
    "bidirectional",
    "greedy",
    "novelty",
    "pairs forgotten",
    "middle",
    "fess",
    "dive",
    "search begun afresh",
    "vicinity",
    "gain in a vicinity",
    "drift",
    "gain by rearrangement",
    "shortener added for a spare thread",
    "turn on a helper thread",
    "proof by a bound that rises to a route",
    "proof by a route that falls to a bound",
    "proof that there is no route",
];

/// Those that a tiny level seldom comes to. Other tests cover them.
const RARE_PATHS: &[&str] = &["gain by a permutation", "zone beyond the goals", "finder added for a spare thread"];

fn helpers() -> impl Strategy<Value = usize> {
    select(vec![0, 0, 1, 3, 63])
}

pub(super) fn solver(goal: Goal, config: &Config, helpers: usize, coverage: &Coverage) -> Solver {
    let limits = Limits::default().with_time(Duration::MAX);
    let mut solver = Solver::new().with_goal(goal).with_limits(limits).with_helpers(Helpers::new(helpers));
    solver.config = Config { coverage: coverage.clone(), ..config.clone() };
    solver
}

#[test]
fn every_path_gives_the_answer_that_brute_force_does() {
    let coverage = Coverage::counting();
    for_all(400, (levels(5, 6, 4), configs(), helpers()), |(Tiny(level), config, helpers)| {
        let model = Model::of(&level);
        let fewest_pushes = model.best(Goal::PushesMoves);
        for goal in GOALS {
            let outcome = solver(goal, &config, helpers, &coverage).solve(&level);
            let best = fewest_pushes.and_then(|_| model.best(goal));
            assert_eq!(outcome.map(|route| replayed(&level, &route, goal)), Outcome::proved(best), "{goal:?}");
        }
        match solver(Goal::Any, &config, helpers, &coverage).solve(&level) {
            Outcome::Unproved { route, lower_bound: None } => _ = replayed(&level, &route, Goal::Pushes),
            outcome => assert_eq!((outcome, fewest_pushes), (Outcome::Impossible, None)),
        }
    });
    assert_covered(&coverage, PATHS);
    let unlisted = coverage.counts().into_keys().find(|path| !PATHS.contains(path) && !RARE_PATHS.contains(path));
    assert_eq!(unlisted, None, "a path is counted that is not listed");
}

#[test]
fn a_limit_at_any_point_leaves_only_true_claims() {
    let coverage = Coverage::counting();
    let cuts = (prop_oneof![0..500_u64, 0..20_000_u64], prop_oneof![Just(usize::MAX), 0..20_000_usize]);
    let inputs = (levels(5, 6, 4), configs(), helpers(), select(&GOALS[..]), cuts);
    for_all(1000, inputs, |(Tiny(level), config, helpers, goal, (max_work, memory))| {
        let limits = Limits::default().with_time(Duration::MAX).with_work(max_work).with_memory(memory);
        let mut solver = solver(goal, &config, helpers, &coverage).with_limits(limits);
        let best = Model::of(&level).best(goal);
        match solver.solve(&level).map(|route| replayed(&level, &route, goal)) {
            Outcome::Unproved { lower_bound, .. } => {
                coverage.hit("cut off with a route");
                assert!(lower_bound.unwrap() <= best.unwrap().0);
            }
            Outcome::Unknown { lower_bound, .. } => {
                coverage.hit("cut off with no route");
                assert!(best.is_none_or(|(first, _)| lower_bound.unwrap() <= first));
            }
            proof => assert_eq!(proof, Outcome::proved(best)),
        }
    });
    assert_covered(
        &coverage,
        &["cut off with a route", "cut off with no route", "search dropped for its size", "new generation of finders"],
    );
}

#[test]
fn spare_threads_get_finders_of_their_own() {
    let (usual, coverage) = (Config::default(), Coverage::counting());
    let (middle_backward, middle_forward, fess, dive, novelty) = Default::default();
    let shares = Shares { middle_backward, middle_forward, fess, dive, novelty, ..usual.shares };
    let level: Level = "13#|#11-#|#-+8*-#|#9-*-#|9#-*-#|#9-*-#|#7-$2*-#|#11-#|13#".parse().unwrap();
    let route = solver(Goal::Any, &Config { shares, ..usual }, 4, &coverage).solve(&level).into_route();
    replayed(&level, &route.unwrap(), Goal::Pushes);
    assert_covered(&coverage, &["finder added for a spare thread"]);
}

#[test]
fn finders_that_fill_the_memory_go_on_until_another_limit_if_there_is_one() {
    let level: Level = "34#|#32-#|#-+29*-#|#30-*-#|30#-*-#|#30-*-#|#-$29*-#|#32-#|34#".parse().unwrap();
    let endless = Limits::default().with_time(Duration::MAX).with_memory(4 << 20);
    for (limits, expected) in [(endless.clone().with_work(10_000_000), Limit::Work), (endless, Limit::Memory)] {
        let coverage = Coverage::counting();
        let outcome = solver(Goal::Any, &Config::default(), 0, &coverage).with_limits(limits).solve(&level);
        assert!(matches!(outcome, Outcome::Unknown { limit, .. } if limit == expected), "{outcome:?}");
        assert_eq!(coverage.counts().contains_key("new generation of finders"), expected == Limit::Work);
    }
}

#[test]
fn an_improved_route_is_no_worse_whatever_the_limits_and_the_best_given_time() {
    let coverage = Coverage::counting();
    let cuts = (prop_oneof![Just(u64::MAX), 0..500_u64, 0..20_000_u64], select(vec![usize::MAX, usize::MAX, 0, 9000]));
    let goals = select([&GOALS[..], &[Goal::Any]].concat());
    let inputs = (levels(5, 6, 4), configs(), helpers(), goals, cuts, wandering());
    for_all(600, inputs, |(Tiny(level), config, helpers, goal, (max_work, memory), wandering)| {
        let model = Model::of(&level);
        let Some(known) = model.route_after(&wandering) else { return };
        let limits = Limits::default().with_time(Duration::MAX).with_work(max_work).with_memory(memory);
        let mut solver = solver(goal, &config, helpers, &coverage).with_limits(limits);
        let measure = if goal == Goal::Any { Goal::PushesMoves } else { goal };
        let (before, best) = (replayed(&level, &known, measure), model.best(measure).unwrap());
        match solver.improve(&level, &known).unwrap().map(|route| replayed(&level, &route, measure)) {
            Outcome::Unproved { route, lower_bound } => {
                coverage.hit(if route < before { "cut off with a gain" } else { "cut off with no gain" });
                assert!(route <= before && lower_bound.is_none_or(|bound| bound <= best.0));
                assert!(goal == Goal::Any || max_work < u64::MAX || memory < usize::MAX);
            }
            proof => assert_eq!(proof, Outcome::Optimal(best)),
        }
        if let Some(last_push) = known.steps().iter().rposition(|step| step.is_push()) {
            let unfinished: Route = known.steps()[..last_push].iter().copied().collect();
            assert_eq!(solver.improve(&level, &unfinished), Err(NotASolution::Incomplete));
        }
    });
    assert_covered(&coverage, &["cut off with a gain", "cut off with no gain"]);
}
