//! What a move does, with one box or many. Every search is tested against this.

use std::collections::BTreeSet;

use grid_core::{BitGrid, Direction, ForeignState, Pos};

use crate::route::Step;

/// A moment of play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    pub(crate) player: Pos,
    pub(crate) boxes: BTreeSet<Pos>,
}

/// Why a step is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Illegal {
    #[error("the player walks into a wall at {at}")]
    Wall { at: Pos },
    #[error("the box is pushed into a wall at {at}")]
    BoxIntoWall { at: Pos },
    #[error("the box is pushed into another box at {at}")]
    BoxIntoBox { at: Pos },
    #[error("the letter is a capital, but there is no box to push at {at}")]
    NothingToPush { at: Pos },
    #[error("the letter is lower case, but it pushes the box at {at}")]
    UnmarkedPush { at: Pos },
}

impl State {
    /// Where the player is.
    pub fn player(&self) -> Pos {
        self.player
    }

    /// Where the boxes are, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Pos> {
        self.boxes.iter().copied()
    }

    /// Whether a box is on the cell.
    pub fn has_box(&self, at: Pos) -> bool {
        self.boxes.contains(&at)
    }

    /// The step that goes this way: a push if a box is there, and otherwise a walk. It may be illegal.
    pub fn step_toward(&self, toward: Direction) -> Step {
        if self.has_box(self.player.step(toward)) { Step::Push(toward) } else { Step::Walk(toward) }
    }

    /// Whether the pieces can stand so on `floor`, in a puzzle with this many `boxes`.
    pub(crate) fn validate(&self, floor: &BitGrid, boxes: usize) -> Result<(), ForeignState> {
        let cause = match self.boxes().chain([self.player]).find(|&at| !floor.contains(at)) {
            Some(at) => format!("a piece is on a wall, at {at}"),
            None if self.has_box(self.player) => format!("the player is on a box, at {}", self.player),
            None if self.boxes.len() != boxes => format!("the number of boxes is {}, not {boxes}", self.boxes.len()),
            None => return Ok(()),
        };
        Err(ForeignState::new(cause))
    }

    /// Takes a step on `floor`, off which all is wall.
    pub(crate) fn step(&mut self, floor: &BitGrid, step: Step) -> Result<(), Illegal> {
        let at = self.player.step(step.direction());
        let beyond = at.step(step.direction());
        match (step.is_push(), self.has_box(at)) {
            _ if !floor.contains(at) => return Err(Illegal::Wall { at }),
            (false, false) => {}
            (false, true) => return Err(Illegal::UnmarkedPush { at }),
            (true, false) => return Err(Illegal::NothingToPush { at }),
            (true, true) if !floor.contains(beyond) => return Err(Illegal::BoxIntoWall { at: beyond }),
            (true, true) if self.has_box(beyond) => return Err(Illegal::BoxIntoBox { at: beyond }),
            (true, true) => {
                self.boxes.remove(&at);
                self.boxes.insert(beyond);
            }
        }
        self.player = at;
        Ok(())
    }
}
