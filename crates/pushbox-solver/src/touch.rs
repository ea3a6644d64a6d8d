//! What a route never touches, with one box or many.

use grid_core::BitGrid;
use grid_core::analysis::Unused;

use crate::route::Step;
use crate::rules::State;

/// The cells of `floor` that neither the player nor a box is ever on.
pub(crate) fn unused(floor: BitGrid, mut state: State, steps: &[Step]) -> Unused {
    let mut unused = Unused::default();
    unused.cells = floor.clone();
    state.boxes().chain([state.player]).for_each(|at| unused.cells.set(at, false));
    for &step in steps {
        if state.step(&floor, step).is_err() {
            break;
        }
        unused.cells.set(state.player, false);
        if step.is_push() {
            unused.cells.set(state.player.step(step.direction()), false);
        }
    }
    unused
}
