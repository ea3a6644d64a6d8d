//! How hard a stage is, by plain measures of its best route. There is no record of players to fit them to.

use grid_core::{Position, Puzzle, Rating, Rules};

use crate::{Route, Stage, Step};

/// The weight of the logarithm of the presses, beside that of the detour.
const PRESSES_WEIGHT: f64 = 0.15;
/// The scores at which the medium and the expert stages begin: detours of about 22 and 90 moves, with a few presses.
const MARKS: [f64; 2] = [3.3, 4.8];

/// Rates a position, given its best route.
pub fn rate(position: &Position<Stage>, route: &Route) -> Rating {
    let (stage, mut state, mut presses) = (position.puzzle(), *position.state(), 0);
    // On open floor, two moves cover three cells.
    let detour = route.moves().saturating_sub(u64::from(state.piece.cells()[0].distance(stage.hole)) * 2 / 3);
    for step in route {
        let before = state;
        if let (Ok(()), Step::Roll(toward)) = (stage.step(&mut state, step), step) {
            presses += u64::from(state.bridges != before.bridges || state.piece != before.piece.rolled(toward).0);
        }
    }
    let score = (detour as f64).ln_1p() + PRESSES_WEIGHT * (presses as f64).ln_1p();
    let mut rating = Rating::new(score, MARKS, Stage::metrics(route));
    (rating.detour, rating.presses) = (Some(detour), Some(presses));
    rating
}
