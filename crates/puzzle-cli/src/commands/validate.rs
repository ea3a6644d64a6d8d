//! `puzzle validate`.

use std::num::NonZero;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use anyhow::Result;
use grid_core::text::Statement;
use puzzle_kit::reading::{self, Item, other_game, read_each};
use puzzle_kit::text::{counted, printable};
use puzzle_kit::{Expansion, Game, signs};

use crate::args::{Protocol, ValidateArgs, usage_error};
use crate::io::{diagnostic, input, write_file, write_stderr};
use crate::status::verdict::{ACCEPTED, FAILURE, for_kattis};

pub(crate) fn run(args: &ValidateArgs) -> Result<u8> {
    if args.reading.only.is_some() {
        return Err(usage_error("--only is not for validate: an input is valid as a whole, or not at all"));
    }
    let (flags, mut files): (Vec<&Path>, Vec<&Path>) =
        args.files.iter().map(PathBuf::as_path).partition(|word| is_flag(word, args.protocol));
    for flag in flags {
        let advice = "to promise a limit, use --size or --max-cases";
        write_stderr(&diagnostic::warning(&format!("the argument `{}` is ignored: {advice}", flag.display())));
    }
    if files.is_empty() {
        files.push(Path::new("-"));
    }
    let mut is_valid = true;
    for path in &files {
        is_valid &= validate(path, files.len() > 1, args)?;
    }
    // To testlib, these two names are the streams.
    if let Some(path) = args.overview.as_ref().filter(|path| *path != "stdout" && *path != "stderr") {
        write_file(path, "")?;
    }
    Ok(match args.protocol {
        Protocol::Testlib if is_valid => ACCEPTED,
        Protocol::Testlib => FAILURE,
        Protocol::Kattis => for_kattis(is_valid),
    })
}

/// Whether a word is one of the problem's own arguments, such as `max_n=20`, and not a file. Kattis passes any words.
fn is_flag(word: &Path, protocol: Protocol) -> bool {
    let text = word.to_string_lossy();
    let is_like_file =
        text == "-" || text.contains(['/', '\\']) || (text.contains('.') && text.parse::<f64>().is_err());
    (text.contains('=') || (protocol == Protocol::Kattis && !is_like_file)) && !word.exists()
}

/// Whether one input is valid. It says so, or what is wrong.
fn validate(path: &Path, says_name: bool, args: &ValidateArgs) -> Result<bool> {
    let (game, max_cases) = (Game::from(args.game), args.max_cases.map_or(usize::MAX, NonZero::get));
    let (cases, messages) = match game.statement() {
        Some(statement) => judge_input(path, statement, max_cases, args)?,
        None => collection(path, max_cases, args)?,
    };
    messages.iter().for_each(|message| write_stderr(message));
    let name = if says_name { format!("{}: ", printable(&path.to_string_lossy())) } else { String::new() };
    match messages.is_empty() {
        true => write_stderr(&format!("{name}valid: {}\n", counted(cases as u64, game.plural()))),
        false if !name.is_empty() => write_stderr(&format!("{name}not valid\n")),
        false => {}
    }
    Ok(messages.is_empty())
}

/// The number of cases, and a message for each fault. Its bytes are taken as they are, unless an encoding is named.
fn judge_input(
    path: &Path,
    mut statement: Statement,
    max_cases: usize,
    args: &ValidateArgs,
) -> Result<(usize, Vec<String>)> {
    if let Some(sizes) = args.size {
        [statement.rows, statement.cols] = sizes.ranges(*statement.rows.start());
    }
    let (game, options, bytes) = (args.game.into(), args.reading.options(Expansion::default()), input::open(path)?);
    (statement.max_cases, statement.tiles) = (max_cases, options.tiles);
    let mut input =
        if args.reading.encoding.is_some() { bytes.decoded(args.reading.encoding) } else { bytes.undecoded() };
    let (cases, faults) = reading::validate(game, &mut input, &statement, options.vocabulary);
    let mut messages: Vec<String> = faults.iter().map(|fault| diagnostic::error_at(input.name(), fault)).collect();
    let one_size = args.size.filter(|sizes| sizes.is_one());
    let head = input.head();
    let for_stages = || "this looks like stages, and only a judge's input has a statement: try `puzzle analyze`".into();
    let advice = other_game(game, &head, options.vocabulary)
        .or(signs::has_marker(game, &head).then(for_stages))
        .or(one_size.map(|size| format!("--size {size} allows just that size, and --size ..{size} any up to it")));
    messages.extend(advice.filter(|_| !faults.is_empty()).map(|advice| diagnostic::help(&advice)));
    Ok((cases, messages))
}

/// The same for a game with no statement. Each puzzle must be read without so much as a warning.
fn collection(path: &Path, max_cases: usize, args: &ValidateArgs) -> Result<(usize, Vec<String>)> {
    let (game, options) = (Game::from(args.game), args.reading.options(Expansion::default()));
    let (input, mut cases, mut messages) = (input::open(path)?.decoded(args.reading.encoding), 0, Vec::new());
    _ = read_each(game, input, &options, false, false, &mut |item| {
        match item {
            Item::Case(case) => {
                cases += 1;
                let (rows, cols) = case.puzzle().size();
                let excludes =
                    |[heights, widths]: [RangeInclusive<usize>; 2]| !heights.contains(&rows) || !widths.contains(&cols);
                if let Some(sizes) = args.size.filter(|sizes| excludes(sizes.ranges(1))) {
                    let name = case.heading();
                    messages.push(diagnostic::error(&format!(
                        "{name}: it is {rows}x{cols}, which --size {sizes} rules out"
                    )));
                }
            }
            Item::Notice(notice) => messages.push(diagnostic::notice(&input::name(path), &notice)),
            Item::Chunk(_) => {}
        }
        ControlFlow::Continue(())
    });
    messages.retain(|message| !message.is_empty());
    if cases > max_cases {
        messages.push(diagnostic::error(&format!(
            "there are {cases} {}, but there may be only {max_cases}",
            game.plural()
        )));
    }
    Ok((cases, messages))
}
