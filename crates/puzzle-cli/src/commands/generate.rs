//! `puzzle generate`.

use anyhow::{Context, Result};
use grid_core::random::{GenerateError, Recipe};

use crate::args::{GenerateArgs, usage_error};
use crate::batch::{self, Feeder, Work};
use crate::game::Generates;
use crate::io::write_stdout;

const DEFAULT_BOXES: usize = 3;

type Generator = fn(&Recipe, &GenerateArgs, u64) -> Result<String, GenerateError>;

struct Generating<'a> {
    generator: Generator,
    args: &'a GenerateArgs,
    recipe: Recipe,
}

/// The puzzles of a batch, up to the first that cannot be made.
#[derive(Default)]
struct Output {
    text: String,
    failure: Option<(u64, GenerateError)>,
}

pub(crate) fn run<G: Generates>(args: &GenerateArgs) -> Result<u8> {
    if args.boxes.is_some() && !G::HAS_MANY_BOXES {
        return Err(usage_error("--boxes is for sokoban only"));
    }
    write_all(args, generate_text::<G>)?;
    write_stdout(if G::HAS_JUDGE { b"0 0\n" } else { b"" }).map(|()| 0)
}

/// One puzzle, under its header or else its number.
fn generate_text<G: Generates>(recipe: &Recipe, args: &GenerateArgs, index: u64) -> Result<String, GenerateError> {
    let puzzle = G::generate(recipe, args.boxes.map_or(DEFAULT_BOXES, usize::from), args.seed, index)?;
    Ok(if G::HAS_JUDGE { G::as_input(&puzzle, true) } else { format!("; {}\n\n{puzzle}\n", index + 1) })
}

fn write_all(args: &GenerateArgs, generator: Generator) -> Result<()> {
    let (rows, cols) = args.size;
    let mut recipe = Recipe::new(rows, cols);
    recipe.layout = args.layout.into();
    recipe.walls = args.walls;
    recipe.solvable = args.solvable;
    recipe.hard = args.hard;
    let feed = |feeder: &Feeder<_>| {
        for index in (0..args.count).take_while(|_| !feeder.has_failed()) {
            feeder.push(index, rows.saturating_mul(cols).min(1 << 30), args.hard || args.solvable);
        }
    };
    let write = |Output { text, failure }| {
        write_stdout(text.as_bytes())?;
        let Some((index, error)) = failure else { return Ok(()) };
        Err(error).with_context(|| format!("cannot generate puzzle {} at {rows}x{cols}", index + 1))
    };
    batch::run(&Generating { generator, args, recipe }, args.threads.count(), feed, write)
}

impl Work for Generating<'_> {
    type Job = u64;
    type Worker = ();
    type Output = Output;

    fn worker(&self) {}

    fn bytes(output: &Output) -> usize {
        output.text.capacity()
    }

    fn run(&self, (): &mut (), &index: &u64, output: &mut Output) {
        if output.failure.is_some() {
            return;
        }
        match (self.generator)(&self.recipe, self.args, index) {
            Ok(text) => output.text += &text,
            Err(error) => output.failure = Some((index, error)),
        }
    }
}
