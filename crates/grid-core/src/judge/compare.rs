//! Holding a claim that the rules allow against what is known to be best.

use std::fmt::Display;

use super::ruling::{Ruling, Verdict};
use crate::goal::{Goal, Metric, Metrics};
use crate::outcome::Outcome;
use crate::solve::Solution;

/// The metric's name, to follow this number: `push` or `pushes`.
pub(super) fn noun(count: u64, metric: Metric) -> &'static str {
    match (metric, count) {
        (Metric::Moves, 1) => "move",
        (Metric::Moves, _) => "moves",
        (Metric::Pushes, 1) => "push",
        (Metric::Pushes, _) => "pushes",
    }
}

fn describe(best: &Solution<impl Display>) -> String {
    best.route.as_ref().map_or_else(|| best.metrics.to_string(), |route| format!("{}: {route}", best.metrics))
}

/// The ruling on a claim that there is no route.
pub(super) fn impossible<S>(truth: &Outcome<Solution<impl Display>>) -> Ruling<S> {
    match (truth, truth.route()) {
        (Outcome::Impossible, _) => Ruling::new(Verdict::Accepted, "Impossible"),
        (_, Some(best)) => Ruling::new(Verdict::Wrong, format!("`Impossible`, but it is solved in {}", describe(best))),
        _ => Ruling::new(Verdict::Undecided, "a limit came before a route or a proof that there is none"),
    }
}

/// The ruling on a number of moves with no route.
pub(super) fn count<S>(claimed: Metrics, truth: &Outcome<Solution<impl Display>>) -> Ruling<S> {
    let moves = claimed.moves;
    let false_count = |why: String| Ruling::new(Verdict::Wrong, format!("a false count of {moves}: {why}"));
    match *truth {
        Outcome::Impossible => Ruling::new(Verdict::Wrong, format!("{claimed}, but it is impossible")),
        Outcome::Optimal(ref best) if best.metrics.moves == moves => accepted(claimed),
        Outcome::Optimal(ref best) => false_count(format!("the best is {}", describe(best))),
        Outcome::Unproved { ref route, .. } if route.metrics.moves < moves => suboptimal(claimed, route, Metric::Moves),
        Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. } => match lower_bound {
            Some(bound) if moves < bound => false_count(format!("it takes at least {bound}")),
            _ => undecided(claimed),
        },
    }
}

/// The ruling on a route that wins.
pub(super) fn route<S>(goal: Goal, claimed: Metrics, truth: &Outcome<Solution<impl Display>>) -> Ruling<S> {
    let mut is_better = false;
    if let Some(best) = truth.route()
        && let Some(&metric) = goal.metrics().iter().find(|&&metric| claimed.get(metric) != best.metrics.get(metric))
    {
        is_better = claimed.get(metric) < best.metrics.get(metric);
        if !is_better {
            return suboptimal(claimed, best, metric);
        }
    }
    match *truth {
        Outcome::Impossible => Ruling::against_jury("it says `Impossible`, but this route wins"),
        Outcome::Optimal(_) if is_better => Ruling::against_jury(&format!("this route is better, with {claimed}")),
        Outcome::Optimal(_) => accepted(claimed),
        // A bound is on the first figure alone, so it proves a route only if the goal has no second.
        Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. } => match goal.metrics() {
            &[only] if lower_bound == Some(claimed.get(only)) => accepted(claimed),
            _ => undecided(claimed),
        },
    }
}

pub(super) fn accepted<S>(claimed: Metrics) -> Ruling<S> {
    Ruling::new(Verdict::Accepted, claimed.to_string())
}

fn suboptimal<S>(claimed: Metrics, best: &Solution<impl Display>, metric: Metric) -> Ruling<S> {
    let more = claimed.get(metric) - best.metrics.get(metric);
    let message = format!("{more} more {} than the best, which is {}", noun(more, metric), describe(best));
    Ruling::new(Verdict::Suboptimal, message)
}

fn undecided<S>(claimed: Metrics) -> Ruling<S> {
    Ruling::new(Verdict::Undecided, format!("{claimed}: a limit came before the best was proved"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limit;

    #[test]
    fn a_bound_proves_a_route_only_if_it_meets_the_goals_one_figure() {
        let verdict = |goal, bound| {
            let truth = Outcome::<Solution<String>>::Unknown { limit: Limit::Time, lower_bound: Some(bound) };
            route::<()>(goal, Metrics::new(9, Some(4)), &truth).verdict
        };
        assert_eq!(verdict(Goal::Pushes, 4), Verdict::Accepted);
        assert_eq!(verdict(Goal::Pushes, 3), Verdict::Undecided);
        assert_eq!(verdict(Goal::PushesMoves, 4), Verdict::Undecided);
        assert_eq!(verdict(Goal::Moves, 4), Verdict::Undecided);
    }

    #[test]
    fn a_bound_refutes_a_count_but_never_proves_one() {
        let truth = Outcome::<Solution<String>>::Unknown { limit: Limit::Time, lower_bound: Some(5) };
        let verdicts = [4, 5].map(|moves| count::<()>(Metrics::new(moves, None), &truth).verdict);
        assert_eq!(verdicts, [Verdict::Wrong, Verdict::Undecided]);
    }
}
