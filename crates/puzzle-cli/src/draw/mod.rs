//! Pictures. A game draws into a [`Scene`] and its [`Frame`]s, and each other file here renders those.

mod frame;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod text;

pub(crate) use frame::{Frame, Ground, Scene, Shape, Sprite};
