//! What an agent needs: numbered actions, boards as arrays, the value of each action, and many episodes side by side.

mod actions;

pub(crate) use actions::Acted;
pub use actions::{Action, Actions};
