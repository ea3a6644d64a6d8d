//! Seeded floor plans, the same on every machine.

mod dice;
mod layout;
mod recipe;

pub use dice::Dice;
pub use layout::Layout;
pub use recipe::{GenerateError, Recipe};
