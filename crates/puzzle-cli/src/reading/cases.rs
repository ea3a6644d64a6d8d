//! Reading the selected puzzles of an input, with their numbers, and all that has to be said about it.

use std::ops::ControlFlow;

use super::json_lines::{self, Records};
use super::json_source::JsonSource;
use super::portion::Portion;
use super::remarks::{Count, has_preamble, remarks};
use crate::args::{Reading, usage_error};
use crate::game::{Case, Expansion, Game, Notice, Reads, Source, Warning};
use crate::io::{Input, counted, diagnostic, write_stderr};

/// Takes a case or a notice, with the notes that came with it, and says whether to go on.
type Take<'a, G> = dyn FnMut(Result<Case<<G as Game>::Puzzle>, Notice>, <G as Reads>::Notes) -> ControlFlow<()> + 'a;

/// Gives `take` each case or notice in order. Unless `to_the_end`, reading stops after the last selected puzzle.
/// Cases that can be passed on unread go to `take_portion` instead, if there is one.
pub(crate) fn read_cases<G: Reads>(
    input: &mut Input,
    reading: &Reading,
    expansion: Expansion,
    to_the_end: bool,
    take: &mut Take<G>,
    mut take_portion: Option<&mut dyn FnMut(Portion) -> ControlFlow<()>>,
) -> ControlFlow<()> {
    let (file, may_wait, tiles) = (input.name().to_owned(), input.is_regular, reading.tiles());
    let mut source: Box<dyn Source<Puzzle = G::Puzzle, Notes = G::Notes>> = match json_lines::layout(input) {
        None => Box::new(G::read(&mut *input, tiles.clone())),
        Some(layout) => Box::new(JsonSource::<_, G>::new(Records::new(&mut *input, layout), &tiles, expansion)),
    };
    let (only, is_judge, mut count) = (reading.only.as_ref(), source.is_judge(), Count::default());
    let warn = |warning: &Warning| Err(Notice::Warning(diagnostic::warning_at(&file, &warning.problem)));
    let mut file_warnings = Vec::new();
    while let Some(puzzle) = source.next_puzzle() {
        count.read += 1;
        count.valid += usize::from(puzzle.is_ok());
        let index = count.read;
        let is_selected = only.is_none_or(|only| only.contains(index));
        let mut item = match puzzle {
            // A judge's cases are many and small, so each copy of one that is saved shows in the time.
            Ok(puzzle) if is_judge && only.is_none() => {
                count.selected += 1;
                take(Ok(Case::new(index, is_judge, puzzle)), Default::default())?;
                if let Some(take) = &mut take_portion
                    && let Some(excerpt) = source.excerpt()
                {
                    let first = count.read + 1;
                    count.read += excerpt.boards();
                    take(Portion::new(&file, first, excerpt))?;
                }
                continue;
            }
            Ok(puzzle) if is_selected && is_judge => Ok(Case::new(index, is_judge, puzzle)),
            Ok(puzzle) if is_selected => {
                let title = source.take_title().or_else(|| G::title(&puzzle).map(Into::into));
                Ok(Case { title, after: source.take_after(), ..Case::new(index, is_judge, puzzle) })
            }
            // An error that ends the input hides the selected puzzles after it, so it always counts.
            Err(problem) if is_selected || source.has_ended() => {
                Err(Notice::Invalid { index, is_judge, message: diagnostic::error_at(&file, &problem), problem })
            }
            _ => Err(Notice::Skipped),
        };
        let counts = !matches!(item, Err(Notice::Skipped));
        count.selected += usize::from(counts);
        if !is_judge {
            for warning in source.warnings(false).iter().filter(|warning| counts || warning.is_about_file) {
                take(warn(warning), Default::default())?;
                match &mut item {
                    _ if warning.is_about_file => file_warnings.push(warning.problem.to_string()),
                    Ok(case) => case.warnings.push(warning.problem.to_string()),
                    Err(_) => {}
                }
            }
            item.iter_mut().for_each(|case| case.warnings.extend_from_slice(&file_warnings));
        }
        take(item, if is_judge { Default::default() } else { source.take_notes() })?;
        if !to_the_end && only.is_some_and(|only| only.ends_by(index)) {
            break;
        }
    }
    source.warnings(may_wait).iter().try_for_each(|warning| take(warn(warning), Default::default()))?;
    let has_other_fields = source.has_other_fields();
    drop(source);
    let head = String::from_utf8_lossy(input.head());
    let mut remarks = remarks::<G>(&file, &head, count);
    remarks.extend(has_other_fields.then_some(Notice::Unread("fields other than `board` and `title`")));
    remarks.extend((is_judge && has_preamble(&head)).then_some(Notice::Unread("the text above the first board")));
    remarks.into_iter().try_for_each(|notice| take(Err(notice), Default::default()))
}

/// Refuses an option that is for one puzzle, if there are more. `takes` is as in `--after takes`.
pub(crate) fn one_puzzle_only<G: Game>(takes: &str, count: usize) -> anyhow::Result<()> {
    if count <= 1 {
        return Ok(());
    }
    let count = counted(count as u64, G::PLURAL);
    Err(usage_error(&format!("{takes} one puzzle, but there are {count}: pick one with --only")))
}

/// How the reading of a whole input went.
pub(crate) struct Review {
    /// Whether nothing was bad.
    pub(crate) is_sound: bool,
    /// The kinds of thing that were passed over.
    pub(crate) unread: Vec<&'static str>,
}

/// Gives `keep` all the selected, valid puzzles of an input. Notices go to standard error.
pub(crate) fn read_all<G: Reads>(
    input: &mut Input,
    reading: &Reading,
    expansion: Expansion,
    keep: &mut dyn FnMut(Case<G::Puzzle>, G::Notes),
) -> Review {
    let (mut is_sound, mut unread) = (true, Vec::new());
    _ = read_cases::<G>(
        input,
        reading,
        expansion,
        false,
        &mut |item, notes| {
            match item {
                Ok(case) => keep(case, notes),
                Err(Notice::Unread(what)) => unread.push(what),
                Err(notice) => {
                    is_sound &= matches!(notice, Notice::Warning(_) | Notice::Skipped);
                    write_stderr(notice.message());
                }
            }
            ControlFlow::Continue(())
        },
        None,
    );
    Review { is_sound, unread }
}
