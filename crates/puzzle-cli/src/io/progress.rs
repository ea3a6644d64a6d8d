//! The progress bar, for a run that takes a while on a terminal.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use puzzle_kit::Limits;
use puzzle_kit::report::describe_interim;

use super::input;

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(crate) struct Progress {
    began: Instant,
    /// The size of the input, if it is known.
    bytes: Option<u64>,
    bytes_read: AtomicU64,
    puzzles_read: AtomicU64,
    puzzles_done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// Progress through `files`, unless there is no terminal to show it on or someone is typing at it.
    pub(crate) fn start(files: &[PathBuf]) -> Option<Arc<Self>> {
        let is_typed = || files.iter().any(|file| input::is_standard_stream(file)) && io::stdin().is_terminal();
        (io::stderr().is_terminal() && !is_typed()).then(|| {
            let bytes = files.iter().map(|file| input::size(file)).sum();
            let [bytes_read, puzzles_read, puzzles_done] = Default::default();
            Arc::new(Self {
                began: Instant::now(),
                bytes,
                bytes_read,
                puzzles_read,
                puzzles_done,
                bar: OnceLock::new(),
            })
        })
    }

    /// Progress through a known number of puzzles.
    pub(crate) fn counting(puzzles: usize) -> Option<Arc<Self>> {
        Self::start(&[]).inspect(|progress| progress.read(0, puzzles))
    }

    /// Progress with no end to measure it against.
    pub(crate) fn endless() -> Option<Self> {
        Self::start(&[]).and_then(Arc::into_inner).map(|progress| Self { bytes: None, ..progress })
    }

    /// Shows what is going on, after the count.
    pub(crate) fn say(&self, message: impl FnOnce() -> String) {
        self.update().inspect(|bar| bar.set_message(message()));
    }

    /// The limits, with their searches reporting to `progress` if there is any.
    pub(crate) fn observe(progress: Option<&Arc<Self>>, limits: Limits) -> Limits {
        let Some(progress) = progress.cloned() else { return limits };
        limits.with_observer(move |interim| {
            let known = describe_interim(interim).map_or(String::new(), |known| format!(", {known}"));
            progress.say(|| format!("{} states{known}", HumanCount(interim.states)));
        })
    }

    pub(crate) fn read(&self, bytes: usize, puzzles: usize) {
        self.bytes_read.fetch_add(bytes as u64, Relaxed);
        self.puzzles_read.fetch_add(puzzles as u64, Relaxed);
    }

    /// Counts more puzzles as done, and keeps the bar out of the way while `print` writes their answers.
    pub(crate) fn done<T>(&self, puzzles: u64, print: impl FnOnce() -> T) -> T {
        self.puzzles_done.fetch_add(puzzles, Relaxed);
        match self.update() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// The same, if there is any `progress` to show.
    pub(crate) fn while_printing<T>(progress: Option<&Self>, puzzles: u64, print: impl FnOnce() -> T) -> T {
        match progress {
            Some(progress) => progress.done(puzzles, print),
            None => print(),
        }
    }

    pub(crate) fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }

    fn update(&self) -> Option<&ProgressBar> {
        if self.began.elapsed() < DELAY {
            return None;
        }
        let bar = self.bar.get_or_init(|| {
            let template =
                if self.bytes.is_some() { "[{bar:30}] {human_pos} done" } else { "{spinner} {human_pos} done" };
            let style = ProgressStyle::with_template(&format!("{template}, {{elapsed}}  {{wide_msg}}"));
            ProgressBar::no_length().with_style(style.expect("the template is valid").progress_chars("=> "))
        });
        // The puzzles still unread are taken to be the size of those read so far.
        let (read, puzzles) = (self.bytes_read.load(Relaxed).max(1), self.puzzles_read.load(Relaxed));
        bar.set_length((puzzles as f64 * self.bytes.unwrap_or(0).max(read) as f64 / read as f64) as u64);
        bar.set_position(self.puzzles_done.load(Relaxed));
        Some(bar)
    }
}
