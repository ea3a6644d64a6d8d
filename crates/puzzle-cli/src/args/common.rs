//! The options that several commands share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use puzzle_kit::Expansion;
use puzzle_kit::reading::{Encoding, ReadOptions, Selection, Term, Tiles, encoding, tiles};

use super::help::{INPUT, LIMITS, OUTPUT, SEARCH};
use super::numbers::at_least_one;

// The options of every command that reads puzzles. A doc comment here would replace those commands' own in `--help`.
#[derive(Debug, Args)]
pub(crate) struct ReadArgs {
    /// Just these puzzles of each file, counted from 1, as in 3,7-9 or 100-
    #[arg(long, value_name = "LIST", help_heading = INPUT)]
    pub(crate) only: Option<Selection>,
    /// The encoding of files that do not say, as in gbk, shift_jis or windows-1251 [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = INPUT)]
    pub(crate) encoding: Option<&'static Encoding>,
    /// Another alphabet for the rows, a character for each, as in 'o-ST=.#XO'; or gym, ragen or reasoning-gym
    #[arg(long, value_name = "FROM=TO", value_parser = tiles, allow_hyphen_values = true, help_heading = INPUT)]
    pub(crate) tiles: Option<Tiles>,
}

impl ReadArgs {
    pub(crate) fn options(&self, expansion: Expansion) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.only.clone_from(&self.only);
        options.tiles = self.tiles.clone().unwrap_or_default();
        options.expansion = expansion;
        options.vocabulary = word_for;
        options
    }
}

/// What the kit's messages advise, in the words of this command line.
fn word_for(term: Term) -> Option<String> {
    Some(match term {
        Term::Tiles => "--tiles FROM=TO".into(),
        Term::Encoding => "--encoding".into(),
        Term::Only => "--only".into(),
        Term::Game(game) => format!("`puzzle {game}`"),
        _ => return None,
    })
}

#[derive(Debug, Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = LIMITS)]
    threads: Option<NonZero<usize>>,
}

impl Threads {
    pub(crate) fn count(&self) -> usize {
        const MAX_THREADS: usize = 1024;
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get).min(MAX_THREADS)
    }
}

// What the solving commands, `analyze` and `rate` share. A doc comment here would replace their own in `--help`.
#[derive(Debug, Args)]
pub(crate) struct BatchArgs {
    /// The puzzles; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub(crate) files: Vec<PathBuf>,
    /// Answer from where this route ends; it takes one puzzle
    #[arg(long, value_name = "ROUTE", help_heading = INPUT)]
    pub(crate) after: Option<String>,
    #[command(flatten)]
    pub(crate) reading: ReadArgs,
    #[command(flatten)]
    pub(crate) threads: Threads,
    /// Write to this file, which may be the input: it is replaced only when the new one is whole
    #[arg(long, short, value_name = "FILE", help_heading = OUTPUT)]
    pub(crate) output: Option<PathBuf>,
    /// Report the algorithm, the states searched and the time
    #[arg(long, help_heading = OUTPUT)]
    pub(crate) stats: bool,
}

// Where a Sokoban search starts. A doc comment here would replace the command's own in `--help`.
#[derive(Debug, Args)]
pub(crate) struct KnownArgs {
    /// Start from this solution, and give one that is no worse; it takes one level
    #[arg(long, value_name = "ROUTE", help_heading = SEARCH)]
    pub(crate) improve: Option<String>,
    /// Do not start from the solutions that are saved in the file
    #[arg(long, help_heading = SEARCH)]
    pub(crate) ignore_saved: bool,
}

// Where `play` keeps what it remembers. A doc comment here would replace the command's own in `--help`.
#[derive(Debug, Args)]
pub(crate) struct ProgressArgs {
    /// The file of your wins and games in progress [default: puzzle/progress.json in your data folder]
    #[arg(id = "progress", long = "progress", value_name = "FILE", help_heading = "Play")]
    pub(crate) file: Option<PathBuf>,
}
