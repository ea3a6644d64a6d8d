//! `cargo xtask fit`: the weights of the Sokoban rating, from a record of who solved which level.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pushbox_solver::Limits;
use pushbox_solver::sokoban::{Level, rate};
use serde::Deserialize;

const FOLDS: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// JSON Lines, each with a `board` as a list of rows, and how many people `played` and `solved` it
    players: PathBuf,
}

#[derive(Deserialize)]
struct Record {
    board: Vec<String>,
    played: f64,
    solved: f64,
}

struct Sample {
    /// A one, the logarithm of the runs, the dead share, and the logarithm of the moves.
    measures: [f64; 4],
    difficulty: f64,
    failed: f64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let text =
        std::fs::read_to_string(&args.players).with_context(|| format!("cannot read {}", args.players.display()))?;
    let mut samples = Vec::new();
    for line in text.lines() {
        let Record { board, played, solved } = serde_json::from_str(line)?;
        let level: Level = board.join("\n").parse()?;
        let rating = rate(&level, level.solve().route().context("a level was not solved")?, &Limits::default());
        let Some((runs, dead)) = rating.runs.zip(rating.dead) else { continue };
        let measures = [1.0, (runs.max(1) as f64).ln(), dead, (rating.moves.max(1) as f64).ln()];
        samples.push(Sample { measures, difficulty: rating.difficulty, failed: 1.0 - solved / played });
    }
    ensure!(samples.len() >= 2 * FOLDS, "only {} levels could be searched whole", samples.len());

    // Each level is predicted by weights that were fitted without it.
    let held_out = |(place, sample): (usize, &Sample)| {
        let others = samples.iter().enumerate().filter(|(other, _)| other % FOLDS != place % FOLDS);
        least_squares(others.map(|(_, sample)| sample)).iter().zip(sample.measures).map(|(a, b)| a * b).sum()
    };
    let failed: Vec<f64> = samples.iter().map(|sample| sample.failed).collect();
    let correlation = |values: Vec<f64>| spearman(&values, &failed);
    println!("{} levels; weights {:.3?}", samples.len(), least_squares(samples.iter()));
    println!("Spearman correlation with the share who failed:");
    println!("  {:.3} the rating as it is", correlation(samples.iter().map(|sample| sample.difficulty).collect()));
    println!(
        "  {:.3} cross-validated in {FOLDS} folds",
        correlation(samples.iter().enumerate().map(held_out).collect())
    );
    println!("  {:.3} the moves alone", correlation(samples.iter().map(|sample| sample.measures[3]).collect()));
    Ok(())
}

/// Solves the normal equations by elimination.
fn least_squares<'a>(samples: impl Iterator<Item = &'a Sample>) -> [f64; 4] {
    let mut rows = [[0.0; 5]; 4];
    for &Sample { measures: [a, b, c, d], failed, .. } in samples {
        for (row, factor) in rows.iter_mut().zip([a, b, c, d]) {
            row.iter_mut().zip([a, b, c, d, failed]).for_each(|(sum, value)| *sum += factor * value);
        }
    }
    for column in 0..4 {
        let pivot = rows[column].map(|value| value / rows[column][column]);
        rows = rows.map(|row| std::array::from_fn(|at| row[at] - row[column] * pivot[at]));
        rows[column] = pivot;
    }
    rows.map(|row| row[4])
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    // Twice a value's rank, less twice the mean rank. Ties share theirs.
    let ranks = |values: &[f64]| -> Vec<f64> {
        values.iter().map(|value| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum()).collect()
    };
    let (one, other) = (ranks(one), ranks(other));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}
