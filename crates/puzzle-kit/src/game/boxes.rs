//! What the adapters of the two games with boxes share.

use grid_core::Pos;
use pushbox_solver::{Illegal, State};

use super::adapter;

pub(super) fn unwrap(state: &adapter::State) -> Option<&State> {
    if let adapter::State::Boxes(state) = state { Some(state) } else { None }
}

pub(super) fn obstacle(illegal: &Illegal) -> Option<Pos> {
    match *illegal {
        Illegal::Wall { at } | Illegal::BoxIntoWall { at } | Illegal::BoxIntoBox { at } => Some(at),
        Illegal::NothingToPush { at } | Illegal::UnmarkedPush { at } => Some(at),
        _ => None,
    }
}
