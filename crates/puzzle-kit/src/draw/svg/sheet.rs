//! Many puzzles on one page.

use grid_core::Grid;

use super::animation::figure;
use super::board::{CAPTION, CELL, document, escape};
use crate::draw::scene::{Frame, Ground, Scene};
use crate::text::shortened;

/// The cells between two pictures, which hold a caption, and the least width of one.
const GAP: usize = 2;
const MIN_COLS: usize = 6;
/// A character of a caption is about this many to a cell.
const CHARACTERS_PER_CELL: f64 = 2.6;

/// The pictures in rows, each under its caption, on a page that is about half as wide again as it is high.
pub(crate) fn sheet(pictures: &[(String, Scene, Frame)], title: &str) -> String {
    let most = |side: fn(&Scene) -> usize| pictures.iter().map(|(_, scene, _)| side(scene)).max().unwrap_or(0);
    let (height, width) = (most(Scene::rows) + GAP, most(Scene::cols).max(MIN_COLS) + GAP);
    let per_row = (3 * pictures.len() * height / (2 * width)).isqrt().clamp(1, pictures.len().max(1));
    let mut body = String::new();
    for (place, (caption, scene, frame)) in pictures.iter().enumerate() {
        let (x, y) = ((place % per_row * width) as i32 * CELL, (place / per_row * height + 1) as i32 * CELL);
        let caption = shortened(caption, ((width - 1) as f64 * CHARACTERS_PER_CELL) as usize);
        body += &format!(
            "<g transform=\"translate({x} {y})\"><text y=\"-16\" font-size=\"13\" fill=\"{CAPTION}\">{}</text>\n{}</g>\n",
            escape(&caption),
            figure(scene, &mut [frame.clone()].into_iter(), 1.0),
        );
    }
    let page =
        Scene::of(Grid::filled(pictures.len().div_ceil(per_row) * height, per_row * width - GAP, (Ground::Void, ' ')));
    document(&page, title, &body, &[], "")
}
