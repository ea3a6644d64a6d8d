//! Which answer is for which puzzle.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::layout::{Difference, Watched};
use super::read::{Answer, read};
use crate::args::Selection;
use crate::io::Input;

/// A file's answers by the number of their puzzle.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) answers: BTreeMap<usize, Answer>,
    /// How many answers are for no puzzle, or for one that already has an answer.
    pub(crate) surplus: usize,
    pub(crate) difference: Option<Difference>,
    /// Why the file is not text, if it is not.
    pub(crate) fault: Option<String>,
}

impl Sheet {
    /// Answers with no number follow the one before. With `--only`, a file may have them for all the
    /// puzzles, or for just those `selected`.
    pub(crate) fn read(path: &Path, selected: &[usize], only: Option<&Selection>) -> Result<Self> {
        let mut source = Watched { source: Input::open(path)?, has_cr: false, last: None };
        let answers = match read(&mut source, selected.len()) {
            Ok(answers) => answers,
            Err(error) if matches!(error.cause(), grid_core::text::TextFault::Io(_)) => {
                return Err(error).context(source.source.name().to_owned());
            }
            Err(error) => {
                return Ok(Self { fault: Some(format!("{}: {error}", source.source.name())), ..Self::default() });
            }
        };
        let mut sheet = Self { difference: source.difference(), ..Self::default() };
        let (is_for_selected, mut previous) = (answers.len() <= selected.len(), 0);
        for answer in answers {
            let next_selected = selected.get(selected.partition_point(|&index| index <= previous));
            previous = answer
                .index
                .or(next_selected.copied().filter(|_| is_for_selected))
                .unwrap_or(previous.saturating_add(1));
            if selected.binary_search(&previous).is_ok() && !sheet.answers.contains_key(&previous) {
                sheet.answers.insert(previous, answer);
            } else if only.is_none_or(|only| only.contains(previous)) {
                sheet.surplus += 1;
            }
        }
        Ok(sheet)
    }
}
