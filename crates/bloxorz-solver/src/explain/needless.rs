//! The switches and bridges that a stage can do without: it is solved again with each of them taken away.

use grid_core::analysis::Needless;
use grid_core::{Limits, Outcome, Position};

use crate::bridges::bridge_bit;
use crate::route::Route;
use crate::rules::State;
use crate::search::effort::Effort;
use crate::search::relaxed::{self, Among};
use crate::search::switches::{self, Tie};
use crate::stage::{Device, Stage};

pub(super) async fn needless(position: &Position<'_, Stage>, best: &Route, limits: &Limits) -> Option<Needless> {
    let (budget, mut needless) = (limits.start(), Needless::default());
    for (letter, device) in position.puzzle().legend() {
        let stage = position.puzzle().without(letter);
        let state = State { bridges: position.state().bridges & !bridge_bit(letter), ..*position.state() };
        // A bridge that holds the piece cannot go.
        let Ok(there) = Position::new(&stage, state) else { continue };
        let is_bridge = matches!(device, Device::Bridge { .. });
        // With a bridge gone no route is shorter, but a switch may have been in the way of one.
        let is_plainly_needless = there.is_won() || (is_bridge && there.after(best.steps()).is_ok());
        if is_plainly_needless || takes(&there, best.moves(), &budget.share(1)).await? {
            if is_bridge { &mut needless.bridges } else { &mut needless.switches }.push(letter);
        }
    }
    Some(needless)
}

/// Whether the best route from a position has just this many moves, unless a limit comes first.
async fn takes(position: &Position<'_, Stage>, moves: u64, limits: &Limits) -> Option<bool> {
    let (stage, start) = (position.puzzle(), *position.state());
    let outcome = match relaxed::fits(stage, limits) {
        true => relaxed::search(stage, start, Among::Within(moves as u32), &mut Effort::new(limits)).await,
        false => switches::search(stage, start, Tie::First, &mut Effort::new(limits)).await,
    };
    match outcome {
        Outcome::Optimal(route) => Some(route.moves() == moves),
        Outcome::Impossible => Some(false),
        _ => None,
    }
}
