//! The pieces and bridges as they change along a route.

use std::collections::BTreeMap;

use grid_core::Pos;

use super::board::{CELL, document, signs, tiles};
use crate::draw::scene::{Fitting, Frame, Ground, Scene, Shape, Sprite};

/// The steps that the picture rests for, before the route and after it.
const REST: usize = 4;

/// What something is like from each step on at which it changes.
type Track<T> = Vec<(usize, T)>;

fn record<T: PartialEq>(track: &mut Track<T>, step: usize, value: T) {
    if track.last().is_none_or(|(_, last)| *last != value) {
        track.push((step, value));
    }
}

struct Clock {
    steps: usize,
    speed: f64,
}

impl Clock {
    /// An element whose attributes follow a track. Each change takes most of the step that leads to it.
    fn element<T, const N: usize>(
        &self,
        open: &str,
        names: [&str; N],
        track: &Track<T>,
        values: impl Fn(&T) -> [String; N],
    ) -> String {
        let (mut attributes, mut animations) = (String::new(), String::new());
        let total = (self.steps + 2 * REST) as f64;
        for (index, name) in names.into_iter().enumerate() {
            let mut changes = Track::new();
            track.iter().for_each(|(step, item)| record(&mut changes, *step, values(item)[index].clone()));
            attributes += &format!(" {name}=\"{}\"", changes[0].1);
            if changes.len() > 1 {
                let (mut times, mut keys) = (String::from("0"), changes[0].1.clone());
                for pair in changes.windows(2) {
                    let end = (pair[1].0 + REST) as f64;
                    times += &format!(";{:.6};{:.6}", (end - 0.7) / total, end / total);
                    keys += &format!(";{};{}", pair[0].1, pair[1].1);
                }
                animations += &format!(
                    "<animate attributeName=\"{name}\" dur=\"{:.3}s\" repeatCount=\"indefinite\" keyTimes=\"{times};1\" values=\"{keys};{}\"/>",
                    total / self.speed,
                    changes[changes.len() - 1].1,
                );
            }
        }
        format!("<{open}{attributes}>{animations}</{}>\n", open.split(' ').next().unwrap_or(open))
    }

    /// A front face with the top over it. A sprite that is absent fades out where it last was.
    fn sprite(&self, track: &Track<(Sprite, bool)>) -> String {
        let face = |is_top: bool| {
            self.element(
                "rect",
                ["x", "y", "width", "height", "rx", "fill", "opacity"],
                track,
                |&(Sprite { at, shape, .. }, is_shown)| {
                    let (cols, rows, inset, lift, round) = match shape {
                        Shape::Standing => (1, 1, 1, 16, 1),
                        Shape::Across => (2, 1, 1, 6, 1),
                        Shape::Down => (1, 2, 1, 6, 1),
                        Shape::ActiveCube | Shape::RestingCube => (1, 1, 2, 6, 1),
                        Shape::Box | Shape::PackedBox => (1, 1, 2, 3, 2),
                        Shape::Player => (1, 1, 3, 2, 7),
                    };
                    let (width, height) =
                        (cols * CELL - 1 - 2 * inset, rows * CELL - 1 - 2 * inset + if is_top { 0 } else { lift });
                    let fill = if is_top {
                        shape.colour()
                    } else {
                        (shape.colour() >> 1 & 0x7f_7f_7f) + (shape.colour() >> 3 & 0x1f_1f_1f)
                    };
                    let [x, y, width, height, round] =
                        [at.col * CELL + inset, at.row * CELL + inset - lift, width, height, round]
                            .map(|n| n.to_string());
                    [x, y, width, height, round, format!("#{fill:06x}"), u8::from(is_shown).to_string()]
                },
            )
        };
        face(false) + &face(true)
    }
}

/// Adds a frame to the sprites' tracks. Each sprite continues the track that ended nearest to it.
fn follow(tracks: &mut Vec<Track<(Sprite, bool)>>, step: usize, sprites: &[Sprite]) {
    let last = |track: &Track<(Sprite, bool)>| track[track.len() - 1].1;
    let is_player = |sprite: Sprite| sprite.shape == Shape::Player;
    let mut waiting: BTreeMap<(bool, Pos), usize> = BTreeMap::new();
    let mut hidden = Vec::new();
    for (index, (sprite, is_shown)) in tracks.iter().map(last).enumerate() {
        if is_shown { _ = waiting.insert((is_player(sprite), sprite.at), index) } else { hidden.push(index) }
    }
    let (still, moved): (Vec<Sprite>, Vec<Sprite>) =
        sprites.iter().partition(|sprite| waiting.contains_key(&(is_player(**sprite), sprite.at)));
    for sprite in still.into_iter().chain(moved) {
        let nearest = match waiting.get_key_value(&(is_player(sprite), sprite.at)) {
            Some((&key, _)) => Some(key),
            None => waiting
                .keys()
                .copied()
                .filter(|key| key.0 == is_player(sprite))
                .min_by_key(|key| key.1.distance(sprite.at)),
        };
        let index = nearest.and_then(|key| waiting.remove(&key)).or_else(|| hidden.pop()).unwrap_or_else(|| {
            tracks.push(if step == 0 { Track::new() } else { vec![(0, (sprite, false))] });
            tracks.len() - 1
        });
        record(&mut tracks[index], step, (sprite, true));
    }
    for index in waiting.into_values() {
        let (sprite, _) = last(&tracks[index]);
        record(&mut tracks[index], step, (sprite, false));
    }
}

pub(crate) fn animation(scene: &Scene, frames: &mut dyn Iterator<Item = Frame>, speed: f64, title: &str) -> String {
    let switches: Vec<&Fitting> = scene.fittings.iter().filter(|fitting| fitting.ground != Ground::Bridge).collect();
    document(scene, title, &figure(scene, frames, speed), &switches, "")
}

/// The board alone, with its corner at the origin.
pub(super) fn figure(scene: &Scene, frames: &mut dyn Iterator<Item = Frame>, speed: f64) -> String {
    let (mut sprites, mut bridges_off, mut steps) = (Vec::new(), Track::new(), 0);
    let mut marks = Vec::new();
    for (step, frame) in frames.enumerate() {
        marks = frame.marks;
        follow(&mut sprites, step, &frame.sprites);
        record(&mut bridges_off, step, frame.bridges_off);
        steps = step;
    }
    let clock = Clock { steps, speed };
    let mut body = tiles(scene, |at| scene.cells[at].0.colour().filter(|_| scene.cells[at].0 != Ground::Bridge));
    let mut bridges: BTreeMap<char, String> = BTreeMap::new();
    for (at, &(_, letter)) in scene.cells.iter().filter(|(_, cell)| cell.0 == Ground::Bridge) {
        *bridges.entry(letter).or_default() += &format!("M{}.5 {}.5h18v18h-18z", at.col * CELL, at.row * CELL);
    }
    for (letter, path) in bridges {
        let colour = scene.bridge_colour(letter);
        let open = format!("path fill=\"#{colour:06x}\" stroke=\"#{colour:06x}\" stroke-dasharray=\"2\" d=\"{path}\"");
        body += &clock.element(&open, ["fill-opacity"], &bridges_off, |off| {
            [if off.contains(&letter) { ".15" } else { "1" }.into()]
        });
    }
    body += &signs(scene);
    body.extend(sprites.iter().rev().map(|track| clock.sprite(track)));

    // The last frame's marks are faint until it comes, so that they show in a picture that does not play.
    for (at, mark) in marks {
        let (x, y, colour) = (at.col * CELL, at.row * CELL, mark.colour());
        let open = format!(
            "path fill=\"none\" stroke=\"#{colour:06x}\" stroke-width=\"3\" d=\"M{x} {y}h19v19h-19zl19 19m0-19l-19 19\""
        );
        body += &clock.element(&open, ["opacity"], &vec![(0, ".35"), (steps, "1")], |&opacity| [opacity.into()]);
    }
    body
}
