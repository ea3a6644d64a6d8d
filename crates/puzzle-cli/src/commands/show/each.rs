//! What all of `show`'s pictures share: reading the puzzles, the limits on their size, and the exit status.

use std::path::Path;

use anyhow::{Result, ensure};
use puzzle_kit::reading::Case;
use puzzle_kit::{Puzzle, contact_sheet};

use crate::args::{ShowArgs, usage_error};
use crate::io::{diagnostic, interrupt, write_file, write_stderr, write_styled};
use crate::reading::{one_puzzle_only, read_file};
use crate::status;

/// The most cells in a picture, and the longest side of a board that is drawn as text.
const MAX_CELLS: usize = 250_000;
const MAX_TEXT_SIDE: usize = 120;

/// `show` draws a puzzle, and says whether there was an answer to draw.
pub(super) fn show_each(args: &ShowArgs, show: &dyn Fn(&Case) -> Result<bool>) -> Result<u8> {
    require_svg(args)?;
    let game = args.game.into();
    let reading = read_file(game, &args.file, &args.reading, args.limits.expansion())?;
    let (mut is_sound, cases) = (reading.is_sound(), reading.cases);
    if args.route.is_some() || args.output.is_some() {
        one_puzzle_only(game, "--route and --output take", cases.len())?;
    } else if args.after.is_some() {
        one_puzzle_only(game, "--after takes", cases.len())?;
    }
    let mut has_unknown = false;
    for (number, case) in cases.iter().enumerate().take_while(|_| !interrupt::happened()) {
        write_styled(if number > 0 { "\n" } else { "" })?;
        match require_room(case.puzzle(), args).and_then(|()| show(case)) {
            Ok(is_answered) => has_unknown |= !is_answered,
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                is_sound = false;
                write_stderr(&diagnostic::error(&format!("{}: {error:#}", case.heading())));
            }
        }
    }
    Ok(status::of_run(is_sound, has_unknown))
}

/// Draws all the puzzles on one page.
pub(super) fn show_sheet(args: &ShowArgs, path: &Path) -> Result<u8> {
    require_svg(args)?;
    let reading = read_file(args.game.into(), &args.file, &args.reading, args.limits.expansion())?;
    let (count, largest) = (reading.cases.len(), reading.cases.iter().map(|case| case.puzzle().size()));
    let (rows, cols) = largest.fold((0, 0), |most, size| (most.0.max(size.0), most.1.max(size.1)));
    ensure!(
        count * rows * cols <= MAX_CELLS,
        "{count} pictures of {rows}x{cols} are too many for one sheet, where the limit is {MAX_CELLS} cells: pick some with --only"
    );
    if count > 0 {
        let title = args.file.file_name().filter(|&name| name != "-").unwrap_or_default().to_string_lossy();
        write_file(path, contact_sheet(reading.cases.iter().map(|case| (case.name(), &case.position)), &title))?;
    }
    Ok(status::of_run(reading.is_sound(), false))
}

fn require_svg(args: &ShowArgs) -> Result<()> {
    match args.output.as_ref().map(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))) {
        Some(false) => Err(usage_error("--output writes SVG, so its file name must end in .svg")),
        _ => Ok(()),
    }
}

fn require_room(puzzle: &Puzzle, args: &ShowArgs) -> Result<()> {
    let (rows, cols) = puzzle.size();
    ensure!(rows * cols <= MAX_CELLS, "{rows}x{cols} is too large to draw: the limit is {MAX_CELLS} cells");
    ensure!(
        args.output.is_some() || rows.max(cols) <= MAX_TEXT_SIDE,
        "{rows}x{cols} is too large to draw as text, where the limit is {MAX_TEXT_SIDE} a side: try --output FILE.svg"
    );
    Ok(())
}
