//! `puzzle convert`.

mod sorting;

use anyhow::{Result, ensure};
use puzzle_kit::convert::{Target, convert};
use puzzle_kit::distinct::{Repeat, drop_repeats};
use puzzle_kit::reading::Case;
use puzzle_kit::text::counted;
use puzzle_kit::{Expansion, Game};

use crate::args::{ConvertArgs, usage_error};
use crate::io::{Destination, diagnostic, input, write_stderr};
use crate::progress_file::ProgressFile;
use crate::reading::read_file;
use crate::status;

pub(crate) fn run(args: &ConvertArgs) -> Result<u8> {
    let (game, target) = (args.game.into(), args.to.into());
    require_format(game, target)?;
    if args.with_wins && (game, target) != (Game::Sokoban, Target::Sok) {
        return Err(usage_error("--with-wins needs sokoban and --to sok: no other format holds solutions"));
    }
    let mut destination = Destination::open(args.output.as_deref(), &args.files)?;
    let (mut cases, mut names, mut unread, mut is_sound) = (Vec::new(), Vec::new(), Vec::new(), true);
    for path in &args.files {
        match read_file(game, path, &args.reading, Expansion::default()) {
            Ok(reading) => {
                is_sound &= reading.is_sound();
                let file = if args.files.len() > 1 { format!(" of {}", input::name(path)) } else { String::new() };
                names
                    .extend(reading.cases.iter().filter(|_| args.distinct).map(|case| format!("{}{file}", name(case))));
                cases.extend(reading.cases);
                unread.extend(reading.unread);
            }
            Err(error) => {
                is_sound = false;
                write_stderr(&diagnostic::error(&format!("{error:#}")));
            }
        }
    }
    if args.with_wins {
        if let Some(path) = &args.progress.file {
            ensure!(path.exists(), "there is no progress file {}", path.display());
        }
        let (progress, mut added) = (ProgressFile::new(&args.progress)?.read()?, 0);
        cases.iter_mut().for_each(|case| added += progress.add_wins(case));
        write_stderr(&format!("{} added\n", counted(added as u64, "wins")));
    }
    if args.distinct {
        drop_repeats(&mut cases).iter().for_each(|repeat| write_stderr(&describe(repeat, &names)));
    }
    if args.sort.is_some() {
        cases = sorting::by_difficulty(cases, args)?;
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

/// As in `level 3 (Porch)`.
fn name(case: &Case) -> String {
    let title =
        case.title.as_ref().filter(|title| ***title != case.index.to_string()).map(|_| format!(" ({})", case.name()));
    format!("{} {}{}", case.position.game().plural().trim_end_matches('s'), case.index, title.unwrap_or_default())
}

fn describe(&Repeat { dropped, kept, is_turned, solutions, .. }: &Repeat, names: &[String]) -> String {
    let turned = if is_turned { ", turned or mirrored" } else { "" };
    let gain = (solutions > 0).then(|| format!(", which gains {}", counted(solutions as u64, "solutions")));
    diagnostic::note(&format!(
        "dropped {}: it repeats {}{turned}{}",
        names[dropped],
        names[kept],
        gain.unwrap_or_default()
    ))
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
