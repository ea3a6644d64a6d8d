//! Frames as an animation in place.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::frame::{Frame, Scene};
use super::text::style;
use crate::io::interrupt;
use crate::io::{write_stdout, write_styled};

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

pub(crate) fn animate(scene: &Scene, frames: &mut dyn Iterator<Item = Frame>, steps: usize, speed: f64) -> Result<()> {
    let (height, width) = console::Term::stdout().size();
    let (height, width) = (usize::from(height), usize::from(width));
    if scene.cols() > width || scene.rows() + 2 > height {
        let (rows, cols) = (scene.rows(), scene.cols());
        bail!("the board is {rows}x{cols}, too large for this {height}x{width} terminal: try --output FILE.svg");
    }
    // Two characters make a cell about square.
    let padding = if 2 * scene.cols() <= width { " " } else { "" };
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
        let mut picture = String::new();
        for (at, &(glyph, colour)) in frame.cells(scene).iter() {
            let (style, end) = (style(colour), if at.col as usize + 1 == scene.cols() { "\n" } else { "" });
            picture += &format!("{style}{glyph}{padding}{style:#}{end}");
        }
        if number > 0 {
            write_stdout(format!("\r\x1b[{}A", scene.rows() + 1).as_bytes())?;
        }
        write_styled(&format!("{picture}step {number} of {steps}\n"))?;
    }
    Ok(())
}
