//! How hard people find a level.
//!
//! The score is the share of players who can be expected to give up. It is a least-squares fit to levels that were played
//! online, which `cargo xtask fit` repeats.

mod push_graph;

use grid_core::{Limits, Pos, Puzzle, Rating};

use super::level::{Level, Route};
pub(super) use push_graph::PushGraph;

/// The constant, and the weights of the logarithm of the runs, the dead share, and the logarithm of the moves.
const WEIGHTS: [f64; 4] = [-0.104, 0.042, 0.164, 0.064];
/// The scores at which the medium and the expert levels begin.
const MARKS: [f64; 2] = [0.31, 0.485];
/// Among those levels, the fewest runs are about this share of the best route's.
const RUNS_OF_ROUTE: f64 = 0.85;
/// The dead share grows with the logarithm of that route's runs: a constant, a weight, and the most that is guessed.
const DEAD_OF_ROUTE: [f64; 3] = [0.145, 0.177, 0.95];

/// Rates a level, given its best route for pushes and then moves, or the best that is known.
///
/// It searches every position of a small level. If there are over 400,000, if the floor has over 128 cells, or if a limit
/// comes first, the rating is estimated from the route.
///
/// ```
/// use pushbox_solver::sokoban::{Level, rate};
/// use pushbox_solver::{Limits, Tier};
///
/// let level: Level = "#######|#.$@$.#|#######".parse()?;
/// let rating = rate(&level, level.solve().route().ok_or("no route")?, &Limits::default());
/// assert_eq!((Tier::of(rating.difficulty), rating.runs), (Tier::Easy, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(level: &Level, route: &Route, limits: &Limits) -> Rating {
    let graph = PushGraph::of(level, &mut limits.start()).ok().flatten();
    let exact =
        graph.and_then(|graph| Some((f64::from(graph.runs()?), (1000.0 * graph.dead_share()).round() / 1000.0)));
    let (runs, dead) = exact.unwrap_or_else(|| {
        let (runs, [constant, weight, most]) = (runs_of(level, route) as f64, DEAD_OF_ROUTE);
        (runs * RUNS_OF_ROUTE, most.min(constant + weight * runs.max(1.0).ln()))
    });
    let measures = [1.0, runs.max(1.0).ln(), dead, (route.moves().max(1) as f64).ln()];
    let mut rating = Rating::new(
        measures.iter().zip(WEIGHTS).map(|(measure, weight)| measure * weight).sum(),
        MARKS,
        Level::metrics(route),
    );
    (rating.runs, rating.dead, rating.estimated) = (Some(runs.round() as u64), exact.and(Some(dead)), exact.is_none());
    rating
}

fn runs_of(level: &Level, route: &Route) -> usize {
    let (mut player, mut last_box, mut runs) = (level.start.player, None::<Pos>, 0);
    for step in route {
        player = player.step(step.direction());
        if step.is_push() {
            runs += usize::from(last_box.replace(player.step(step.direction())) != Some(player));
        }
    }
    runs
}
