//! What all of `show`'s pictures share: reading the puzzles, the limits on their size, and the exit status.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::args::{ShowArgs, usage_error};
use crate::draw::Scene;
use crate::game::{Case, Draws, Expansion, Reads};
use crate::io::{Input, diagnostic, interrupt, write_stderr, write_styled};
use crate::reading::{one_puzzle_only, read_all};
use crate::status;

/// The most cells in a picture, and the longest side of a board that is drawn as text.
const MAX_CELLS: usize = 250_000;
const MAX_TEXT_SIDE: usize = 120;

/// Draws a puzzle, and says whether there was an answer to draw.
type Show<'a, P> = dyn Fn(&Case<P>, &Scene) -> Result<bool> + 'a;

pub(super) fn show_each<G: Reads + Draws>(args: &ShowArgs, show: &Show<G::Puzzle>) -> Result<u8> {
    if args
        .output
        .as_ref()
        .is_some_and(|path| path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("svg")))
    {
        return Err(usage_error("--output writes SVG, so its file name must end in .svg"));
    }
    let mut input = Input::open(&args.file, args.reading.encoding)?;
    let mut cases = Vec::new();
    let mut is_sound = read_all::<G>(
        &mut input,
        &args.reading,
        Expansion::within(args.limits.time_limit, args.limits.memory_limit),
        &mut |case, _| cases.push(case),
    )
    .is_sound;
    if args.route.is_some() || args.output.is_some() {
        one_puzzle_only::<G>("--route and --output take", cases.len())?;
    } else if args.after.is_some() {
        one_puzzle_only::<G>("--after takes", cases.len())?;
    }
    let mut has_unknown = false;
    for (number, case) in cases.iter().enumerate().take_while(|_| !interrupt::happened()) {
        write_styled(if number > 0 { "\n" } else { "" })?;
        match scene::<G>(&case.puzzle, args).and_then(|scene| show(case, &scene)) {
            Ok(is_answered) => has_unknown |= !is_answered,
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                is_sound = false;
                write_stderr(&diagnostic::error(&format!("{}: {error:#}", case.heading(G::PLURAL))));
            }
        }
    }
    Ok(status::of_run(is_sound, has_unknown))
}

fn scene<G: Draws>(puzzle: &G::Puzzle, args: &ShowArgs) -> Result<Scene> {
    let (rows, cols) = G::size(puzzle);
    ensure!(rows * cols <= MAX_CELLS, "{rows}x{cols} is too large to draw: the limit is {MAX_CELLS} cells");
    ensure!(
        args.output.is_some() || rows.max(cols) <= MAX_TEXT_SIDE,
        "{rows}x{cols} is too large to draw as text, where the limit is {MAX_TEXT_SIDE} a side: try --output FILE.svg"
    );
    Ok(G::scene(puzzle))
}

pub(super) fn save(path: &Path, svg: &str) -> Result<()> {
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
