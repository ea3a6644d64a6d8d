//! The editor's sketches, each of which the page holds as the JSON that it stores.

use puzzle_kit::Pos;
use puzzle_kit::design::Sketch;
use puzzle_kit::draw::Frame;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::pictures::SceneView;
use crate::{Result, from_json, message, to_json};

#[derive(Serialize)]
struct View {
    game: &'static str,
    title: String,
    scene: SceneView,
    frame: Frame,
    /// As a file.
    text: String,
    /// If it is valid: the puzzle, and the cell of the sketch that is the puzzle's first.
    puzzle: Option<(String, Pos)>,
    /// If not: why, and where.
    flaw: Option<(String, Option<Pos>)>,
}

/// A sketch with nothing in it.
#[wasm_bindgen]
pub fn blank_sketch(game: &str) -> Result<String> {
    Ok(to_json(&Sketch::blank(game.parse().map_err(message)?)))
}

/// The sketch after an edit.
#[wasm_bindgen]
pub fn edit_sketch(sketch: &str, edit: &str) -> Result<String> {
    let mut sketch = Sketch::parse(sketch)?;
    sketch.edit(from_json(edit)?);
    Ok(to_json(&sketch))
}

/// What to show of a sketch.
#[wasm_bindgen]
pub fn view_sketch(sketch: &str) -> Result<String> {
    let sketch = Sketch::parse(sketch)?;
    let (puzzle, flaw) = match sketch.puzzle() {
        Ok((puzzle, corner)) => (Some((puzzle.to_string(), corner)), None),
        Err(flaw) => (None, Some((flaw.message, flaw.cell))),
    };
    let (game, scene, frame, text) = (sketch.game().name(), sketch.scene().into(), sketch.frame(), sketch.text());
    Ok(to_json(&View { game, title: sketch.title, scene, frame, text, puzzle, flaw }))
}
