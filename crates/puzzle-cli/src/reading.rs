//! Reading all of an input's puzzles at once, for the commands that need them so.

use std::path::Path;

use anyhow::Result;
use puzzle_kit::reading::{Input, ReadOptions, Reading, read};
use puzzle_kit::text::counted;
use puzzle_kit::{Expansion, Game};

use crate::args::{ReadArgs, usage_error};
use crate::io::{diagnostic, input, write_stderr};

/// Opens a file and reads it. Its notices go to standard error.
pub(crate) fn read_file(game: Game, path: &Path, args: &ReadArgs, expansion: Expansion) -> Result<Reading> {
    Ok(read_input(game, input::open(path)?.decoded(args.encoding), &args.options(expansion)))
}

/// The same for an input that is open.
pub(crate) fn read_input(game: Game, input: Input, options: &ReadOptions) -> Reading {
    let (name, reading) = (input.name().to_owned(), read(game, input, options));
    reading.notices.iter().for_each(|notice| write_stderr(&diagnostic::notice(&name, notice)));
    reading
}

/// Refuses an option that is for one puzzle, if there are more. `takes` is as in `--after takes`.
pub(crate) fn one_puzzle_only(game: Game, takes: &str, count: usize) -> Result<()> {
    if count <= 1 {
        return Ok(());
    }
    let count = counted(count as u64, game.plural());
    Err(usage_error(&format!("{takes} one puzzle, but there are {count}: pick one with --only")))
}
