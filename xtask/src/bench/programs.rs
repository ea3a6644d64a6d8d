//! Whole programs, with their start-up and their input and output: `puzzle` beside a textbook solution in C++.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Workload, best_time, milliseconds};

/// Times the command `game` beside `baselines/SOURCE.cpp`, on the workloads that are small enough for a plain search.
pub(super) fn table(title: &str, game: &str, source: &str, workloads: &[&Workload]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let Some(baseline) = compile(source, folder.path())? else {
        println!("\nThere is no C++ compiler, so {source}.cpp is not run. `CXX` names one.");
        return Ok(());
    };
    let (puzzle, input) = (crate::release_binary()?, folder.path().join("input"));
    println!("\n| {title}, ms | `puzzle` | on two threads | C++ | times |\n|---|--:|--:|--:|--:|");
    for workload in workloads.iter().filter(|workload| workload.columns > 1) {
        fs::write(&input, (workload.make)()?)?;
        let (one, ours) = time(&puzzle, &[game, "--threads", "1"], &input)?;
        let (two, again) = time(&puzzle, &[game, "--threads", "2"], &input)?;
        let (plain, theirs) = time(&baseline, &[], &input)?;
        ensure!(
            ours == again && ours.lines().map(gist).eq(theirs.lines().map(gist)),
            "C++ disagrees on {}",
            workload.name
        );
        let times = [one, two, plain].map(milliseconds).join(" | ");
        println!("| {} | {times} | {:.0} |", workload.name, plain.div_duration_f64(one));
    }
    Ok(())
}

/// The program, unless there is no compiler.
fn compile(source: &str, folder: &Path) -> Result<Option<PathBuf>> {
    let (mut compiler, program) = (Command::new(std::env::var_os("CXX").unwrap_or("c++".into())), folder.join(source));
    compiler.args(["-O2", "-std=c++17", "-o"]).arg(&program);
    let Ok(status) = compiler.arg(crate::root().join(format!("xtask/baselines/{source}.cpp"))).status() else {
        return Ok(None);
    };
    ensure!(status.success(), "cannot compile {source}.cpp");
    Ok(Some(program))
}

/// The best time by the wall clock, and the answers.
fn time(program: &Path, arguments: &[&str], input: &Path) -> Result<(Duration, String)> {
    let output = input.with_extension("out");
    let run =
        || Command::new(program).args(arguments).stdin(File::open(input)?).stdout(File::create(&output)?).status();
    let (time, status) = best_time(run);
    ensure!(status?.success(), "{} failed", program.display());
    Ok((time, fs::read_to_string(output)?))
}

/// A line of output, with the routes that are as good as each other made the same.
fn gist(line: &str) -> String {
    let is_route = line.chars().all(|letter| "nswe".contains(letter.to_ascii_lowercase()));
    if is_route { format!("{} of {}", line.matches(char::is_uppercase).count(), line.len()) } else { line.into() }
}
