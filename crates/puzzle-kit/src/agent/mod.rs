//! What an agent needs: numbered actions, boards as arrays, the value of each action, and many episodes side by side.

mod actions;
mod codes;
mod episodes;
mod observer;
mod values;

pub(crate) use actions::Acted;
pub use actions::{Action, Actions};
pub use episodes::{Counters, Episodes, Start, Transition};
pub use observer::Observer;
pub use values::Values;
