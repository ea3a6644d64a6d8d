//! Each cell in the colour of its distance.

use grid_core::Grid;

use super::board::{CELL, INK, document, tiles};
use crate::draw::colour::heat_colour;
use crate::draw::scene::{Ground, Scene};

pub fn heatmap(scene: &Scene, distances: &Grid<Option<u32>>, title: &str, note: &str) -> String {
    let most = distances.iter().filter_map(|(_, &distance)| distance).max().unwrap_or(0);
    let mut body = tiles(scene, |at| match distances[at] {
        Some(distance) => Some(heat_colour(distance, most)),
        None => scene.cells[at].0.plain_colour(),
    });
    let (has_labels, font) = (scene.rows() * scene.cols() <= 2500, 28 / most.to_string().len().max(3));
    for (at, &(ground, _)) in scene.cells.iter().filter(|(_, cell)| !cell.0.is_solid()) {
        let (x, y) = (at.col * CELL, at.row * CELL);
        if matches!(ground, Ground::Hole | Ground::Goal) {
            let stroke = (scene.cols() / 12).max(2);
            body += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"19\" height=\"19\" fill=\"none\" stroke=\"#e0524a\" stroke-width=\"{stroke}\"/>\n"
            );
        }
        if has_labels {
            let label = distances[at].map_or("×".into(), |distance| distance.to_string());
            body += &format!(
                "<text x=\"{x}\" y=\"{y}\" dx=\"9.5\" dy=\"13\" font-size=\"{font}\" text-anchor=\"middle\" fill=\"{INK}\">{label}</text>\n"
            );
        }
    }
    document(scene, title, &body, &[], note)
}
