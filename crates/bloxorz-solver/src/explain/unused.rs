//! What a route never touches.

use std::collections::BTreeSet;

use grid_core::analysis::Unused;
use grid_core::{Pos, Position};

use crate::route::{Route, Step};
use crate::stage::{Device, Stage, Tile};

pub(super) fn unused(position: &Position<Stage>, route: &Route) -> Unused {
    let (stage, mut position) = (position.puzzle(), position.clone());
    let (mut unused, mut touched) = (Unused::default(), BTreeSet::new());
    unused.cells = stage.floor.clone();
    let mut touch = |at: Pos| {
        unused.cells.set(at, false);
        if let Tile::Letter(letter) = stage.tile(at) {
            touched.insert(letter);
        }
    };
    position.state().piece.cells().into_iter().for_each(&mut touch);
    for step in route {
        let before = position.state().piece;
        if position.play(step).is_err() {
            break;
        }
        // A splitter takes the block from where it landed.
        if let Step::Roll(toward) = step {
            before.rolled(toward).1.into_iter().chain(position.state().piece.cells()).for_each(&mut touch);
        }
    }
    for (letter, device) in stage.legend().filter(|(letter, _)| !touched.contains(letter)) {
        let letters = if matches!(device, Device::Bridge { .. }) { &mut unused.bridges } else { &mut unused.switches };
        letters.push(letter);
    }
    unused
}
