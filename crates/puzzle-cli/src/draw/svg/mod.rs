//! Frames as one self-contained SVG. It animates with SMIL, which plays even inside an `<img>`.
//!
//! The view is from above and a little in front, so that a block's height shows as its front face.

mod animation;
mod board;
mod heatmap;
mod panels;

pub(crate) use animation::animation;
pub(crate) use heatmap::heatmap;
pub(crate) use panels::panels;
