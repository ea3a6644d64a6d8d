//! `puzzle generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::text::check_size;

use crate::args::{GenerateArgs, Size, usage_error};
use crate::batch::{self, Feeder, Work};
use crate::game::Generates;
use crate::io::{printable, write_stdout};
use crate::status::DONE;

const DEFAULT_BOXES: usize = 3;
/// How many sizes of a range are tried for one puzzle. Some may be too small for it.
const SIZE_TRIES: usize = 64;
/// With `--distinct`, so many repeats in a row show that there are too few such puzzles.
const MAX_REPEATS: usize = 5000;

type Generator = fn(&Recipe, usize, u64, u64) -> Result<String, GenerateError>;

struct Generating<'a> {
    generator: Generator,
    args: &'a GenerateArgs,
    has_enough: AtomicBool,
}

/// The puzzles of a batch, up to the first that cannot be made.
#[derive(Default)]
struct Output {
    puzzles: Vec<String>,
    failure: Option<GenerateError>,
}

pub(crate) fn run<G: Generates>(args: &GenerateArgs) -> Result<u8> {
    if args.boxes.is_some() && !G::HAS_MANY_BOXES {
        return Err(usage_error("--boxes is for sokoban only"));
    } else if args.title.is_some() && G::HAS_JUDGE {
        return Err(usage_error("--title is for sokoban only: a judge's input has no titles"));
    }
    let ((rows, cols), (side, cells)) = (args.size.most, G::MAX_SIZE);
    check_size(rows, cols, side, cells).with_context(|| format!("cannot generate at {}", args.size))?;
    let generator: Generator =
        |recipe, boxes, seed, index| Ok(G::as_input(&G::generate(recipe, boxes, seed, index)?, G::HAS_JUDGE));
    write_all(&Generating { generator, args, has_enough: (args.count == 0).into() }, !G::HAS_JUDGE)?;
    write_stdout(if G::HAS_JUDGE { b"0 0\n" } else { b"" }).map(|()| DONE)
}

fn write_all(generating: &Generating, is_named: bool) -> Result<()> {
    let Generating { args, has_enough, .. } = generating;
    let (rows, cols) = args.size.most;
    let feed = |feeder: &Feeder<_>| {
        let indices = 0..if args.distinct { u64::MAX } else { args.count };
        for index in indices.take_while(|_| !feeder.has_failed() && !has_enough.load(Relaxed)) {
            feeder.push(index, rows.saturating_mul(cols).min(1 << 30), args.hard || args.solvable || args.impossible);
        }
    };
    // Two puzzles that hash alike would only cost the second its place.
    let (mut seen, mut repeats, mut written) = (HashSet::new(), 0, 0);
    let write = |Output { puzzles, failure }| {
        let mut text = String::new();
        for puzzle in puzzles {
            if written == args.count || repeats == MAX_REPEATS {
                break;
            } else if args.distinct && !seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle)) {
                repeats += 1;
            } else {
                (written, repeats) = (written + 1, 0);
                text += &if is_named { named(&puzzle, written, args) } else { puzzle };
            }
        }
        has_enough.store(written == args.count, Relaxed);
        write_stdout(text.as_bytes())?;
        ensure!(repeats < MAX_REPEATS, "only {written} distinct puzzles turned up at {}: try a larger size", args.size);
        let Some(error) = failure.filter(|_| written < args.count) else { return Ok(()) };
        Err(error).with_context(|| format!("cannot generate puzzle {} at {}", written + 1, args.size))
    };
    batch::run(generating, args.threads.count(), feed, write)
}

/// A level under its number, or over a title that has the arguments to make it again.
fn named(level: &str, number: u64, args: &GenerateArgs) -> String {
    let Some(name) = &args.title else { return format!("; {number}\n\n{level}\n") };
    let layout = args.layout.to_possible_value().map_or(String::new(), |layout| layout.get_name().into());
    let boxes = args.boxes.map_or(DEFAULT_BOXES, usize::from);
    let mut options = format!("--seed {} --size {} --boxes {boxes} --layout {layout}", args.seed, args.size);
    options.extend(args.walls.map(|walls| format!(" --walls {walls}")));
    let flags = [(args.hard, " --hard"), (args.impossible, " --impossible"), (args.distinct, " --distinct")];
    options.extend(flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)));
    let title = format!("{} {number}", printable(name));
    format!("{level}Title: {} (puzzle generate sokoban {options})\n\n", title.trim())
}

impl Generating<'_> {
    /// Puzzle `index`. Its size has dice of its own, so a puzzle is the same whether that was drawn or given.
    fn generate(&self, index: u64) -> Result<String, GenerateError> {
        let args = self.args;
        let ([heights, widths], mut dice) = (args.size.ranges(1), Dice::new(!args.seed, index));
        if heights.start() < heights.end() || widths.start() < widths.end() {
            for _ in 0..SIZE_TRIES {
                let mut side = |range: &RangeInclusive<usize>| {
                    range.start() + dice.below((range.end() - range.start() + 1).min(1 << 30))
                };
                if let Ok(puzzle) = self.generate_at((side(&heights), side(&widths)), index) {
                    return Ok(puzzle);
                }
            }
        }
        self.generate_at(args.size.most, index)
    }

    fn generate_at(&self, (rows, cols): Size, index: u64) -> Result<String, GenerateError> {
        let (args, mut recipe) = (self.args, Recipe::new(rows, cols));
        recipe.layout = args.layout.into();
        recipe.walls = args.walls;
        recipe.solvable = args.solvable;
        recipe.hard = args.hard;
        recipe.impossible = args.impossible;
        (self.generator)(&recipe, args.boxes.map_or(DEFAULT_BOXES, usize::from), args.seed, index)
    }
}

impl Work for Generating<'_> {
    type Job = u64;
    type Worker = ();
    type Output = Output;

    fn worker(&self) {}

    fn bytes(output: &Output) -> usize {
        output.puzzles.iter().map(|puzzle| size_of::<String>() + puzzle.capacity()).sum()
    }

    fn run(&self, (): &mut (), &index: &u64, output: &mut Output) {
        if output.failure.is_some() || self.has_enough.load(Relaxed) {
            return;
        }
        match self.generate(index) {
            Ok(puzzle) => output.puzzles.push(puzzle),
            Err(error) => output.failure = Some(error),
        }
    }
}
