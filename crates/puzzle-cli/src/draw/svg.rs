//! Frames as one self-contained SVG. It animates with SMIL, which plays even inside an `<img>`.
//!
//! The view is from above and a little in front, so that a block's height shows as its front face.

use std::collections::BTreeMap;

use grid_core::{Grid, Pos};

use super::frame::{Colour, Frame, Ground, Scene, Shape, Sprite, heat_colour};
use crate::io::printable;

/// The side of a cell, in the picture's units.
const CELL: i32 = 20;
/// The steps that the picture rests for, before the route and after it.
const REST: usize = 4;
const INK: &str = "#2b3240";

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn document(scene: &Scene, title: &str, body: &str) -> String {
    let (width, height) = (scene.cols() as i32 * CELL, scene.rows() as i32 * CELL);
    // The title is as large as fits, up to half a cell or its share of a wide board.
    let font = (f64::from(width.max(8 * CELL)) / (0.62 * title.chars().count().max(1) as f64))
        .min(f64::from(width / 30).max(10.0));
    let (top, full_width) = (CELL + (1.4 * font) as i32, width.max(8 * CELL) + 8);
    let scale = (1000.0 / f64::from(full_width.max(height))).min(1.5);
    let (pixels_wide, pixels_high) = (f64::from(full_width) * scale, f64::from(height + top + 4) * scale);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-4 {} {full_width} {}\" width=\"{pixels_wide:.0}\" \
         height=\"{pixels_high:.0}\" font-family=\"sans-serif\">\n<title>{title}</title>\n\
         <text y=\"{}\" font-size=\"{font:.1}\" fill=\"#768194\">{title}</text>\n{body}</svg>\n",
        -top,
        height + top + 4,
        -CELL,
        title = escape(title),
    )
}

/// One path for each colour. Large boards join their runs of cells, where the gaps would not show.
fn tiles(scene: &Scene, colour: impl Fn(Pos) -> Option<Colour>) -> String {
    let joins = scene.rows() * scene.cols() > 10_000;
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    for (at, _) in scene.iter() {
        let same = |col: i32| scene.get(Pos { col, ..at }).is_some() && colour(Pos { col, ..at }) == colour(at);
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

/// The signs for holes, goals and switches.
fn signs(scene: &Scene) -> String {
    let sign = |(at, &(ground, _)): (Pos, &(Ground, char))| {
        let path = match ground {
            Ground::Hole => {
                "<rect x=\"2\" y=\"2\" width=\"15\" height=\"15\" rx=\"2\" fill=\"#161a22\" stroke=\"none\"/>"
            }
            Ground::Goal => "<circle cx=\"9.5\" cy=\"9.5\" r=\"4.5\" stroke=\"#2e8b47\"/>",
            Ground::SoftSwitch => "<circle cx=\"9.5\" cy=\"9.5\" r=\"5\"/>",
            Ground::HardSwitch => "<path d=\"M5 5l9 9m0-9l-9 9\"/>",
            Ground::Splitter => "<path d=\"M7 4q-5 5.5 0 11m5-11q5 5.5 0 11\"/>",
            _ => return None,
        };
        Some(format!("<g transform=\"translate({} {})\">{path}</g>\n", at.col * CELL, at.row * CELL))
    };
    format!(
        "<g fill=\"none\" stroke=\"{INK}\" stroke-width=\"2\">\n{}</g>\n",
        scene.iter().filter_map(sign).collect::<String>()
    )
}

pub(crate) fn heatmap(scene: &Scene, distances: &Grid<Option<u32>>, title: &str) -> String {
    let most = distances.iter().filter_map(|(_, &distance)| distance).max().unwrap_or(0);
    let mut body = tiles(scene, |at| match (distances[at], scene[at].0) {
        (Some(distance), _) => Some(heat_colour(distance, most)),
        (None, ground) => {
            if ground.is_solid() {
                ground.colour()
            } else {
                Ground::Floor.colour()
            }
        }
    });
    let (has_labels, font) = (scene.rows() * scene.cols() <= 2500, 28 / most.to_string().len().max(3));
    for (at, &(ground, _)) in scene.iter().filter(|(_, cell)| !cell.0.is_solid()) {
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
    document(scene, title, &body)
}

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
    let (mut sprites, mut bridges_off, mut steps) = (Vec::new(), Track::new(), 0);
    for (step, frame) in frames.enumerate() {
        follow(&mut sprites, step, &frame.sprites);
        record(&mut bridges_off, step, frame.bridges_off);
        steps = step;
    }
    let clock = Clock { steps, speed };
    let mut body = tiles(scene, |at| scene[at].0.colour().filter(|_| scene[at].0 != Ground::Bridge)) + &signs(scene);
    let mut bridges: BTreeMap<char, String> = BTreeMap::new();
    for (at, &(_, letter)) in scene.iter().filter(|(_, cell)| cell.0 == Ground::Bridge) {
        *bridges.entry(letter).or_default() += &format!("M{}.5 {}.5h18v18h-18z", at.col * CELL, at.row * CELL);
    }
    let colour = Ground::Bridge.colour().unwrap_or_default();
    for (letter, path) in bridges {
        let open = format!("path fill=\"#{colour:06x}\" stroke=\"#{colour:06x}\" stroke-dasharray=\"2\" d=\"{path}\"");
        body +=
            &clock.element(&open, ["fill-opacity"], &bridges_off, |off| [u8::from(!off.contains(&letter)).to_string()]);
    }
    body.extend(sprites.iter().rev().map(|track| clock.sprite(track)));
    document(scene, title, &body)
}
