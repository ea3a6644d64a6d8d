//! What grid puzzles share: coordinates, grids, readers with positioned errors, replay, the
//! outcome and limits of a search, the [`judge`] of an answer, and the [`analysis`] of a position. It holds
//! no rule of any game.
//!
//! A game implements [`Rules`], and gets [`Rules::replay`] for it:
//!
//! ```
//! use grid_core::{Direction, Grid, Pos, Rules};
//!
//! /// Walk from the top left corner to the bottom right one.
//! struct Walk(Grid<bool>);
//!
//! impl Rules for Walk {
//!     type State = Pos;
//!     type Step = Direction;
//!     type Illegal = &'static str;
//!
//!     fn start(&self) -> Pos {
//!         Pos::new(0, 0)
//!     }
//!     fn step(&self, at: &mut Pos, toward: Direction) -> Result<(), &'static str> {
//!         let next = at.step(toward);
//!         self.0.get(next).filter(|&&floor| floor).ok_or("no floor there")?;
//!         *at = next;
//!         Ok(())
//!     }
//!     fn is_won(&self, at: &Pos) -> bool {
//!         *at == Pos::new(1, 1)
//!     }
//! }
//!
//! let walk = Walk(Grid::filled(2, 2, true));
//! assert!(walk.is_won(&walk.replay([Direction::Right, Direction::Down]).unwrap()));
//! assert_eq!(walk.replay([Direction::Up]).unwrap_err().to_string(), "step 1: no floor there");
//! ```
//!
//! The `generate` feature adds the `random` module: seeded floor plans. The `serde` feature covers
//! positions, directions and outcomes. With `encoding`, a line that is not UTF-8 is Windows-1252 and not Latin-1.

pub mod analysis;
mod bit_grid;
mod goal;
mod grid;
pub mod judge;
mod limits;
mod outcome;
mod pos;
mod puzzle;
#[cfg(feature = "generate")]
pub mod random;
mod recall;
mod rules;
mod solve;
pub mod text;

pub use bit_grid::BitGrid;
pub use goal::{Goal, Metric, Metrics};
pub use grid::Grid;
#[doc(hidden)]
pub use limits::Holding;
pub use limits::{Budget, Limit, Limits, Progress};
pub use outcome::{Outcome, Stats};
pub use pos::{Direction, Pos};
#[doc(hidden)]
pub use puzzle::not_a_route;
pub use puzzle::{ForeignState, Position, Puzzle};
#[doc(hidden)]
pub use recall::Recall;
pub use rules::{ReplayError, Rules};
pub use solve::{Solution, Solve};
