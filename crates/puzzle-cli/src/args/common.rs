//! The options that several commands share.

use std::num::NonZero;

use clap::Args;

use super::selection::Selection;

#[derive(Debug, Args)]
pub(crate) struct Only {
    /// Just these puzzles of each file, counted from 1, as in 3,7-9 or 100-
    #[arg(long = "only", value_name = "LIST")]
    pub(crate) selection: Option<Selection>,
}

#[derive(Debug, Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl Threads {
    pub(crate) fn count(&self) -> usize {
        const MAX_THREADS: usize = 1024;
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get).min(MAX_THREADS)
    }
}
