//! Chores of this workspace: `cargo xtask --help`.

mod bench;
mod fit;
mod score;
mod snapshots;
mod stall;
mod web;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Rewrite the snapshots beside the fixtures, and remove those that have none
    Snapshots {
        /// Change nothing, and fail on any difference
        #[arg(long)]
        check: bool,
    },
    /// Time the judge solvers beside the plain algorithms, and beside C++ if there is a compiler
    Bench(bench::Args),
    /// Count the Sokoban levels of a collection that are solved and proved, on one thread
    Score(score::Args),
    /// Show where the searches stand on a Sokoban level that they do not solve in time
    Stall(stall::Args),
    /// Fit the Sokoban rating to a record of who solved which level
    Fit(fit::Args),
    /// Build the page, as a static site in target/web
    Web {
        /// Then serve it on the loopback address
        #[arg(long)]
        serve: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Snapshots { check } => snapshots::run(check),
        Task::Bench(_) | Task::Stall(_) if cfg!(debug_assertions) => run(cargo()
            .args(["run", "--quiet", "--release", "--package", "xtask", "--"])
            .args(std::env::args_os().skip(1))),
        Task::Web { serve } => web::run(serve),
        Task::Bench(args) => bench::run(&args),
        Task::Score(args) => score::run(&args),
        Task::Fit(args) => fit::run(&args),
        Task::Stall(args) => stall::run(&args),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// Builds `puzzle` for release, and says where it is.
fn release_binary() -> Result<PathBuf> {
    run(cargo().args(["build", "--quiet", "--release"]))?;
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    Ok(target.join(format!("release/puzzle{}", std::env::consts::EXE_SUFFIX)))
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{:?} failed", command.get_args().collect::<Vec<_>>());
    Ok(())
}
