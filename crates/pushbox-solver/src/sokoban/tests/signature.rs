//! The search's signature. A refactor leaves it alone, and a change to the search updates it on purpose.

use std::time::Duration;

use crate::sokoban::{Goal, Reader, Solver};
use crate::{Limits, Outcome};

/// Enough for every search to have had many turns.
const WORK: u64 = 6_000_000;

#[test]
fn the_work_counted_matches_its_snapshot() {
    let mut table =
        String::from("level       goal         answer                           last word      states      work\n");
    for level in Reader::new(include_str!("signature.xsb").as_bytes()).map(Result::unwrap) {
        for goal in [Goal::Any, Goal::Pushes, Goal::PushesMoves, Goal::Moves] {
            let limits = Limits::default().with_time(Duration::MAX).with_work(WORK);
            let mut solver = Solver::new().with_goal(goal).with_limits(limits);
            let at_least = |bound: Option<u64>| bound.map_or(String::new(), |bound| format!(", at least {bound}"));
            let answer = match solver.solve(&level).map(|route| format!("{}/{}", route.pushes(), route.moves())) {
                Outcome::Optimal(route) => format!("{route} optimal"),
                Outcome::Unproved { route, lower_bound } => route + &at_least(lower_bound),
                Outcome::Impossible => "impossible".into(),
                Outcome::Unknown { lower_bound, .. } => format!("unknown{}", at_least(lower_bound)),
            };
            let (title, goal, stats) = (level.title().unwrap(), format!("{goal:?}"), solver.stats());
            table += &format!(
                "{title:11} {goal:12} {answer:32} {:13} {:7} {:9}\n",
                stats.algorithm, stats.states, stats.work
            );
        }
    }
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("signature", table);
    });
}

#[test]
fn a_stalled_search_is_described() {
    let mut levels = Reader::new(include_str!("signature.xsb").as_bytes()).map(Result::unwrap);
    let crowded = levels.find(|level| level.title() == Some("Crowded")).unwrap();
    let solver = Solver::new().with_limits(Limits::default().with_time(Duration::MAX).with_work(WORK));
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("stall", solver.describe_search(&crowded));
    });
}
