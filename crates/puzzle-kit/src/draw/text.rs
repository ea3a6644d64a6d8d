//! Frames as plain text: a storyboard, an excerpt, and a heat map.

use grid_core::{Grid, Pos};

use super::colour::heat_colour;
use super::look::{Look, Window};
use super::scene::{Fitting, Frame, Ground, Scene, place};

/// The width that a storyboard wraps at.
const PAGE: usize = 100;
const GAP: usize = 3;
/// The most rows and columns in an excerpt.
const EXCERPT: (usize, usize) = (30, 72);
/// The most cells of a bridge that a key lists.
const MAX_LISTED: usize = 4;

fn rows(scene: &Scene, frame: &Frame, window: Window) -> Vec<String> {
    let glyphs: Vec<char> = frame.looks(scene, window).iter().map(|(_, look)| look.glyph).collect();
    glyphs.chunks(window.cols).map(String::from_iter).collect()
}

/// The whole scene or, of a large one, the part round `centre`, with a line that says so.
pub(crate) fn window_round(scene: &Scene, centre: Pos) -> (Window, Option<String>) {
    let window = Window::round(scene, centre, EXCERPT.0, EXCERPT.1);
    (window, (window != Window::whole(scene)).then(|| format!("(a part, from {})", window.corner)))
}

/// The frame, or the part of a large one that is round the piece that moves.
pub fn excerpt(scene: &Scene, frame: &Frame) -> String {
    let (window, note) = window_round(scene, frame.sprites[0].at);
    note.into_iter().chain(rows(scene, frame, window)).map(|row| row.trim_end().to_owned() + "\n").collect()
}

/// Frames side by side, each under its caption.
pub fn storyboard(scene: &Scene, window: Window, panels: &[(String, Frame)], min_width: usize) -> String {
    let width = window.cols.max(min_width);
    let mut text = String::new();
    for strip in panels.chunks(((PAGE + GAP) / (width + GAP)).max(1)) {
        let mut lines = vec![String::new(); window.rows + 1];
        for (caption, frame) in strip {
            // A caption that is too long keeps its end, which is what led to the picture.
            let caption = if caption.len() > width {
                format!("~{}", &caption[caption.len() + 1 - width..])
            } else {
                caption.clone()
            };
            for (line, row) in lines.iter_mut().zip([caption].into_iter().chain(rows(scene, frame, window))) {
                *line += &format!("{row:0$}", width + GAP);
            }
        }
        text += "\n";
        text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
    }
    text
}

/// A line for each letter of a stage, under an empty one. A bridge that is off hides its letter, so its cells
/// are listed.
pub fn key(scene: &Scene) -> String {
    let line = |fitting: &Fitting| {
        let cells = scene.cells.iter().filter(|&(_, &cell)| cell == (Ground::Bridge, fitting.letter));
        let places: Vec<String> = cells.take(MAX_LISTED + 1).map(|(at, _)| place(at)).collect();
        let more = if places.len() > MAX_LISTED { " ..." } else { "" };
        let places = places[..places.len().min(MAX_LISTED)].join(" ");
        format!("{}  {}{}{places}{more}\n", fitting.letter, fitting.meaning, if places.is_empty() { "" } else { ": " })
    };
    let lines: String = scene.fittings.iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}

/// The distance on each cell, with `x` where there is none. `paint` gives a cell's text the colours of its look.
pub fn heatmap(scene: &Scene, distances: &Grid<Option<u32>>, paint: &dyn Fn(&str, Look) -> String) -> String {
    let most = distances.iter().filter_map(|(_, &distance)| distance).max().unwrap_or(0);
    let digits = most.to_string().len();
    let mut text = String::new();
    for (at, &(ground, glyph)) in scene.cells.iter() {
        let (label, colour) = match distances[at] {
            Some(distance) => (distance.to_string(), Some(heat_colour(distance, most))),
            None if ground.is_solid() => (glyph.into(), ground.colour()),
            None => ("x".into(), ground.colour()),
        };
        let mark = if matches!(ground, Ground::Hole | Ground::Goal) { '<' } else { ' ' };
        let is_last = at.col as usize + 1 == scene.cols();
        let cell = format!("{label:>digits$}{mark}");
        text += &paint(if is_last { cell.trim_end() } else { &cell }, Look::filled(glyph, [glyph, mark], colour));
        text.extend(is_last.then_some('\n'));
    }
    text
}
