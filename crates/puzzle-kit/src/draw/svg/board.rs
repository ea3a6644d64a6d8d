//! The parts of a picture that never move: its title, the tiles, their signs, and the key to a stage's letters.

use std::collections::BTreeMap;

use grid_core::Pos;

use crate::draw::colour::Colour;
use crate::draw::scene::{Fitting, Ground, Scene};
use crate::text::{printable, wrapped};

/// The side of a cell, in the picture's units.
pub(super) const CELL: i32 = 20;
pub(super) const INK: &str = "#2b3240";
/// The colour of text that is off the board.
pub(super) const CAPTION: &str = "#768194";
/// The height of a line of the key, and the most that a character of it is wide.
const KEY_LINE: i32 = 14;
const KEY_CHARACTER: f64 = 4.6;

pub(super) fn escape(text: &str) -> String {
    quick_xml::escape::partial_escape(printable(text)).into_owned()
}

/// The picture of a scene, under its title and above the key to these `switches` and any `note`.
pub(super) fn document(scene: &Scene, title: &str, body: &str, switches: &[&Fitting], note: &str) -> String {
    let (width, board_height) = (scene.cols() as i32 * CELL, scene.rows() as i32 * CELL);
    let key_width =
        switches.iter().map(|switch| CELL + (KEY_CHARACTER * (switch.meaning.len() + 3) as f64) as i32).max();
    let (key_width, room) = (key_width.unwrap_or(0), width.max(8 * CELL));
    let columns = (room / key_width.max(1)).max(1) as usize;
    let mut height = board_height + switches.len().div_ceil(columns) as i32 * KEY_LINE + 6 * i32::from(key_width > 0);
    let entry = |(index, switch): (usize, &&Fitting)| {
        let (x, y) = ((index % columns) as i32 * key_width, board_height + 6 + (index / columns) as i32 * KEY_LINE);
        key_entry(scene, switch, x, y)
    };
    let mut key: String = switches.iter().enumerate().map(entry).collect();
    let note_font = (width / 45).max(8);
    for line in wrapped(note, (f64::from(room * 8 / note_font) / KEY_CHARACTER) as usize) {
        height += note_font * 5 / 4;
        key += &format!("<text y=\"{height}\" font-size=\"{note_font}\" fill=\"{CAPTION}\">{}</text>\n", escape(&line));
    }

    // The title is as large as fits, up to half a cell or its share of a wide board.
    let font = (f64::from(room) / (0.62 * title.chars().count().max(1) as f64)).min(f64::from(width / 30).max(10.0));
    let (top, full_width) = (CELL + (1.4 * font) as i32, room.max(key_width) + 8);
    let scale = (1000.0 / f64::from(full_width.max(height))).min(if switches.is_empty() { 1.5 } else { 2.0 });
    let (pixels_wide, pixels_high) = (f64::from(full_width) * scale, f64::from(height + top + 4) * scale);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-4 {} {full_width} {}\" width=\"{pixels_wide:.0}\" \
         height=\"{pixels_high:.0}\" font-family=\"sans-serif\">\n<title>{title}</title>\n\
         <text y=\"{}\" font-size=\"{font:.1}\" fill=\"{CAPTION}\">{title}</text>\n{body}{key}</svg>\n",
        -top,
        height + top + 4,
        -CELL,
        title = escape(title),
    )
}

/// A switch's tile, made small, and what it does.
fn key_entry(scene: &Scene, switch: &Fitting, x: i32, y: i32) -> String {
    let floor = switch.ground.colour().unwrap_or_default();
    format!(
        "<g transform=\"translate({x} {y})\"><g transform=\"scale(.65)\">\
         <path fill=\"#{floor:06x}\" d=\"M0 0h19v19H0z\"/>{}</g>\
         <text x=\"16\" y=\"9\" font-size=\"8\" fill=\"{CAPTION}\">{} – {}</text></g>\n",
        switch_sign(scene, switch),
        switch.letter,
        escape(&switch.meaning),
    )
}

/// One path for each colour. Large boards join their runs of cells, where the gaps would not show.
pub(super) fn tiles(scene: &Scene, colour: impl Fn(Pos) -> Option<Colour>) -> String {
    let joins = scene.rows() * scene.cols() > 10_000;
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    for (at, _) in scene.cells.iter() {
        let same = |col: i32| scene.cells.get(Pos { col, ..at }).is_some() && colour(Pos { col, ..at }) == colour(at);
        let Some(fill) = colour(at).filter(|_| !(joins && same(at.col - 1))) else { continue };
        let (width, height) = if joins {
            ((at.col..).take_while(|&col| same(col)).count() as i32 * CELL, CELL)
        } else {
            (CELL - 1, CELL - 1)
        };
        *paths.entry(fill).or_default() += &format!("M{} {}h{width}v{height}h-{width}z", at.col * CELL, at.row * CELL);
    }
    paths.iter().map(|(fill, path)| format!("<path fill=\"#{fill:06x}\" d=\"{path}\"/>\n")).collect()
}

/// A switch has a stripe in the colour of each bridge that it works, a sign for its kind, and its letter.
fn switch_sign(scene: &Scene, switch: &Fitting) -> String {
    let width = 19.0 / switch.bridges.len() as f64;
    let stripe = |(index, &bridge): (usize, &char)| {
        let (x, fill) = (index as f64 * width, scene.bridge_colour(bridge));
        format!("<rect x=\"{x:.1}\" width=\"{width:.1}\" height=\"19\" fill=\"#{fill:06x}\"/>")
    };
    let sign = match switch.ground {
        Ground::SoftSwitch => "M7 11.5a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0",
        Ground::HardSwitch => "M7.5 7.5l8 8m0-8l-8 8",
        _ => "M9.5 6.5q-4.5 5 0 10m4-10q4.5 5 0 10",
    };
    let stripes: String = switch.bridges.iter().enumerate().map(stripe).collect();
    format!(
        "{stripes}<path fill=\"none\" stroke=\"{INK}\" stroke-width=\"2\" d=\"{sign}\"/>\
         <text x=\"1\" y=\"7\" font-size=\"8\" fill=\"{INK}\">{}</text>",
        switch.letter
    )
}

/// The signs for holes, goals and switches, the letters of bridges, and where each splitter puts its cubes.
pub(super) fn signs(scene: &Scene) -> String {
    let placed =
        |at: Pos, sign: &str| format!("<g transform=\"translate({} {})\">{sign}</g>\n", at.col * CELL, at.row * CELL);
    let sign = |(at, &(ground, letter)): (Pos, &(Ground, char))| {
        let sign = match ground {
            Ground::Hole => "<rect x=\"2\" y=\"2\" width=\"15\" height=\"15\" rx=\"2\" fill=\"#161a22\"/>".into(),
            Ground::Goal => {
                "<circle cx=\"9.5\" cy=\"9.5\" r=\"4.5\" fill=\"none\" stroke=\"#2e8b47\" stroke-width=\"2\"/>".into()
            }
            Ground::Bridge => {
                format!(
                    "<text x=\"9.5\" y=\"13\" font-size=\"10\" text-anchor=\"middle\" fill=\"#556\">{letter}</text>"
                )
            }
            _ => switch_sign(scene, scene.fitting(at)?),
        };
        Some(placed(at, &sign))
    };
    let mut targets: BTreeMap<Pos, String> = BTreeMap::new();
    for splitter in &scene.fittings {
        for (&at, cube) in splitter.targets.iter().zip(['1', '2']) {
            targets.entry(at).or_default().extend([splitter.letter, cube]);
        }
    }
    let target = |(at, label): (Pos, String)| {
        let size = (30.0 / label.len() as f64).min(7.0);
        placed(at, &format!("<text x=\"1\" y=\"18\" font-size=\"{size:.1}\" fill=\"#b8372f\">{label}</text>"))
    };
    scene.cells.iter().filter_map(sign).chain(targets.into_iter().map(target)).collect()
}
