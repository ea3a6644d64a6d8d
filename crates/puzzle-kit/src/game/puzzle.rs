//! A puzzle of any game.

use std::fmt;

use bloxorz_solver::Stage;
use pushbox_solver::Maze;
use pushbox_solver::sokoban::Level;

use super::{Adapter, Game};
use crate::draw::Scene;
use crate::sizes::Size;

/// A valid puzzle. It prints in its game's own format.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// A Bloxorz board or stage.
    Stage(Stage),
    /// A Pushing Boxes maze.
    Maze(Maze),
    /// A Sokoban level.
    Level(Level),
}

/// Runs `$body` with `$inner` bound to the library's own puzzle, whichever game's that is.
macro_rules! with_puzzle {
    ($puzzle:expr, $inner:ident => $body:expr) => {
        match $puzzle {
            $crate::game::Puzzle::Stage($inner) => $body,
            $crate::game::Puzzle::Maze($inner) => $body,
            $crate::game::Puzzle::Level($inner) => $body,
        }
    };
}
pub(crate) use with_puzzle;

impl Puzzle {
    /// Its game.
    #[inline]
    pub fn game(&self) -> Game {
        match self {
            Self::Stage(_) => Game::Bloxorz,
            Self::Maze(_) => Game::Pushbox,
            Self::Level(_) => Game::Sokoban,
        }
    }

    /// Rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        with_puzzle!(self, puzzle => (puzzle.rows(), puzzle.cols()))
    }

    /// The rows times the columns.
    #[inline]
    pub fn cells(&self) -> usize {
        self.size().0 * self.size().1
    }

    /// The title that it carries. A maze has none.
    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Stage(stage) => stage.title(),
            Self::Maze(_) => None,
            Self::Level(level) => level.title(),
        }
    }

    /// Whether its search can grow exponentially, so that limits apply to it.
    #[inline]
    pub fn may_be_slow(&self) -> bool {
        match self {
            Self::Stage(stage) => !stage.is_plain(),
            Self::Maze(_) => false,
            Self::Level(_) => true,
        }
    }

    /// The puzzle as a judge's case: its header, and then its rows.
    pub fn with_header(&self) -> String {
        format!("{} {}\n{self}", self.size().0, self.size().1)
    }

    /// All of its picture that never changes.
    #[doc(hidden)]
    pub fn scene(&self) -> Scene {
        with_puzzle!(self, puzzle => puzzle.scene())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_puzzle!(self, puzzle => puzzle.fmt(f))
    }
}
