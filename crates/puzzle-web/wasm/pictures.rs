//! What the page draws.

use puzzle_kit::draw::{Fitting, Frame, Ground, Scene};
use puzzle_kit::{Direction, Game, Position};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::to_json;

/// More sprites than this in all are not worth sending, and the board jumps to its new position.
const MAX_MOVING_SPRITES: usize = 10_000;
const MAX_MOTIONS: usize = 150;

#[derive(Serialize)]
pub(crate) struct SceneView {
    rows: usize,
    cols: usize,
    /// A character for each cell: what it is, and its letter if it is a bridge or a switch.
    ground: String,
    letters: String,
    fittings: Vec<Fitting>,
}

impl From<Scene> for SceneView {
    fn from(scene: Scene) -> Self {
        let sign = |ground| match ground {
            Ground::Void => ' ',
            Ground::Wall => '#',
            Ground::Floor => '.',
            Ground::Fragile => 'E',
            Ground::Hole => 'O',
            Ground::Goal => 'G',
            Ground::Bridge => 'B',
            Ground::SoftSwitch => 's',
            Ground::HardSwitch => 'h',
            Ground::Splitter => 'p',
        };
        let (ground, letters) = scene.cells.iter().map(|(_, &(ground, letter))| (sign(ground), letter)).unzip();
        Self { rows: scene.rows(), cols: scene.cols(), ground, letters, fittings: scene.fittings }
    }
}

/// One step to animate, from the frame before it.
#[derive(Serialize)]
pub(crate) struct Motion {
    before: Frame,
    toward: Direction,
    pushes: bool,
    /// Whether it is being undone.
    backward: bool,
}

/// The motions between the ends of two routes from `start`, if one begins with the other.
pub(crate) fn motions(start: &Position, old: &str, new: &str) -> Vec<Motion> {
    let (backward, game, mut position) = (new.len() < old.len(), start.game(), start.clone());
    let (short, long) = if backward { (new, old) } else { (old, new) };
    let most = MAX_MOTIONS.min(MAX_MOVING_SPRITES / start.frame().sprites.len());
    let Some(steps) = long.strip_prefix(short).filter(|steps| (1..=most).contains(&steps.len())) else {
        return Vec::new();
    };
    position.play_all(short).expect("it was played");
    let motion = |step: char| {
        let before = position.frame();
        position.play(step).ok()?;
        Some(Motion { before, toward: game.direction(step)?, pushes: game.is_push(step), backward })
    };
    let mut motions: Vec<Motion> = steps.chars().filter_map(motion).collect();
    if backward {
        motions.reverse();
    }
    motions
}

/// The way that a step goes, as JSON. A swap of cubes goes none.
#[wasm_bindgen]
pub fn direction_of(game: &str, step: char) -> String {
    to_json(&game.parse().ok().and_then(|game: Game| game.direction(step)))
}
