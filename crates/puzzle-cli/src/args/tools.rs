//! The arguments of `show`, `convert` and `generate`.

use std::path::PathBuf;

use clap::Args;
use puzzle_kit::Sizes;

use super::common::{ReadArgs, Threads, number, speed, whole_number};
use super::help::{INPUT, OUTPUT, SEARCH, TEMPLATE};
use super::limits::LimitArgs;
use super::values::{GameName, LayoutName, Optimize, PlainSearch, TargetName};

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle show pushbox mazes.in --only 3
  puzzle show bloxorz stages.blox --only 2 --output stage.svg
  puzzle show sokoban level.xsb --route rruLL --speed 2
  puzzle show bloxorz boards.in --heatmap
  puzzle show bloxorz boards.in --visited")]
pub(crate) struct ShowArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles; none, or -, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub(crate) file: PathBuf,
    /// Begin where this route ends; it takes one puzzle
    #[arg(long, value_name = "ROUTE", help_heading = INPUT)]
    pub(crate) after: Option<String>,
    /// Draw this route instead of solving; it takes one puzzle
    #[arg(long, conflicts_with = "heatmap", help_heading = "What to draw")]
    pub(crate) route: Option<String>,
    /// Write an SVG; it takes one puzzle
    #[arg(long, short, value_name = "FILE.svg", help_heading = OUTPUT)]
    pub(crate) output: Option<PathBuf>,
    /// Colour each cell by the fewest moves (for boxes, pushes) that reach it
    #[arg(long, help_heading = "What to draw")]
    pub(crate) heatmap: bool,
    /// Bloxorz: mark the cells that the plain searches visit, and from which end
    #[arg(long, conflicts_with_all = ["heatmap", "route", "after"], help_heading = "What to draw")]
    pub(crate) visited: bool,
    /// With --visited: just this search [default: both]
    #[arg(long, value_enum, value_name = "NAME", requires = "visited", help_heading = "What to draw")]
    pub(crate) algorithm: Option<PlainSearch>,
    /// Moves a second
    #[arg(long, default_value_t = 5.0, value_name = "N", value_parser = speed, help_heading = OUTPUT)]
    pub(crate) speed: f64,
    /// Sokoban: what to make fewest [default: pushes-moves]
    #[arg(long, value_enum, value_name = "GOAL", help_heading = SEARCH)]
    pub(crate) optimize: Option<Optimize>,
    #[command(flatten)]
    pub(crate) reading: ReadArgs,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle convert sokoban levels.slc --to sok > levels.sok
  puzzle convert bloxorz course.txt --tiles 'o-ST=.#XO' --to judge
  puzzle convert pushbox mazes.in --to json")]
pub(crate) struct ConvertArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub(crate) files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, visible_alias = "format", value_enum, value_name = "FORMAT", help_heading = OUTPUT)]
    pub(crate) to: TargetName,
    /// Write to this file, which may be the input: it is replaced only when the new one is whole
    #[arg(long, short, value_name = "FILE", help_heading = OUTPUT)]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: ReadArgs,
}

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle generate pushbox --count 1000 --size 6x6 > mazes.in
  puzzle generate bloxorz --size 500x500 --layout winding --solvable --seed 7
  puzzle generate pushbox --size 3x3..20x20 --impossible --distinct
  puzzle generate sokoban --size 9x9 --boxes 4 --hard --title")]
pub(crate) struct GenerateArgs {
    /// The game
    pub(crate) game: GameName,
    /// Rows and columns, with any border; or a range, as in 3x3..20x20
    #[arg(long, default_value = "10x12", value_name = "SIZE", help_heading = "What to make")]
    pub(crate) size: Sizes,
    /// How many puzzles
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = whole_number, help_heading = "What to make")]
    pub(crate) count: u64,
    /// The same seed gives the same bytes
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = whole_number, help_heading = "What to make")]
    pub(crate) seed: u64,
    /// The share of cells that are scattered walls, from 0 to 1 [default: varied]
    #[arg(long, visible_alias = "density", value_name = "SHARE", value_parser = |text: &str| number(text, 0.0, 1.0), help_heading = "What to make")]
    pub(crate) walls: Option<f64>,
    /// The family of floor plan
    #[arg(long, value_enum, default_value_t, help_heading = "What to make")]
    pub(crate) layout: LayoutName,
    /// Only puzzles that have a solution
    #[arg(long, help_heading = "Which to keep")]
    pub(crate) solvable: bool,
    /// Search for solvable puzzles with long optimal routes
    #[arg(long, help_heading = "Which to keep")]
    pub(crate) hard: bool,
    /// Only puzzles that have no solution
    #[arg(long, conflicts_with_all = ["solvable", "hard"], help_heading = "Which to keep")]
    pub(crate) impossible: bool,
    /// No puzzle twice
    #[arg(long, help_heading = "Which to keep")]
    pub(crate) distinct: bool,
    /// Sokoban: give each level a title that says how it was made, after any NAME
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "", help_heading = OUTPUT)]
    pub(crate) title: Option<String>,
    /// Sokoban: how many boxes [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "What to make")]
    pub(crate) boxes: Option<u16>,
    #[command(flatten)]
    pub(crate) threads: Threads,
}
