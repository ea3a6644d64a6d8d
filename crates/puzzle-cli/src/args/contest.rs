//! The arguments of `check`, `stress` and `validate`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use puzzle_kit::agent::Actions;
use puzzle_kit::judging::Strictness;
use puzzle_kit::{Scoring, Sizes};

use super::common::{ReadArgs, Threads};
use super::help::{OUTPUT, TEMPLATE};
use super::limits::LimitArgs;
use super::numbers::{at_least_one, memory, time, whole_number};
use super::usage_error;
use super::values::{GameName, Optimize, PlainFormat, Protocol};

const JUDGING: &str = "Judging";
const PROTOCOL: &str = "Contest systems";

// How closely an output must keep to the judge's.
#[derive(Debug, Args)]
pub(crate) struct StrictnessArgs {
    /// Take only the judge's own output format for an answer
    #[arg(long, help_heading = JUDGING)]
    strict: bool,
    /// Also reject what differs from the judge's bytes in tie order or layout
    #[arg(long, help_heading = JUDGING)]
    exact: bool,
}

impl From<&StrictnessArgs> for Strictness {
    fn from(&StrictnessArgs { strict, exact }: &StrictnessArgs) -> Self {
        Self { strict, exact, ..Self::default() }
    }
}

/// Refuses to hold answers to a judge's format, unless they are to a judge's input.
pub(crate) fn require_judge(strictness: Strictness, is_judge: bool) -> anyhow::Result<()> {
    match strictness {
        _ if is_judge => Ok(()),
        Strictness { exact: true, .. } => {
            Err(usage_error("--exact is for a judge's input: no judge compares bytes for this one"))
        }
        Strictness { strict: true, .. } => {
            Err(usage_error("--strict is for a judge's input: this one has no format of its own"))
        }
        _ => Ok(()),
    }
}

// What testlib's callers say of the test at hand. It makes no difference here.
#[derive(Debug, Args)]
struct TestName {
    /// Accepted from testlib's callers, as --group is, and ignored
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = PROTOCOL)]
    testset: Option<String>,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    group: Option<String>,
}

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle check pushbox mazes.in mine.out
  ./mine < boards.in | puzzle check bloxorz boards.in - boards.out --exact
  puzzle check sokoban levels.xsb routes.txt --optimize pushes --format json
  puzzle check sokoban solved.sok
  ./agent | puzzle check sokoban --optimize moves --bumps --actions udlr --format json
  puzzle check pushbox --protocol kattis mazes.in mazes.ans feedback/ < mine.out", after_help = "\
Exit status: 0 accepted, 1 wrong, 2 malformed output, 3 the input, the jury's answer or the command
line is at fault, or a limit left a case undecided. With --protocol kattis the files are INPUT ANSWER
FEEDBACK_DIR, the output is standard input, and the status is 42 accepted, 43 wrong or 3.")]
pub(crate) struct CheckArgs {
    /// The game
    pub(crate) game: GameName,
    /// The puzzles; none, or -, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub(crate) input: PathBuf,
    /// The answers to judge; - is standard input. Without it, they are in INPUT: a route in each line of JSON, or Sokoban's saved solutions
    pub(crate) output: Option<PathBuf>,
    /// The jury's answers, which save solving again
    pub(crate) answer: Option<PathBuf>,
    /// A file to write a copy of the report to, as testlib does
    pub(crate) report: Option<PathBuf>,
    /// Kattis: the problem's own flags
    #[arg(value_name = "FLAG", allow_negative_numbers = true)]
    pub(crate) flags: Vec<String>,
    /// Write the report as XML; testlib's -appes is the same
    #[arg(long, requires = "report", help_heading = PROTOCOL)]
    pub(crate) appes: bool,
    #[command(flatten)]
    pub(crate) strictness: StrictnessArgs,
    /// A blocked step counts as a move and does nothing, and the game ends at the first win
    #[arg(long, conflicts_with_all = ["strict", "exact"], help_heading = JUDGING)]
    bumps: bool,
    /// Routes may be numbers: udlr makes 0 up and 3 right, s swaps and - waits; or gym-sokoban for its nine
    #[arg(long, value_name = "ORDER", allow_hyphen_values = true, conflicts_with_all = ["strict", "exact"], help_heading = JUDGING)]
    actions: Option<Actions>,
    #[command(flatten)]
    test: TestName,
    /// The judge's convention for arguments and exit status
    #[arg(long, value_enum, default_value_t, help_heading = PROTOCOL)]
    pub(crate) protocol: Protocol,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t, help_heading = OUTPUT)]
    pub(crate) format: PlainFormat,
    /// Sokoban: what a route must make fewest [default: none]
    #[arg(long, value_enum, value_name = "GOAL", help_heading = JUDGING)]
    pub(crate) optimize: Option<Optimize>,
    #[command(flatten)]
    pub(crate) reading: ReadArgs,
    #[command(flatten)]
    pub(crate) threads: Threads,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

impl CheckArgs {
    pub(crate) fn scoring(&self) -> anyhow::Result<Scoring> {
        let checked = self.actions.as_ref().map(|actions| actions.check(self.game.into())).transpose();
        checked.map_err(|error| usage_error(&format!("--actions: {error}")))?;
        let mut scoring = Scoring::default();
        (scoring.bumps, scoring.actions) = (self.bumps, self.actions.clone());
        // It takes a search, and only JSON has a place for what that finds.
        scoring.partial_credit = self.format == PlainFormat::Json;
        Ok(scoring)
    }
}

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle stress pushbox -- ./mine > failing.in
  puzzle stress bloxorz --size ..50x50 --duration 1m -- python3 mine.py
  puzzle stress sokoban --optimize pushes -- java -cp . Solver", after_help = "\
Standard output is the smallest failing input, and standard error explains it.
Exit status: 0 nothing was found, 1 a failure was found, 3 it could not run.")]
pub(crate) struct StressArgs {
    /// The game
    pub(crate) game: GameName,
    /// The program and its arguments. It gets no shell, and reads the input from standard input
    #[arg(last = true, required = true)]
    pub(crate) command: Vec<OsString>,
    /// The same seed tries the same inputs
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = whole_number, help_heading = "Inputs to try")]
    pub(crate) seed: u64,
    /// How long to look for a failure
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = time, help_heading = "Inputs to try")]
    pub(crate) duration: Duration,
    /// The time that the program may take for one input
    #[arg(long, default_value = "5s", value_name = "TIME", value_parser = time, help_heading = "Limits of the program")]
    pub(crate) time_limit: Duration,
    /// The memory that the program may use
    #[arg(long, default_value = "1GiB", value_name = "BYTES", value_parser = memory, help_heading = "Limits of the program")]
    pub(crate) memory_limit: usize,
    /// The sizes to try, as in 5x5..9x9 or ..50x50 [default: the statement's; Sokoban: ..8x8]
    #[arg(long, value_name = "SIZE", help_heading = "Inputs to try")]
    pub(crate) size: Option<Sizes>,
    /// The most cases in one input
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = "Inputs to try")]
    pub(crate) max_cases: Option<NonZero<usize>>,
    #[command(flatten)]
    pub(crate) strictness: StrictnessArgs,
    /// Sokoban: what a route must make fewest [default: none]
    #[arg(long, value_enum, value_name = "GOAL", help_heading = JUDGING)]
    pub(crate) optimize: Option<Optimize>,
    /// If nothing is found, write the input that took longest to this file
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub(crate) slowest: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(help_template = TEMPLATE, before_help = "\
Examples:
  puzzle validate bloxorz tests/*.in
  puzzle validate pushbox --size ..50x50 --max-cases 100 < mazes.in
  puzzle validate pushbox --protocol kattis < mazes.in", after_help = "\
Exit status: 0 valid and 3 faulty, or with --protocol kattis 42 and 43. If it cannot run, 3.")]
#[command(mut_arg("only", |only| only.hide(true)))]
pub(crate) struct ValidateArgs {
    /// The game
    pub(crate) game: GameName,
    /// The inputs; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub(crate) files: Vec<PathBuf>,
    /// The sizes that a case may have, as in 5x5..9x9 or ..50x50 [default: 3x3..500x500 for Bloxorz, 1x1..20x20 for Pushing Boxes]
    #[arg(long, value_name = "SIZE", help_heading = "What is promised")]
    pub(crate) size: Option<Sizes>,
    /// The most cases that the input may have
    #[arg(long, value_name = "N", value_parser = at_least_one, help_heading = "What is promised")]
    pub(crate) max_cases: Option<NonZero<usize>>,
    /// The judge's convention for the exit status
    #[arg(long, value_enum, default_value_t, help_heading = PROTOCOL)]
    pub(crate) protocol: Protocol,
    #[command(flatten)]
    test: TestName,
    // Polygon asks for these too. It reads the overview, which lists no bounds here.
    #[arg(long = "testOverviewLogFileName", hide = true)]
    pub(crate) overview: Option<PathBuf>,
    #[arg(long = "testMarkupFileName", aliases = ["testCase", "testCaseFileName"], hide = true)]
    markup: Vec<OsString>,
    #[command(flatten)]
    pub(crate) reading: ReadArgs,
}
