//! Frames as plain text: a storyboard, an excerpt, and a heat map.

use anstyle::{RgbColor, Style};
use grid_core::{Grid, Pos};

use super::frame::{Colour, Frame, Ground, Scene, heat_colour};

/// The width that a storyboard wraps at.
const PAGE: usize = 100;
const GAP: usize = 3;

/// Dark text on a colour.
pub(super) fn style(colour: Option<Colour>) -> Style {
    colour.map_or(Style::new(), |colour| {
        let [_, red, green, blue] = colour.to_be_bytes();
        RgbColor(0x1c, 0x21, 0x2b).on(RgbColor(red, green, blue))
    })
}

fn rows(scene: &Scene, frame: &Frame, corner: Pos, size: (usize, usize)) -> Vec<String> {
    let cells = frame.cells(scene);
    let row = |row: i32| {
        (corner.col..).take(size.1).filter_map(|col| cells.get(Pos::new(row, col))).map(|cell| cell.0).collect()
    };
    (corner.row..scene.rows() as i32).take(size.0).map(row).collect()
}

/// The frame, or the part of a large one that is round the piece that moves.
pub(crate) fn excerpt(scene: &Scene, frame: &Frame) -> String {
    const SIZE: (usize, usize) = (30, 72);
    let start = |centre: i32, length: usize, window: usize| {
        (centre - window as i32 / 2).min(length as i32 - window as i32).max(0)
    };
    let centre = frame.sprites[0].at;
    let corner = Pos::new(start(centre.row, scene.rows(), SIZE.0), start(centre.col, scene.cols(), SIZE.1));
    let note = (scene.rows() > SIZE.0 || scene.cols() > SIZE.1).then(|| format!("(a part, from {corner})"));
    note.into_iter().chain(rows(scene, frame, corner, SIZE)).map(|row| row.trim_end().to_owned() + "\n").collect()
}

/// Frames side by side, each under its caption.
pub(crate) fn storyboard(scene: &Scene, panels: &[(String, Frame)]) -> String {
    let width = scene.cols().max(5);
    let mut text = String::new();
    for strip in panels.chunks(((PAGE + GAP) / (width + GAP)).max(1)) {
        let mut lines = vec![String::new(); scene.rows() + 1];
        for (caption, frame) in strip {
            // A caption that is too long keeps its end, which is what led to the picture.
            let caption = if caption.len() > width {
                format!("~{}", &caption[caption.len() + 1 - width..])
            } else {
                caption.clone()
            };
            let picture = rows(scene, frame, Pos::default(), (scene.rows(), scene.cols()));
            for (line, row) in lines.iter_mut().zip([caption].into_iter().chain(picture)) {
                *line += &format!("{row:0$}", width + GAP);
            }
        }
        text += "\n";
        text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
    }
    text
}

/// The distance on each cell, with `x` where there is none. The styles are for a terminal only.
pub(crate) fn heatmap(scene: &Scene, distances: &Grid<Option<u32>>) -> String {
    let most = distances.iter().filter_map(|(_, &distance)| distance).max().unwrap_or(0);
    let digits = most.to_string().len();
    let mut text = String::new();
    for (at, &(ground, glyph)) in scene.iter() {
        let (label, colour) = match distances[at] {
            Some(distance) => (distance.to_string(), Some(heat_colour(distance, most))),
            None if ground.is_solid() => (glyph.into(), ground.colour()),
            None => ("x".into(), ground.colour()),
        };
        let (style, mark) = (style(colour), if matches!(ground, Ground::Hole | Ground::Goal) { '<' } else { ' ' });
        let is_last = at.col as usize + 1 == scene.cols();
        let cell = format!("{label:>digits$}{mark}");
        text += &format!(
            "{style}{}{style:#}{}",
            if is_last { cell.trim_end() } else { &cell },
            if is_last { "\n" } else { "" }
        );
    }
    text
}
