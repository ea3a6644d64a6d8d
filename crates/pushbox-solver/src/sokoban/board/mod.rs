//! A level as the searches see it: numbered cells, bitboards of them, and the moves of boxes and player.
//!
//! Nothing here knows of deadlocks, costs or searches.

mod articulation;
mod bitboard;
mod box_paths;
mod cell;
mod floor;
mod geometry;
mod moves;
mod obstacles;
mod parity;
mod ring;
mod walks;

pub(crate) use articulation::ArticulationPoints;
pub(crate) use bitboard::{Bitboard, MAX_NARROW_WORDS};
pub(crate) use box_paths::{BoxPaths, Place};
pub(crate) use cell::{Cell, CellMap, Numbering};
#[cfg(test)]
pub(crate) use floor::Floor;
pub(crate) use geometry::{Board, Position};
pub(crate) use moves::{BothWays, BoxMove, MoveSet, SearchDirection};
pub(crate) use obstacles::Obstacles;
pub(crate) use parity::Parity;
