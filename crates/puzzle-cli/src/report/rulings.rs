//! The rulings on a whole file, as text, as JSON and as an exit status.

use std::collections::BTreeMap;

use grid_core::Metrics;
use grid_core::judge::{Ruling, Verdict};

use crate::args::PlainFormat;
use crate::io::json::Object;
use crate::io::{counted, printable};
use crate::status::verdict::{ACCEPTED, FAILURE, MALFORMED, WRONG};
use crate::submission::Difference;

/// A ruling on one answer, with what the command line adds to it.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) index: usize,
    pub(crate) title: Option<Box<str>>,
    /// Which of the case's answers it is, from 1, if there are several.
    pub(crate) sample: Option<usize>,
    /// Its state is the board at that moment, drawn.
    pub(crate) ruling: Ruling<String>,
    /// How an accepted answer differs from the judge's bytes.
    pub(crate) difference: Option<Difference>,
    /// What reading the puzzle warned of.
    pub(crate) warnings: Vec<String>,
}

/// The findings so far.
pub(crate) struct Report {
    format: PlainFormat,
    counts: BTreeMap<Verdict, u64>,
    cases: u64,
    last_index: usize,
    ties: u64,
    layouts: u64,
    blames_jury: bool,
    has_surplus: bool,
    /// The first line that was said for each of testlib's statuses.
    comments: BTreeMap<u8, String>,
    /// The number of the first case with a wrong answer.
    pub(crate) first_wrong: Option<usize>,
}

impl Report {
    pub(crate) fn new(format: PlainFormat) -> Self {
        Self {
            format,
            counts: BTreeMap::from([(Verdict::Accepted, 0)]),
            cases: 0,
            last_index: 0,
            ties: 0,
            layouts: 0,
            blames_jury: false,
            has_surplus: false,
            comments: BTreeMap::new(),
            first_wrong: None,
        }
    }

    /// Counts a finding, and appends what there is to say about it.
    pub(crate) fn add(&mut self, finding: Finding, out: &mut Vec<u8>) {
        let ruling = &finding.ruling;
        match finding.difference {
            Some(Difference::Tie(_)) => self.ties += 1,
            Some(Difference::Layout(_)) => self.layouts += 1,
            None => {}
        }
        *self.counts.entry(ruling.verdict).or_default() += 1;
        self.cases += u64::from(std::mem::replace(&mut self.last_index, finding.index) != finding.index);
        self.blames_jury |= ruling.blames_jury;
        if ![Verdict::Accepted, Verdict::Undecided].contains(&ruling.verdict) {
            self.first_wrong.get_or_insert(finding.index);
        }
        let status = match ruling.verdict {
            Verdict::Accepted => ACCEPTED,
            Verdict::Malformed => MALFORMED,
            Verdict::Undecided => FAILURE,
            _ => WRONG,
        };
        self.comments.entry(status).or_insert_with(|| headline(&finding));
        match self.format {
            PlainFormat::Json => json(&finding).write(out),
            PlainFormat::Text if finding.ruling.verdict == Verdict::Accepted => {}
            PlainFormat::Text => out.extend(text(&finding).bytes()),
        }
    }

    /// Counts the answers that are for no case as wrong, and appends the message about them. One may name an `index`.
    pub(crate) fn add_surplus(&mut self, message: &str, index: Option<usize>, out: &mut Vec<u8>) {
        self.has_surplus = true;
        self.comments.entry(WRONG).or_insert_with(|| message.into());
        match self.format {
            PlainFormat::Text => out.extend(format!("{message}\n").bytes()),
            PlainFormat::Json => {
                let object = Object::new().field("index", index.unwrap_or(self.last_index + 1));
                object.field("verdict", Verdict::Wrong.name()).field("message", message).write(out);
            }
        }
    }

    /// testlib's status.
    pub(crate) fn status(&self) -> u8 {
        let any = |verdicts: &[Verdict]| verdicts.iter().any(|verdict| self.counts.contains_key(verdict));
        match () {
            () if self.blames_jury => FAILURE,
            () if any(&[Verdict::Illegal, Verdict::Incomplete, Verdict::Suboptimal, Verdict::Wrong]) => WRONG,
            () if any(&[Verdict::Malformed]) => MALFORMED,
            () if any(&[Verdict::Missing]) || self.has_surplus => WRONG,
            () if any(&[Verdict::Undecided]) => FAILURE,
            () => ACCEPTED,
        }
    }

    /// The reason for the status, in one line.
    pub(crate) fn comment(&self) -> String {
        self.comments.get(&self.status()).filter(|_| self.status() != ACCEPTED).cloned().unwrap_or_else(|| self.tally())
    }

    pub(crate) fn tally(&self) -> String {
        let answers: u64 = self.counts.values().sum();
        let samples = if answers > self.cases { format!(", {answers} answers") } else { String::new() };
        let counts: Vec<String> = self.counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let mut tally = format!("{}{samples}: {}", counted(self.cases, "cases"), counts.join(", "));
        let kinds = [(self.ties, "tie order"), (self.layouts, "layout")].into_iter().filter(|&(count, _)| count > 0);
        let kinds: Vec<String> = kinds.map(|(count, kind)| format!("{count} in {kind}")).collect();
        if !kinds.is_empty() {
            tally += &format!("; some differ from the judge's bytes: {} (see --exact)", kinds.join(" and "));
        }
        tally + "\n"
    }
}

fn json(Finding { index, sample, ruling, warnings, .. }: &Finding) -> Object {
    let (moves, pushes) = (|of: Option<Metrics>| of.map(|metrics| metrics.moves), |of: Option<Metrics>| of?.pushes);
    Object::new()
        .field("index", *index)
        .field("verdict", ruling.verdict.name())
        .field("message", ruling.message.as_str())
        .field("sample", *sample)
        .field("moves", moves(ruling.metrics))
        .field("pushes", pushes(ruling.metrics))
        .field("best_moves", moves(ruling.best))
        .field("best_pushes", pushes(ruling.best))
        .field("failed_step", ruling.failed_step.map(|step| step + 1))
        .strings("warnings", warnings)
}

fn headline(Finding { index, title, sample, ruling, .. }: &Finding) -> String {
    let title = title.as_ref().map_or(String::new(), |title| format!(" ({title})"));
    let sample = sample.map_or(String::new(), |sample| format!(" (sample {sample})"));
    format!("case {index}{title}{sample}: {}: {}", ruling.verdict, ruling.message)
}

fn text(finding: &Finding) -> String {
    let picture = finding.ruling.state.iter().flat_map(|picture| picture.lines()).flat_map(|row| ["    ", row, "\n"]);
    format!("{}\n{}", printable(&headline(finding)), picture.collect::<String>())
}

/// A wrong case, given as `input`, ready to paste.
pub(crate) fn wrong_case(index: usize, input: &str, is_judge: bool) -> String {
    let rows: String = input.lines().map(|line| printable(line) + "\n").collect();
    format!("\nThe first wrong case, number {index}, as an input:\n{rows}{}\n", if is_judge { "0 0\n" } else { "" })
}
