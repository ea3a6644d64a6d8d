//! Reading the selected puzzles of an input, with their numbers, and all that has to be said about it.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use grid_core::text::parse_header;

use super::guess::guess;
use super::traits::{Game, Reads, Source};
use crate::args::Selection;
use crate::io::diagnostic::{self, Problem};
use crate::io::{Input, counted, printable, write_stderr};

/// A valid puzzle.
#[derive(Debug)]
pub(crate) struct Case<P> {
    /// Its number in its file, from 1.
    pub(crate) index: usize,
    pub(crate) is_judge: bool,
    pub(crate) puzzle: P,
}

/// What an input holds besides valid, selected puzzles.
#[derive(Debug)]
pub(crate) enum Notice {
    /// A bad puzzle, with the message for it.
    Invalid {
        index: usize,
        is_judge: bool,
        problem: Problem,
        message: String,
    },
    Error(String),
    Warning(String),
    /// A puzzle that was not selected.
    Skipped,
}

impl Notice {
    pub(crate) fn message(&self) -> &str {
        match self {
            Self::Invalid { message, .. } | Self::Error(message) | Self::Warning(message) => message,
            Self::Skipped => "",
        }
    }
}

/// A puzzle's name in a message: its title, or else its number.
pub(crate) fn name(index: usize, title: Option<&str>) -> String {
    title.map_or_else(|| index.to_string(), |title| printable(title).into_owned())
}

impl<P> Case<P> {
    pub(crate) fn name<G: Game<Puzzle = P>>(&self) -> String {
        name(self.index, G::title(&self.puzzle))
    }
}

/// Gives `take` each case or notice in order, with the text that it came from, until it says to stop.
/// Unless `to_the_end`, reading stops after the last selected puzzle.
pub(crate) fn read_cases<G: Reads>(
    input: &mut Input,
    only: Option<&Selection>,
    to_the_end: bool,
    mut take: impl FnMut(Result<Case<G::Puzzle>, Notice>, &str) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (file, may_wait) = (input.name().to_owned(), input.is_regular);
    let (mut index, mut selected, mut valid) = (0, 0, 0);
    let mut source = G::read(&mut *input);
    let warn = |problem: &Problem| Err(Notice::Warning(diagnostic::warning_at(&file, problem)));
    while let Some(puzzle) = source.next_puzzle() {
        index += 1;
        let (is_judge, is_selected) = (source.is_judge(), only.is_none_or(|only| only.contains(index)));
        let warnings = if is_judge { Vec::new() } else { source.warnings(false) };
        valid += usize::from(puzzle.is_ok());
        let item = match puzzle {
            Ok(puzzle) if is_selected => Ok(Case { index, is_judge, puzzle }),
            // An error that ends the input hides the selected puzzles after it, so it always counts.
            Err(problem) if is_selected || source.has_ended() => {
                Err(Notice::Invalid { index, is_judge, message: diagnostic::error_at(&file, &problem), problem })
            }
            _ => Err(Notice::Skipped),
        };
        if !matches!(item, Err(Notice::Skipped)) {
            selected += 1;
            warnings.iter().try_for_each(|problem| take(warn(problem), ""))?;
        }
        take(item, source.text())?;
        if !to_the_end && only.is_some_and(|only| only.ends_by(index)) {
            break;
        }
    }
    source.warnings(may_wait).iter().try_for_each(|problem| take(warn(problem), ""))?;
    drop(source);

    let count = Count { read: index, selected, valid };
    remarks::<G>(&file, &String::from_utf8_lossy(input.head()), count)
        .into_iter()
        .try_for_each(|notice| take(Err(notice), ""))
}

/// How many puzzles an input had.
struct Count {
    read: usize,
    selected: usize,
    valid: usize,
}

/// What there is to say about a whole input, which begins with `head`.
fn remarks<G: Reads>(file: &str, head: &str, count: Count) -> Vec<Notice> {
    let mut notices = Vec::new();
    if count.read == 0 {
        // A lone `0 0` is a judge's input with nothing in it, and no mistake.
        let is_deliberate = G::HAS_JUDGE && head.lines().any(|line| parse_header(line) == Some((0, 0)));
        let message = format!("no puzzle in {file}");
        notices.push(match is_deliberate {
            true => Notice::Warning(diagnostic::warning(&message)),
            false => Notice::Error(diagnostic::error(&message)),
        });
    } else if count.selected == 0 {
        let message = format!("--only selects nothing in {file}, which has {}", counted(count.read as u64, G::PLURAL));
        notices.push(Notice::Warning(diagnostic::warning(&message)));
    }
    if count.valid == 0
        && let Some(other) = guess(head).filter(|&signs| signs != G::SIGNS)
    {
        notices
            .push(Notice::Warning(diagnostic::help(&format!("this looks like input for `puzzle {}`", other.command))));
    }
    notices
}

/// All the selected, valid puzzles of a file, and whether nothing was bad. Notices go to standard error.
pub(crate) fn read_all<G: Reads>(path: &Path, only: Option<&Selection>) -> Result<(Vec<Case<G::Puzzle>>, bool)> {
    let (mut cases, mut is_sound) = (Vec::new(), true);
    _ = read_cases::<G>(&mut Input::open(path)?, only, false, |item, _| {
        match item {
            Ok(case) => cases.push(case),
            Err(notice) => {
                is_sound &= matches!(notice, Notice::Warning(_) | Notice::Skipped);
                write_stderr(notice.message());
            }
        }
        ControlFlow::Continue(())
    });
    Ok((cases, is_sound))
}
