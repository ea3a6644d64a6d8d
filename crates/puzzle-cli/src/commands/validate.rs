//! `puzzle validate`.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use grid_core::text::Statement;

use crate::args::{Protocol, ValidateArgs, usage_error};
use crate::game::{Notice, Reads};
use crate::io::{Input, counted, diagnostic, write_stderr};
use crate::reading::read_cases;
use crate::status::verdict::{ACCEPTED, FAILURE, for_kattis};

pub(crate) fn run<G: Reads>(args: &ValidateArgs) -> Result<u8> {
    if args.reading.only.is_some() {
        return Err(usage_error("--only is not for validate: an input is valid as a whole, or not at all"));
    }
    let (path, max_cases) =
        (args.file.as_deref().unwrap_or(Path::new("-")), args.max_cases.map_or(usize::MAX, NonZero::get));
    let (cases, messages) = match G::statement() {
        Some(statement) => judge_input::<G>(path, statement, max_cases, args)?,
        None => collection::<G>(path, max_cases, args)?,
    };
    if let Some(path) = &args.overview {
        std::fs::write(path, "").with_context(|| format!("cannot write {}", path.display()))?;
    }
    messages.iter().for_each(|message| write_stderr(message));
    if messages.is_empty() {
        write_stderr(&format!("valid: {}\n", counted(cases as u64, G::PLURAL)));
    }
    Ok(match (args.protocol, messages.is_empty()) {
        (Protocol::Testlib, true) => ACCEPTED,
        (Protocol::Testlib, false) => FAILURE,
        (Protocol::Kattis, is_valid) => for_kattis(is_valid),
    })
}

/// The number of cases, and a message for each fault. Its bytes are taken as they are, unless an encoding is named.
fn judge_input<G: Reads>(
    path: &Path,
    mut statement: Statement,
    max_cases: usize,
    args: &ValidateArgs,
) -> Result<(usize, Vec<String>)> {
    if let Some(sizes) = args.size {
        [statement.rows, statement.cols] = sizes.ranges(*statement.rows.start());
    }
    (statement.max_cases, statement.tiles) = (max_cases, args.reading.tiles());
    let mut input =
        if args.reading.encoding.is_some() { Input::open(path, args.reading.encoding)? } else { Input::raw(path)? };
    let (cases, faults) = G::validate(&mut input, &statement);
    Ok((cases, faults.iter().map(|fault| diagnostic::error_at(input.name(), fault)).collect()))
}

/// The same for a game with no statement. Each puzzle must be read without so much as a warning.
fn collection<G: Reads>(path: &Path, max_cases: usize, args: &ValidateArgs) -> Result<(usize, Vec<String>)> {
    let (mut input, mut cases, mut messages) = (Input::open(path, args.reading.encoding)?, 0, Vec::new());
    _ = read_cases::<G>(
        &mut input,
        &args.reading,
        true,
        &mut |item, _| {
            match item {
                Ok(case) => {
                    cases += 1;
                    let (rows, cols) = G::size(&case.puzzle);
                    let excludes = |[heights, widths]: [std::ops::RangeInclusive<usize>; 2]| {
                        !heights.contains(&rows) || !widths.contains(&cols)
                    };
                    if let Some(sizes) = args.size.filter(|sizes| excludes(sizes.ranges(1))) {
                        messages.push(diagnostic::error(&format!(
                            "{}: it is {rows}x{cols}, which --size {sizes} rules out",
                            case.heading(G::PLURAL)
                        )));
                    }
                }
                Err(Notice::Unread(_) | Notice::Skipped) => {}
                Err(notice) => messages.push(notice.message().into()),
            }
            ControlFlow::Continue(())
        },
        None,
    );
    if cases > max_cases {
        messages
            .push(diagnostic::error(&format!("there are {cases} {}, but there may be only {max_cases}", G::PLURAL)));
    }
    Ok((cases, messages))
}
