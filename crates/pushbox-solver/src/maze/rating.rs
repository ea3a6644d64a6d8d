//! How hard a maze is, by plain measures of its best route. There is no record of players to fit them to.

use grid_core::{Direction, Puzzle, Rating};

use super::model::Maze;
use crate::route::Route;

/// The weights of the logarithms of the turns, the detour and the walking.
const WEIGHTS: [f64; 3] = [1.0, 0.5, 0.3];
/// The scores at which the medium and the expert mazes begin: about 3 turns and 20 steps of walking, and 12 and 150.
const MARKS: [f64; 2] = [2.85, 5.6];

/// Rates a maze, given its best route.
pub fn rate(maze: &Maze, route: &Route) -> Rating {
    let pushes: Vec<Direction> = route.into_iter().filter(|step| step.is_push()).map(|step| step.direction()).collect();
    let turns = pushes.windows(2).filter(|pair| pair[0] != pair[1]).count() as u64;
    let detour = route.pushes().saturating_sub(maze.box_at().distance(maze.target()).into());
    let measures = [turns, detour, route.moves() - route.pushes()].map(|count| (count as f64).ln_1p());
    let score = measures.iter().zip(WEIGHTS).map(|(measure, weight)| measure * weight).sum();
    let mut rating = Rating::new(score, MARKS, Maze::metrics(route));
    (rating.turns, rating.detour) = (Some(turns), Some(detour));
    rating
}
