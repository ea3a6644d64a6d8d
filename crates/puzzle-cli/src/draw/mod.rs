//! Pictures. A game draws into a [`Scene`] and its [`Frame`]s, and each other file here renders those.

mod colour;
mod look;
mod scene;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod text;

pub(crate) use look::Window;
pub(crate) use scene::{Fitting, Frame, Ground, Mark, Scene, Shape, Sprite, place};
