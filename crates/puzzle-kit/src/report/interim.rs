//! A running search in a few words.

use grid_core::Interim;

/// A search's best route and what is proved, as in `best so far 143 pushes, 612 moves; the pushes are proved`. It is
/// `None` while there is neither a route nor a bound.
pub fn describe_interim(interim: &Interim) -> Option<String> {
    let best = interim.metrics.map(|metrics| format!("best so far {metrics}"));
    best.into_iter().chain(describe_bound(interim)).reduce(|best, bound| format!("{best}; {bound}"))
}

/// Just what is proved, as in `at least 140 pushes`.
pub fn describe_bound(interim: &Interim) -> Option<String> {
    match (interim.proved(), interim.lower_bound.zip(interim.goal.metrics().first())) {
        (Some(metric), _) => Some(format!("the {metric} are proved")),
        (None, bound) => bound.map(|(bound, metric)| format!("at least {bound} {metric}")),
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Goal, Metrics};

    use super::*;

    #[test]
    fn a_bound_that_meets_the_best_route_is_called_a_proof() {
        let describe = |bound, pushes: Option<u64>| {
            let mut interim = Interim::new(Goal::PushesMoves, 0, bound);
            interim.metrics = pushes.map(|pushes| Metrics::new(30, Some(pushes)));
            describe_interim(&interim)
        };
        assert_eq!(describe(None, None), None);
        assert_eq!(describe(Some(7), None).unwrap(), "at least 7 pushes");
        assert_eq!(describe(Some(7), Some(9)).unwrap(), "best so far 9 pushes, 30 moves; at least 7 pushes");
        assert_eq!(describe(Some(9), Some(9)).unwrap(), "best so far 9 pushes, 30 moves; the pushes are proved");
    }
}
