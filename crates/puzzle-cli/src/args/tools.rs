//! The arguments of `check`, `show`, `convert` and `generate`.

use std::path::PathBuf;

use clap::Args;

use super::common::{Reading, Threads, number, speed};
use super::limits::LimitArgs;
use super::values::{GameName, Layout, Optimize, PlainFormat, Protocol, Target};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  puzzle check pushbox mazes.in mine.out
  ./mine < boards.in | puzzle check bloxorz boards.in - boards.out --exact
  puzzle check sokoban levels.xsb routes.txt --optimize pushes --format json
  puzzle check sokoban solved.sok
  puzzle check pushbox --protocol kattis mazes.in mazes.ans feedback/ < mine.out

Exit status: 0 accepted, 1 wrong, 2 malformed output, 3 the input, the jury's answer or the command
line is at fault, or a limit left a case undecided.")]
pub(crate) struct CheckArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles
    pub(crate) input: PathBuf,
    /// The answers to judge; - is standard input. Without it, Sokoban judges the solutions saved in INPUT
    pub(crate) output: Option<PathBuf>,
    /// The jury's answers, whose proved figures save solving again
    pub(crate) answer: Option<PathBuf>,
    /// A file to write the report to, as testlib does
    pub(crate) report: Option<PathBuf>,
    /// Also reject what differs from the judge's bytes in tie order or layout
    #[arg(long)]
    pub(crate) exact: bool,
    /// The judge's convention for arguments and exit status
    #[arg(long, value_enum, default_value_t)]
    pub(crate) protocol: Protocol,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: PlainFormat,
    /// Sokoban: what a route must make fewest [default: none]
    #[arg(long, value_enum, value_name = "GOAL")]
    pub(crate) optimize: Option<Optimize>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) threads: Threads,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  puzzle show pushbox mazes.in --only 3
  puzzle show bloxorz stages.blox --only 2 --output stage.svg
  puzzle show sokoban level.xsb --route rruLL --speed 2
  puzzle show bloxorz boards.in --heatmap")]
pub(crate) struct ShowArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles; none, or -, is standard input
    pub(crate) file: Option<PathBuf>,
    /// Begin where this route ends; it takes one puzzle
    #[arg(long, value_name = "ROUTE")]
    pub(crate) after: Option<String>,
    /// Draw this route instead of solving; it takes one puzzle
    #[arg(long, conflicts_with = "heatmap")]
    pub(crate) route: Option<String>,
    /// Write an SVG; it takes one puzzle
    #[arg(long, short, value_name = "FILE.svg")]
    pub(crate) output: Option<PathBuf>,
    /// Colour each cell by the fewest moves (for boxes, pushes) that reach it
    #[arg(long)]
    pub(crate) heatmap: bool,
    /// Moves a second
    #[arg(long, default_value_t = 5.0, value_name = "N", value_parser = speed)]
    pub(crate) speed: f64,
    /// Sokoban: what to make fewest [default: pushes-moves]
    #[arg(long, value_enum, value_name = "GOAL")]
    pub(crate) optimize: Option<Optimize>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  puzzle convert sokoban levels.slc --to sok > levels.sok
  puzzle convert bloxorz course.txt --tiles 'o-ST=.#XO' --to judge
  puzzle convert pushbox mazes.in --to json")]
pub(crate) struct ConvertArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    pub(crate) to: Target,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  puzzle generate pushbox --count 1000 --size 6x6 > mazes.in
  puzzle generate bloxorz --size 500x500 --layout winding --solvable --seed 7
  puzzle generate sokoban --size 9x9 --boxes 4 --hard")]
pub(crate) struct GenerateArgs {
    /// The game
    pub(crate) game: GameName,
    /// Rows and columns, with any border
    #[arg(long, default_value = "10x12", value_name = "RxC", value_parser = size)]
    pub(crate) size: (usize, usize),
    /// How many puzzles
    #[arg(long, default_value_t = 10, value_name = "N")]
    pub(crate) count: u64,
    /// The same seed gives the same bytes
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub(crate) seed: u64,
    /// The share of cells that are scattered walls, from 0 to 1 [default: varied]
    #[arg(long, visible_alias = "density", value_name = "SHARE", value_parser = |text: &str| number(text, 0.0, 1.0))]
    pub(crate) walls: Option<f64>,
    /// The family of floor plan
    #[arg(long, value_enum, default_value_t)]
    pub(crate) layout: Layout,
    /// Only puzzles that have a solution
    #[arg(long)]
    pub(crate) solvable: bool,
    /// Search for solvable puzzles with long optimal routes
    #[arg(long)]
    pub(crate) hard: bool,
    /// Sokoban: how many boxes [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) boxes: Option<u16>,
    #[command(flatten)]
    pub(crate) threads: Threads,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(rows, cols)| side(rows).zip(side(cols)));
    size.ok_or("expected rows and columns, as in 20x30")
}
