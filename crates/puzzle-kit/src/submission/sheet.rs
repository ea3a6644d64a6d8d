//! Which answers are for which puzzle.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};

use grid_core::text::Tiles;

use super::answer::{Forms, Submitted};
use super::headings::Headings;
use super::json;
use super::layout::of_whole_file;
use super::read::{max_bytes, read, spell_out};
use super::saved::{Saved, saved};
use crate::game::{Game, signs};
use crate::judging::Scoring;
use crate::reading::{Case, Input, ReadOptions, Selection};
use crate::report::Difference;

/// A file's answers by the number of their puzzle.
#[derive(Default)]
pub struct Sheet {
    /// There are several for a puzzle if each of them names it.
    pub answers: BTreeMap<usize, Vec<Submitted>>,
    /// How many answers are for no puzzle, or for one that already has an answer.
    pub surplus: usize,
    /// The least number that one of those names.
    pub stray_index: Option<usize>,
    /// Whether they are the solutions saved in a collection.
    pub is_collection: bool,
    pub difference: Option<Difference>,
    /// Why the file is not text, if it is not.
    pub fault: Option<String>,
    /// Whether it looks like a judge's input, and not like answers.
    pub is_like_input: bool,
}

/// All of an input, or enough of it to show that it is too long for answers to `expected` puzzles.
pub fn read_whole(input: &mut Input, expected: usize) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    input.take(max_bytes(expected) as u64 + 1).read_to_end(&mut text).map(|_| text)
}

impl Sheet {
    /// Reads a file of answers to some cases, which may be a collection with solutions saved in it.
    pub fn read(
        game: Game,
        mut input: Input,
        cases: &[Case],
        options: &ReadOptions,
        scoring: &Scoring,
    ) -> io::Result<Self> {
        let (text, only) = (read_whole(&mut input, cases.len())?, options.only.as_ref());
        // A collection that we wrote is in the usual alphabet, whatever the input's is.
        let mut alphabets =
            if game == Game::Sokoban { vec![options.tiles.clone(), Tiles::default()] } else { Vec::new() };
        alphabets.dedup();
        let collections = alphabets.into_iter().map(|tiles| saved(&text, tiles)).filter(|saved| !saved.is_empty());
        let sheets = collections.map(|saved| from_saved(saved, cases, only.is_none()));
        if let Some(sheet) = sheets.max_by_key(|sheet| sheet.answers.len()) {
            return Ok(sheet);
        }
        let sheet = Self::of_text(game, input.name(), &text, cases, only, scoring);
        let encoding = input.is_utf_16.then(|| Difference::Layout("the file is in UTF-16, not ASCII".into()));
        let is_like_input = cases.iter().all(|case| case.is_judge) && signs::has_rows(game, &input.head());
        Ok(Self { difference: encoding.or(sheet.difference), is_like_input, ..sheet })
    }

    /// The solutions that are saved in the `text` that the cases were read from.
    pub fn of_saved(text: &[u8], cases: &[Case], options: &ReadOptions) -> Self {
        from_saved(saved(text, options.tiles.clone()), cases, false)
    }

    /// The route on a puzzle's own line of JSON.
    pub(crate) fn of_own(case: &Case, scoring: &Scoring) -> Self {
        let route = case.own.as_ref().and_then(|own| own.route.as_ref()).unwrap_or_default();
        let mut answer = json::of_route(route, Forms { is_generous: true, takes_numbers: scoring.actions.is_some() });
        spell_out(&mut answer, case.position.game());
        Self { answers: BTreeMap::from([(case.index, vec![answer])]), ..Self::default() }
    }

    /// Reads a text that is no collection. Answers with no number follow the one before. If `only` some puzzles were
    /// selected, it may have answers for all of them, or for just those.
    pub fn of_text(
        game: Game,
        name: &str,
        text: &[u8],
        cases: &[Case],
        only: Option<&Selection>,
        scoring: &Scoring,
    ) -> Self {
        let selected: Vec<usize> = cases.iter().map(|case| case.index).collect();
        let titles = cases.iter().filter_map(|case| Some((case.index, case.title.as_deref()?)));
        let headings = cases.iter().any(|case| !case.is_judge).then(|| Headings::new(game, titles));
        let forms = Forms { is_generous: headings.is_some(), takes_numbers: scoring.actions.is_some() };
        let answers = match read(text, selected.len(), headings.as_ref(), forms) {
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

    pub fn answers_for(&self, index: usize) -> &[Submitted] {
        self.answers.get(&index).map_or(&[], Vec::as_slice)
    }

    /// What is wrong with the answers that are for no puzzle, if there are any.
    pub fn surplus_message(&self) -> Option<String> {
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

/// Gives each of the `cases` the solutions saved under the same board. The two files may have them in another order.
/// If `is_whole`, solutions to any other board are surplus.
fn from_saved(saved: Vec<Saved>, cases: &[Case], is_whole: bool) -> Sheet {
    let mut indices: HashMap<String, Vec<usize>> = HashMap::new();
    for case in cases {
        indices.entry(case.puzzle().to_string()).or_default().push(case.index);
    }
    let mut sheet = Sheet { is_collection: true, ..Sheet::default() };
    for Saved { index, board, solutions } in saved {
        let same = indices.get(board.as_str()).map_or(&[][..], Vec::as_slice);
        let unanswered = || same.iter().find(|index| !sheet.answers.contains_key(index));
        match same.iter().find(|&&same| same == index).or_else(unanswered).or(same.first()) {
            Some(&index) => sheet.answers.entry(index).or_default().extend(solutions),
            None => sheet.surplus += if is_whole { solutions.len() } else { 0 },
        }
    }
    sheet
}
