//! Pictures. A game draws into a [`Scene`] and its [`Frame`]s, and each other file here renders those.

pub(crate) mod colour;
mod look;
mod scene;
pub mod svg;
pub mod text;

pub use colour::Colour;
pub use look::{Look, Window};
pub(crate) use scene::place;
pub use scene::{Fitting, Frame, Ground, Mark, Scene, Shape, Sprite};
