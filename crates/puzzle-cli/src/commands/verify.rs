//! `puzzle verify`.

use std::path::Path;

use anyhow::{Context, Result};
use puzzle_kit::certificate::{Verification, verify};
use puzzle_kit::json::write_line;
use puzzle_kit::report::Numbered;
use puzzle_kit::text::{counted, printable};

use crate::args::{PlainFormat, VerifyArgs};
use crate::io::{diagnostic, input, write_stderr, write_stdout};
use crate::status;

pub(crate) fn run(args: &VerifyArgs) -> Result<u8> {
    let mut valid = 0;
    for (path, index) in args.files.iter().zip(1..) {
        let verification = match check(path) {
            Ok(verification) => verification,
            Err(error) => {
                write_stderr(&diagnostic::error(&format!("{error:#}")));
                continue;
            }
        };
        valid += usize::from(matches!(verification, Verification::Valid { .. }));
        let mut text = Vec::new();
        if args.format == PlainFormat::Json {
            write_line(&Numbered::new(index, input::file_name(path).as_deref(), None, &verification), &mut text);
        } else {
            text.extend(format!("{}: {verification}\n", printable(&input::name(path))).bytes());
            // A claim means nothing without its board. For many certificates, JSON has them.
            if let (Verification::Valid { board, .. }, [_]) = (&verification, &args.files[..]) {
                board.iter().for_each(|row| text.extend(format!("    {row}\n").bytes()));
            }
        }
        write_stdout(&text)?;
    }
    if args.files.len() > 1 {
        write_stderr(&format!("{}: {valid} valid\n", counted(args.files.len() as u64, "certificates")));
    }
    Ok(status::of_run(valid == args.files.len(), false))
}

fn check(path: &Path) -> Result<Verification> {
    verify(input::open(path)?.decoded(None)).with_context(|| format!("cannot read {}", input::name(path)))
}
