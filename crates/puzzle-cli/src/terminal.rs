//! Frames in colour on a terminal: one at a time, or as an animation in place.

use std::time::{Duration, Instant};

use anstyle::{RgbColor, Style};
use anyhow::{Result, bail};
use puzzle_kit::draw::{Colour, Fitting, Frame, Ground, Look, Scene, Window};

use crate::io::{interrupt, write_stdout, write_styled};

/// The text in the colours of a cell's look.
pub(crate) fn paint(text: &str, look: Look) -> String {
    let rgb = |colour: Colour| RgbColor((colour >> 16) as u8, (colour >> 8) as u8, colour as u8).into();
    let style = Style::new().fg_color(look.ink.map(rgb)).bg_color(look.fill.map(rgb));
    format!("{style}{text}{style:#}")
}

/// Hides the cursor while it lives.
struct HiddenCursor;

impl HiddenCursor {
    fn new() -> Result<Self> {
        write_stdout(b"\x1b[?25l").map(|()| Self)
    }
}

impl Drop for HiddenCursor {
    fn drop(&mut self) {
        _ = write_stdout(b"\x1b[?25h");
    }
}

/// The rows of a frame in colour, at two characters a cell if it `is_wide`.
pub(crate) fn picture(scene: &Scene, frame: &Frame, window: Window, is_wide: bool) -> Vec<String> {
    let looks: Vec<Look> = frame.looks(scene, window).iter().map(|(_, &look)| look).collect();
    let run = |run: &[Look]| {
        let text: String = match is_wide {
            true => run.iter().flat_map(|look| look.pair).collect(),
            false => run.iter().map(|look| look.glyph).collect(),
        };
        paint(&text, run[0])
    };
    looks
        .chunks(window.cols.max(1))
        .map(|row| row.chunk_by(|a, b| (a.ink, a.fill) == (b.ink, b.fill)).map(run).collect())
        .collect()
}

/// What the switches of a stage do, in as few lines of `width` characters as it takes.
pub(crate) fn key(scene: &Scene, width: usize) -> Vec<String> {
    const GAP: usize = 3;
    let switches = || scene.fittings.iter().filter(|fitting| fitting.ground != Ground::Bridge);
    let longest = switches().map(|switch| switch.meaning.len()).max().unwrap_or(0);
    let entry = |switch: &Fitting| {
        let look = switch.look(scene);
        format!("{} {:longest$}", paint(&String::from_iter(look.pair), look), switch.meaning)
    };
    let entries: Vec<String> = switches().map(entry).collect();
    let columns = ((width + GAP) / ("a+ ".len() + longest + GAP)).max(1);
    entries.chunks(columns).map(|line| line.join(&" ".repeat(GAP)).trim_end().into()).collect()
}

pub(crate) fn animate(scene: &Scene, frames: &mut dyn Iterator<Item = Frame>, steps: usize, speed: f64) -> Result<()> {
    let (height, width) = console::Term::stdout().size();
    let (height, width) = (usize::from(height), usize::from(width));
    if scene.cols() > width || scene.rows() + 2 > height {
        let (rows, cols) = (scene.rows(), scene.cols());
        bail!("the board is {rows}x{cols}, too large for this {height}x{width} terminal: try --output FILE.svg");
    }
    key(scene, width).iter().try_for_each(|line| write_styled(&format!("{line}\n")))?;
    let _cursor = HiddenCursor::new()?;
    let began = Instant::now();
    for (number, frame) in frames.enumerate() {
        let due = Duration::from_secs_f64(number as f64 / speed);
        while let Some(wait) = due.checked_sub(began.elapsed()).filter(|_| !interrupt::happened()) {
            std::thread::sleep(wait.min(Duration::from_millis(20)));
        }
        if interrupt::happened() {
            break;
        }
        let picture = picture(scene, &frame, Window::whole(scene), 2 * scene.cols() <= width).join("\n");
        if number > 0 {
            write_stdout(format!("\r\x1b[{}A", scene.rows() + 1).as_bytes())?;
        }
        let fault = if frame.marks.is_empty() { "" } else { ", which is illegal" };
        write_styled(&format!("{picture}\nstep {number} of {steps}{fault}\n"))?;
    }
    Ok(())
}
