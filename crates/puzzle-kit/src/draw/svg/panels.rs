//! Still frames side by side, with their marks as the colours of cells.

use grid_core::{Grid, Pos};

use super::board::{CAPTION, CELL, document, escape, tiles};
use crate::draw::colour::{Colour, INK};
use crate::draw::scene::{Frame, Ground, Scene};

/// The least width of a panel in cells, which is room for its caption.
const MIN_COLS: usize = 8;

pub fn panels(scene: &Scene, panels: &[(String, Frame)], title: &str) -> String {
    // The page is drawn as one large scene. A margin parts the panels, and holds their captions.
    let margin = scene.cols().div_ceil(12);
    let stride = scene.cols().max(MIN_COLS) + margin;
    let page = Scene::of(Grid::filled(scene.rows() + margin, panels.len() * stride - margin, (Ground::Void, ' ')));
    let mut colours: Grid<Option<Colour>> = Grid::filled(page.rows(), page.cols(), None);
    let mut overlay = String::new();
    for (index, (caption, frame)) in panels.iter().enumerate() {
        let on_page = |at: Pos| Pos::new(at.row + margin as i32, at.col + (index * stride) as i32);
        // The two ends have a ring that shows however small the cells are.
        let mut mark_end = |at: Pos, colour: Colour| {
            let Pos { row, col } = on_page(at);
            let (x, y, ring) = (col * CELL, row * CELL, (scene.cols() / 4).saturating_sub(5));
            overlay += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"19\" height=\"19\" fill=\"#{colour:06x}\" stroke=\"#{colour:06x}\" stroke-width=\"{ring}\"/>\n"
            );
        };
        for (at, &(ground, _)) in scene.cells.iter() {
            colours[on_page(at)] = ground.plain_colour();
            if ground == Ground::Hole {
                mark_end(at, INK);
            }
        }
        frame.marks.iter().for_each(|&(at, mark)| colours[on_page(at)] = Some(mark.colour()));
        frame
            .sprites
            .iter()
            .for_each(|sprite| sprite.cells().into_iter().for_each(|at| mark_end(at, sprite.shape.colour())));
        let (x, y, font) =
            ((index * stride) as i32 * CELL, margin as i32 * CELL * 3 / 4, (stride as i32 * CELL / 26).max(9));
        overlay +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{font}\" fill=\"{CAPTION}\">{}</text>\n", escape(caption));
    }
    document(&page, title, &(tiles(&page, |at| colours[at]) + &overlay), &[], "")
}
