//! Which answers are for which puzzle.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result};

use super::answer::Answer;
use super::headings::Headings;
use super::layout::{Difference, of_whole_file};
use super::read::{max_bytes, read};
use crate::args::Selection;
use crate::io::Input;

/// A file's answers by the number of their puzzle.
#[derive(Default)]
pub(crate) struct Sheet {
    /// There are several for a puzzle if each of them names it.
    pub(crate) answers: BTreeMap<usize, Vec<Answer>>,
    /// How many answers are for no puzzle, or for one that already has an answer.
    pub(crate) surplus: usize,
    /// The least number that one of those names.
    pub(crate) stray_index: Option<usize>,
    /// Whether they are the solutions saved in a collection.
    pub(crate) is_collection: bool,
    pub(crate) difference: Option<Difference>,
    /// Why the file is not text, if it is not.
    pub(crate) fault: Option<String>,
}

/// All of an input, or enough of it to show that it is too long for answers to `expected` puzzles.
pub(crate) fn read_whole(input: &mut Input, expected: usize) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    input
        .take(max_bytes(expected) as u64 + 1)
        .read_to_end(&mut text)
        .with_context(|| format!("cannot read {}", input.name()))?;
    Ok(text)
}

impl Sheet {
    /// Answers with no number follow the one before. With `--only`, a file may have them for all the
    /// puzzles, or for just those `selected`. A judge's input has no `headings`, and is read more strictly.
    pub(crate) fn read(
        name: &str,
        text: &[u8],
        selected: &[usize],
        only: Option<&Selection>,
        headings: Option<&Headings>,
    ) -> Self {
        let answers = match read(text, selected.len(), headings) {
            Ok(answers) => answers,
            Err(error) => return Self { fault: Some(format!("{name}: {error}")), ..Self::default() },
        };
        let mut sheet = Self { difference: of_whole_file(text), ..Self::default() };
        let (is_for_selected, mut index) = (answers.len() <= selected.len(), 0);
        for answer in answers {
            let next_selected = selected.get(selected.partition_point(|&earlier| earlier <= index)).copied();
            index = answer.index.or(next_selected.filter(|_| is_for_selected)).unwrap_or(index.saturating_add(1));
            if selected.binary_search(&index).is_ok() && (answer.index.is_some() || !sheet.answers.contains_key(&index))
            {
                sheet.answers.entry(index).or_default().push(answer);
            } else if index == 0 || only.is_none_or(|only| only.contains(index)) {
                sheet.surplus += 1;
                sheet.stray_index = sheet.stray_index.into_iter().chain(answer.index).min();
            }
        }
        sheet
    }

    pub(crate) fn answers_for(&self, index: usize) -> &[Answer] {
        self.answers.get(&index).map_or(&[], Vec::as_slice)
    }

    /// What is wrong with the answers that are for no puzzle, if there are any.
    pub(crate) fn surplus_message(&self) -> Option<String> {
        (self.surplus > 0).then(|| match self.stray_index {
            Some(0) => "an answer is for number 0, but puzzles count from 1".into(),
            Some(index) => format!("too many answers: one is for number {index}, which the input does not have"),
            None if self.is_collection => {
                format!("too many answers: {} for levels that the input does not have", self.surplus)
            }
            None => format!("too many answers: {} more than there are cases", self.surplus),
        })
    }
}
