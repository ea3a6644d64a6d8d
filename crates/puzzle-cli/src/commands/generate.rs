//! `puzzle generate`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use puzzle_kit::text::printable;
use puzzle_kit::{Distinct, Game, GenerateError, Generator};

use crate::args::{GenerateArgs, usage_error};
use crate::batch::{self, Feeder, Work};
use crate::io::write_stdout;
use crate::status::DONE;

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

pub(crate) fn run(args: &GenerateArgs) -> Result<u8> {
    let game = Game::from(args.game);
    if args.boxes.is_some() && game != Game::Sokoban {
        return Err(usage_error("--boxes is for sokoban only"));
    } else if args.title.is_some() && game.has_judge() {
        return Err(usage_error("--title is for sokoban only: a judge's input has no titles"));
    }
    let mut generator = Generator::new(game, args.size);
    generator.seed = args.seed;
    generator.boxes = args.boxes.map_or(generator.boxes, usize::from);
    generator.recipe.layout = args.layout.into();
    generator.recipe.walls = args.walls;
    generator.recipe.solvable = args.solvable;
    generator.recipe.hard = args.hard;
    generator.recipe.impossible = args.impossible;
    generator.check().with_context(|| format!("cannot generate at {}", args.size))?;
    write_all(&Generating { generator, args, has_enough: (args.count == 0).into() })?;
    write_stdout(if game.has_judge() { b"0 0\n" } else { b"" }).map(|()| DONE)
}

fn write_all(generating: &Generating) -> Result<()> {
    let Generating { args, has_enough, generator } = generating;
    let (rows, cols) = args.size.most;
    let feed = |feeder: &Feeder<_>| {
        let indices = 0..if args.distinct { u64::MAX } else { args.count };
        for index in indices.take_while(|_| !feeder.has_failed() && !has_enough.load(Relaxed)) {
            feeder.push(index, rows.saturating_mul(cols).min(1 << 30), args.hard || args.solvable || args.impossible);
        }
    };
    let (mut distinct, mut written) = (Distinct::default(), 0);
    let write = |Output { puzzles, failure }| {
        let (mut text, mut is_new) = (String::new(), Ok(true));
        for puzzle in puzzles {
            if written == args.count || is_new.is_err() {
                break;
            }
            is_new = if args.distinct { distinct.admit(&puzzle) } else { Ok(true) };
            if is_new == Ok(true) {
                written += 1;
                text += &if generator.game.has_judge() { puzzle } else { named(&puzzle, written, generating) };
            }
        }
        has_enough.store(written == args.count, Relaxed);
        write_stdout(text.as_bytes())?;
        is_new.map_err(|error| anyhow!("{error} at {}: try a larger size", args.size))?;
        let Some(error) = failure.filter(|_| written < args.count) else { return Ok(()) };
        Err(error).with_context(|| format!("cannot generate puzzle {} at {}", written + 1, args.size))
    };
    batch::run(generating, args.threads.count(), feed, write)
}

/// A level under its number, or over a title that has the arguments to make it again.
fn named(level: &str, number: u64, Generating { args, generator, .. }: &Generating) -> String {
    let Some(name) = &args.title else { return format!("; {number}\n\n{level}\n") };
    let layout = args.layout.to_possible_value().map_or(String::new(), |layout| layout.get_name().into());
    let boxes = generator.boxes;
    let mut options = format!("--seed {} --size {} --boxes {boxes} --layout {layout}", args.seed, args.size);
    options.extend(args.walls.map(|walls| format!(" --walls {walls}")));
    let flags = [(args.hard, " --hard"), (args.impossible, " --impossible"), (args.distinct, " --distinct")];
    options.extend(flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)));
    let title = format!("{} {number}", printable(name));
    format!("{level}Title: {} (puzzle generate sokoban {options})\n\n", title.trim())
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
        match self.generator.puzzle(index) {
            Ok(puzzle) if puzzle.game().has_judge() => output.puzzles.push(puzzle.with_header()),
            Ok(puzzle) => output.puzzles.push(puzzle.to_string()),
            Err(error) => output.failure = Some(error),
        }
    }
}
