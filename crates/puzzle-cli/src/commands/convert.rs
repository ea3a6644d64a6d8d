//! `puzzle convert`.

use anyhow::Result;
use puzzle_kit::convert::{Target, convert};
use puzzle_kit::{Expansion, Game};

use crate::args::{ConvertArgs, usage_error};
use crate::io::{Destination, diagnostic, write_stderr};
use crate::reading::read_file;
use crate::status;

pub(crate) fn run(args: &ConvertArgs) -> Result<u8> {
    let (game, target) = (args.game.into(), args.to.into());
    require_format(game, target)?;
    let mut destination = Destination::open(args.output.as_deref(), &args.files)?;
    let (mut cases, mut unread, mut is_sound) = (Vec::new(), Vec::new(), true);
    for path in &args.files {
        match read_file(game, path, &args.reading, Expansion::default()) {
            Ok(reading) => {
                is_sound &= reading.is_sound();
                cases.extend(reading.cases);
                unread.extend(reading.unread);
            }
            Err(error) => {
                is_sound = false;
                write_stderr(&diagnostic::error(&format!("{error:#}")));
            }
        }
    }
    let mut converted = convert(&cases, target);
    unread.into_iter().for_each(|what| converted.lose(what, true));
    destination.write_document(converted.text.as_bytes())?;
    for error in &converted.errors {
        write_stderr(&diagnostic::error(&error.to_string()));
    }
    if !converted.losses.is_empty() {
        write_stderr(&diagnostic::warning(&format!("the conversion leaves out {}", converted.losses.join(", "))));
    }
    let is_whole = is_sound && converted.errors.is_empty();
    destination.finish(is_whole).map(|()| status::of_run(is_whole, false))
}

/// Refuses a format that the game does not have, before any input is waited for.
fn require_format(game: Game, target: Target) -> Result<()> {
    let Some((last, others)) = Target::all(game).split_last().filter(|_| !Target::all(game).contains(&target)) else {
        return Ok(());
    };
    let others: Vec<&str> = others.iter().map(|target| target.name()).collect();
    let plural = if game == Game::Bloxorz { "stages" } else { game.plural() };
    Err(usage_error(&format!(
        "{plural} cannot be written in that format: --to takes {} or {}",
        others.join(", "),
        last.name()
    )))
}
