//! The command lines of `check` and `validate`. A judge passes them some words that are no options of ours.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind};

use super::{Cli, Command, Protocol};

pub(super) fn parse(mut words: Vec<OsString>) -> Result<Cli, clap::Error> {
    words.iter_mut().filter(|word| *word == "-appes" || *word == "-APPES").for_each(|word| *word = "--appes".into());
    loop {
        let error = match Cli::try_parse_from(&words) {
            Err(error) if error.kind() == ErrorKind::UnknownArgument => error,
            parsed => return parsed,
        };
        // After all that Kattis's protocol needs, an unknown option is one of the problem's own flags.
        let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let has_all_files = |words: &[OsString]| {
            Cli::try_parse_from(words).is_ok_and(|cli| match cli.command {
                Command::Check(args) => args.protocol == Protocol::Kattis && args.answer.is_some(),
                Command::Validate(args) => args.protocol == Protocol::Kattis,
                _ => false,
            })
        };
        let flag = (0..words.len())
            .rfind(|&at| words[at].to_string_lossy().starts_with(&unknown) && has_all_files(&words[..at]));
        let Some(at) = flag.filter(|_| unknown.starts_with('-')) else { return Err(error) };
        words[at] = words[at].to_string_lossy().trim_start_matches('-').into();
    }
}
