//! Frames as one self-contained SVG. It animates with SMIL, which plays even inside an `<img>`.
//!
//! The view is from above and a little in front, so that a block's height shows as its front face.

mod animation;
mod board;
mod heatmap;
mod panels;
mod sheet;

pub(crate) use animation::animation;
pub use heatmap::heatmap;
pub use panels::panels;
pub(crate) use sheet::sheet;
