//! The verdicts on a whole file of answers.

use std::collections::BTreeMap;

use grid_core::judge::{Ruling, Verdict};

use super::judgement::{Difference, Judgement};
use crate::text::{counted, printable};

/// What a whole file comes to: testlib's four outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overall {
    /// Every answer is right.
    Accepted,
    /// An answer is wrong or missing.
    Wrong,
    /// An answer cannot be read.
    Malformed,
    /// There is no verdict.
    Failure,
}

/// The judgements so far.
#[derive(Debug, Default)]
pub struct Verdicts {
    counts: BTreeMap<Verdict, u64>,
    cases: u64,
    /// The number of the last case.
    pub last_index: usize,
    ties: u64,
    layouts: u64,
    blames_jury: bool,
    has_surplus: bool,
    /// The first line that was said for each outcome.
    comments: BTreeMap<Overall, String>,
    /// The number of the first case with a wrong answer.
    pub first_wrong: Option<usize>,
}

impl Judgement {
    fn headline(&self, index: usize, title: Option<&str>) -> String {
        let title = title.map_or(String::new(), |title| format!(" ({title})"));
        let sample = self.sample.map_or(String::new(), |sample| format!(" (sample {sample})"));
        printable(&format!("case {index}{title}{sample}: {}: {}", self.verdict, self.message)).into_owned()
    }

    /// As a line about this case, and any picture under that.
    pub fn text(&self, index: usize, title: Option<&str>) -> String {
        let picture = self.picture.iter().flat_map(|picture| picture.lines()).flat_map(|row| ["    ", row, "\n"]);
        format!("{}\n{}", self.headline(index, title), picture.collect::<String>())
    }
}

impl Verdicts {
    /// Counts the judgement on an answer to this case.
    pub fn add(&mut self, index: usize, title: Option<&str>, judgement: &Judgement) {
        match judgement.difference {
            Some(Difference::Tie(_)) => self.ties += 1,
            Some(Difference::Layout(_)) => self.layouts += 1,
            None => {}
        }
        *self.counts.entry(judgement.verdict).or_default() += 1;
        self.cases += u64::from(std::mem::replace(&mut self.last_index, index) != index);
        self.blames_jury |= judgement.blames_jury;
        if judgement.is_rejection() {
            self.first_wrong.get_or_insert(index);
        }
        let outcome = match judgement.verdict {
            Verdict::Accepted => return,
            Verdict::Malformed => Overall::Malformed,
            Verdict::Undecided => Overall::Failure,
            _ => Overall::Wrong,
        };
        self.comments.entry(outcome).or_insert_with(|| judgement.headline(index, title));
    }

    /// Counts the answers that are for no case as wrong, and gives the judgement on them.
    pub fn add_surplus(&mut self, message: &str) -> Judgement {
        self.has_surplus = true;
        self.comments.entry(Overall::Wrong).or_insert_with(|| message.into());
        Judgement::new(Ruling::new(Verdict::Wrong, message))
    }

    /// What all the judgements come to.
    pub fn overall(&self) -> Overall {
        let any = |verdicts: &[Verdict]| verdicts.iter().any(|verdict| self.counts.contains_key(verdict));
        match () {
            () if self.blames_jury => Overall::Failure,
            () if any(&[Verdict::Illegal, Verdict::Incomplete, Verdict::Suboptimal, Verdict::Wrong]) => Overall::Wrong,
            () if any(&[Verdict::Malformed]) => Overall::Malformed,
            () if any(&[Verdict::Missing]) || self.has_surplus => Overall::Wrong,
            () if any(&[Verdict::Undecided]) => Overall::Failure,
            () => Overall::Accepted,
        }
    }

    /// The reason for the overall outcome, in one line, unless all is well.
    pub fn comment(&self) -> Option<&str> {
        self.comments.get(&self.overall()).map(String::as_str)
    }

    /// As in `3 cases: 2 accepted, 1 illegal`.
    pub fn tally(&self) -> String {
        let answers: u64 = self.counts.values().sum();
        let samples = if answers > self.cases { format!(", {answers} answers") } else { String::new() };
        let mut counts = self.counts.clone();
        counts.entry(Verdict::Accepted).or_default();
        let counts: Vec<String> = counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        format!("{}{samples}: {}", counted(self.cases, "cases"), counts.join(", "))
    }

    /// How many accepted answers differ from the judge's bytes, and how, if any do.
    pub fn differences(&self) -> Option<String> {
        let kinds = [(self.ties, "tie order"), (self.layouts, "layout")].into_iter().filter(|&(count, _)| count > 0);
        let kinds: Vec<String> = kinds.map(|(count, kind)| format!("{count} in {kind}")).collect();
        (!kinds.is_empty()).then(|| format!("some differ from the judge's bytes: {}", kinds.join(" and ")))
    }
}
