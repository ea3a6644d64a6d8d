//! `cargo xtask stall`: shows how far each search has come on a level that is not solved in time.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use pushbox_solver::Limits;
use pushbox_solver::sokoban::{Reader, Solver};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The collection
    levels: PathBuf,
    /// The level's number in it
    level: NonZeroUsize,
    /// How long to search
    #[arg(long, default_value = "1")]
    seconds: f64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let file = File::open(&args.levels).with_context(|| format!("cannot open {}", args.levels.display()))?;
    let level = Reader::new(file).nth(args.level.get() - 1).context("the collection has fewer levels")??;
    let limits = Limits::default().with_time(Duration::try_from_secs_f64(args.seconds)?);
    print!("{level}\n{}", Solver::new().with_limits(limits).describe_search(&level));
    Ok(())
}
