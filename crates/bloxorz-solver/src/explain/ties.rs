//! Whether a best route is the only one.
//!
//! A stage with a legend is searched for another that is as short. On a plain board, a route is the only one exactly
//! when it is both the first of the best routes and the last. That test also serves a stage whose tables would not fit.

use grid_core::analysis::{Mirror, Uniqueness};
use grid_core::{Limits, Outcome, Position};

use crate::block::Block;
use crate::route::{Route, Step};
use crate::rules::Piece;
use crate::search::Solver;
use crate::search::effort::Effort;
use crate::search::relaxed::{self, Among};
use crate::search::switches::{self, Tie};
use crate::stage::Stage;

pub(super) async fn uniqueness(position: &Position<'_, Stage>, best: &Route, limits: &Limits) -> Uniqueness<Route> {
    if position.is_won() {
        return Uniqueness::Unique;
    }
    let stage = position.puzzle();
    if !stage.is_plain() && relaxed::fits(stage, limits) {
        return match relaxed::search(stage, *position.state(), Among::Ties(best), &mut Effort::new(limits)).await {
            Outcome::Optimal(other) => Uniqueness::Tied(other),
            Outcome::Impossible => Uniqueness::Unique,
            _ => Uniqueness::Open,
        };
    }
    let (budget, best) = (limits.start(), without_idle_swaps(best));
    for tie in [Tie::Last, Tie::First] {
        match extreme(position, tie, &budget.share(1)).await {
            Outcome::Optimal(route) if route == best => {}
            Outcome::Optimal(route) => return Uniqueness::Tied(route),
            _ => return Uniqueness::Open,
        }
    }
    Uniqueness::Unique
}

/// The first or the last of the best routes.
async fn extreme(position: &Position<'_, Stage>, tie: Tie, limits: &Limits) -> Outcome<Route> {
    let (stage, state) = (position.puzzle(), *position.state());
    match (state.piece, tie) {
        (Piece::Whole(block), Tie::First) if stage.is_plain() => Solver::new().roll(stage, block),
        (Piece::Whole(block), Tie::Last) if stage.is_plain() => {
            let mirror = Mirror::new(stage.rows(), stage.cols());
            let [one, other] = block.cells().map(|at| mirror.pos(at));
            let block = Block::covering(one, other).expect("a reflection keeps cells side by side");
            let (floor, fragile) = (mirror.grid(&stage.floor), mirror.grid(&stage.fragile));
            let reflect = |step: Step| match step {
                Step::Roll(toward) => Step::Roll(Mirror::direction(toward)),
                Step::Swap => step,
            };
            let outcome = Solver::new().roll(&Stage::plain(floor, fragile, block, mirror.pos(stage.hole)), block);
            outcome.map(|route| route.into_iter().map(reflect).collect())
        }
        _ => switches::search(stage, state, tie, &mut Effort::new(limits)).await,
    }
}

/// The route less each pair of swaps in a row, as the searches write it.
fn without_idle_swaps(route: &Route) -> Route {
    let mut steps = Vec::new();
    for step in route {
        if steps.pop_if(|last| [*last, step] == [Step::Swap; 2]).is_none() {
            steps.push(step);
        }
    }
    steps.into_iter().collect()
}
