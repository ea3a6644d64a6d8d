//! The rulings on a whole file, as text, as JSON and as an exit status.

use std::collections::BTreeMap;

use grid_core::judge::Verdict;
use serde::Serialize;

use crate::answers::Difference;
use crate::game::{Case, Game};
use crate::io::{counted, printable, push_json};

/// The exit status when the checker cannot judge.
pub(crate) const FAILURE: u8 = 3;

/// A ruling, with what the command line adds to it.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    message: String,
    /// The board at the moment that the message is about.
    pub(crate) picture: String,
    /// How an accepted answer differs from the judge's bytes.
    pub(crate) difference: Option<Difference>,
    pub(crate) blames_jury: bool,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), picture: String::new(), difference: None, blames_jury: false }
    }
}

pub(crate) struct Report<'a, G: Game> {
    cases: &'a [Case<G::Puzzle>],
    rulings: Vec<Finding>,
    /// The answers beyond those for the cases.
    surplus: usize,
}

impl<'a, G: Game> Report<'a, G> {
    /// If `exact`, any difference from the judge's bytes is a rejection.
    pub(crate) fn new(cases: &'a [Case<G::Puzzle>], mut rulings: Vec<Finding>, surplus: usize, exact: bool) -> Self {
        for ruling in rulings.iter_mut().filter(|_| exact) {
            match ruling.difference.take() {
                Some(Difference::Tie(cause)) => *ruling = Finding::new(Verdict::Wrong, cause),
                Some(Difference::Layout(cause)) => *ruling = Finding::new(Verdict::Malformed, cause),
                None => {}
            }
        }
        Self { cases, rulings, surplus }
    }

    fn surplus_message(&self) -> Option<String> {
        (self.surplus > 0).then(|| format!("too many answers: {} more than there are cases", self.surplus))
    }

    /// testlib's status.
    pub(crate) fn status(&self) -> u8 {
        let any = |verdicts: &[Verdict]| self.rulings.iter().any(|ruling| verdicts.contains(&ruling.verdict));
        let wrong = [Verdict::Illegal, Verdict::Incomplete, Verdict::Suboptimal, Verdict::Wrong];
        match () {
            () if self.rulings.iter().any(|ruling| ruling.blames_jury) => FAILURE,
            () if any(&wrong) => 1,
            () if any(&[Verdict::Malformed]) => 2,
            () if any(&[Verdict::Missing]) || self.surplus > 0 => 1,
            () if any(&[Verdict::Undecided]) => FAILURE,
            () => 0,
        }
    }

    pub(crate) fn json(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Record<'a> {
            index: usize,
            verdict: &'a str,
            message: &'a str,
        }
        let mut out = Vec::new();
        for (case, Finding { verdict, message, .. }) in self.cases.iter().zip(&self.rulings) {
            push_json(&mut out, &Record { index: case.index, verdict: verdict.name(), message });
        }
        if let Some(message) = self.surplus_message() {
            let index = self.cases.last().map_or(0, |case| case.index) + 1;
            push_json(&mut out, &Record { index, verdict: Verdict::Wrong.name(), message: &message });
        }
        out
    }

    pub(crate) fn text(&self) -> Vec<u8> {
        let mut text = String::new();
        let rejected =
            || self.cases.iter().zip(&self.rulings).filter(|(_, ruling)| ruling.verdict != Verdict::Accepted);
        for (case, ruling) in rejected() {
            let title = G::title(&case.puzzle).map_or(String::new(), |title| format!(" ({title})"));
            let line = format!("case {}{title}: {}: {}", case.index, ruling.verdict, ruling.message);
            text.extend([&printable(&line), "\n"]);
            text.extend(ruling.picture.lines().flat_map(|row| ["    ", row, "\n"]));
        }
        text.extend(self.surplus_message().map(|message| message + "\n"));
        if let Some((case, _)) = rejected().find(|(_, ruling)| ruling.verdict != Verdict::Undecided) {
            text += &format!("\nThe first wrong case, number {}, as an input:\n", case.index);
            text.extend(G::as_input(&case.puzzle, case.is_judge).lines().map(|line| printable(line) + "\n"));
            text += if case.is_judge { "0 0\n\n" } else { "\n" };
        }
        (text + &self.tally()).into()
    }

    pub(crate) fn tally(&self) -> String {
        let mut counts = BTreeMap::from([(Verdict::Accepted, 0)]);
        self.rulings.iter().for_each(|ruling| *counts.entry(ruling.verdict).or_default() += 1);
        let counts: Vec<String> = counts.iter().map(|(&verdict, count)| format!("{count} {verdict}")).collect();
        let mut tally = format!("{}: {}", counted(self.cases.len() as u64, "cases"), counts.join(", "));
        let differences = || self.rulings.iter().filter_map(|ruling| ruling.difference.as_ref());
        let ties = differences().filter(|difference| matches!(difference, Difference::Tie(_))).count();
        let kinds = [(ties, "tie order"), (differences().count() - ties, "layout")];
        let kinds: Vec<String> =
            kinds.iter().filter(|kind| kind.0 > 0).map(|(count, kind)| format!("{count} in {kind}")).collect();
        if !kinds.is_empty() {
            tally += &format!("; some differ from the judge's bytes: {} (see --exact)", kinds.join(" and "));
        }
        tally + "\n"
    }
}
