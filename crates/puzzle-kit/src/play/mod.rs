//! A game in play, with no screen and no threads: commands go in, and questions for the solver come out.

mod attempt;
mod progress;
mod session;

pub use attempt::{Attempt, Played, Player};
pub use progress::{Progress, ProgressError};
pub use session::{Command, Question, Session, Setback, Wish};
