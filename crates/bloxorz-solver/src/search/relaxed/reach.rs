//! Where the block could get to if it could walk, every switch fired at a touch, and no bridge ever closed.
//!
//! It can do no more than that by the rules, so a hole that is out of this reach is cut off.

use grid_core::{BitGrid, Direction, Pos};

use crate::rules::State;
use crate::stage::{Action, Device, Stage, Tile};

pub(crate) fn reach(stage: &Stage, state: &State) -> BitGrid {
    let mut reached = BitGrid::new(stage.rows(), stage.cols());
    let mut open: Vec<char> = ('A'..='Z').filter(|&bridge| state.is_on(bridge)).collect();
    // The cells to go to, and those that wait for their bridge.
    let (mut pending, mut waiting): (Vec<Pos>, Vec<Pos>) = (state.piece.cells().into(), Vec::new());
    while let Some(at) = pending.pop() {
        match stage.tile(at) {
            _ if reached.contains(at) => continue,
            Tile::Void => continue,
            Tile::Letter(bridge @ 'A'..='Z') if !open.contains(&bridge) => {
                waiting.push(at);
                continue;
            }
            Tile::Letter(letter) => match stage.device(letter) {
                Some(Device::Soft(actions) | Device::Hard(actions)) => {
                    for &(action, bridge) in actions {
                        if action != Action::Close && !open.contains(&bridge) {
                            open.push(bridge);
                            pending.append(&mut waiting);
                        }
                    }
                }
                Some(&Device::Split(first, second)) => pending.extend([first, second]),
                _ => {}
            },
            _ => {}
        }
        reached.set(at, true);
        pending.extend(Direction::ALL.map(|toward| at.step(toward)).into_iter().filter(|&at| !reached.contains(at)));
    }
    reached
}
