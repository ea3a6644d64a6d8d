//! Ruling on each answer of a sheet, for `check` and `stress`.

use std::borrow::Cow;

use grid_core::judge::{Claim, Judge, Ruling, Verdict};
use grid_core::{Limit, Outcome, Puzzle};

use crate::args::{Rigour, Selection, usage_error};
use crate::draw::text::excerpt;
use crate::game::{Case, Draws, Expansion, Game, Route, Solves, State};
use crate::report::rulings::Finding;
use crate::submission::{Answer, Difference, Headings, Sheet, first_difference, says_more, stray_from};

pub(crate) struct Judging<'a, G: Solves> {
    pub(crate) game: &'a G,
    pub(crate) cases: &'a [Case<G::Puzzle>],
    pub(crate) sheet: &'a Sheet,
    pub(crate) jury: &'a Sheet,
    pub(crate) rigour: Rigour,
    pub(crate) expansion: Expansion,
}

/// Refuses the options that only a judge's input can have.
pub(crate) fn require_judge(rigour: Rigour, is_judge: bool) -> anyhow::Result<()> {
    match rigour {
        _ if is_judge => Ok(()),
        Rigour { exact: true, .. } => {
            Err(usage_error("--exact is for a judge's input: no judge compares bytes for this one"))
        }
        Rigour { strict: true, .. } => {
            Err(usage_error("--strict is for a judge's input: this one has no format of its own"))
        }
        _ => Ok(()),
    }
}

/// Reads the answers to some cases from the text of a file that is no collection.
pub(crate) fn read_sheet<G: Game>(
    name: &str,
    text: &[u8],
    cases: &[Case<G::Puzzle>],
    only: Option<&Selection>,
) -> Sheet {
    let selected: Vec<usize> = cases.iter().map(|case| case.index).collect();
    let titles = cases.iter().filter_map(|case| Some((case.index, case.title.as_deref()?)));
    let headings = cases.iter().any(|case| !case.is_judge).then(|| Headings::new::<G>(titles));
    Sheet::read(name, text, &selected, only, headings.as_ref())
}

/// What an answer of a `sheet` claims about the case's position, unless its route is too long to read.
///
/// A collection saves whole routes. So where steps were played, one that begins with those stands for the rest.
fn claim<'a, G: Game>(
    answer: &'a Answer,
    sheet: &Sheet,
    case: &Case<G::Puzzle>,
    expansion: &mut Expansion,
) -> Result<Cow<'a, Claim>, String> {
    let Claim::Solved { route: Some(text), .. } = &answer.claim else { return Ok(Cow::Borrowed(&answer.claim)) };
    expansion.admit(text)?;
    let whole =
        (sheet.is_collection && !case.played().is_empty()).then(|| case.puzzle.parse_route(text).ok()).flatten();
    Ok(match whole.as_ref().and_then(|whole| G::Puzzle::steps(whole).strip_prefix(case.played())) {
        Some(rest) => Cow::Owned(Claim::route(rest.iter().copied().collect::<Route<G>>().to_string())),
        None => Cow::Borrowed(&answer.claim),
    })
}

impl<G: Solves + Draws> Judging<'_, G> {
    /// Whether a jury's route is the best for this goal. The best for `pushes-moves` is also the best for `pushes`.
    fn is_optimal(&self, jury: &Answer) -> bool {
        let has_goal = jury.goal.as_ref().is_none_or(|theirs| theirs.starts_with(self.game.goal().name()));
        has_goal && jury.optimal.unwrap_or(!G::HAS_GOALS)
    }

    /// What an answer comes to if it is held to the judge's format, and strays from it.
    fn strayed(&self, answer: &Answer, index: usize) -> Option<Claim> {
        let Rigour { strict, strict_on_slips, .. } = self.rigour;
        let format = G::JUDGE_FORMAT.filter(|&format| strict || (strict_on_slips && !says_more(format, answer)))?;
        stray_from(format, answer, index).map(Claim::Malformed)
    }

    /// Appends a finding for each of a case's answers, and says whether its search ran out of memory.
    pub(crate) fn judge(&self, solver: &mut G::Solver, case: &Case<G::Puzzle>, findings: &mut Vec<Finding>) -> bool {
        let mut judge = Judge::at(solver, case.position());
        let juries = self.jury.answers_for(case.index);
        let jury = juries.iter().find(|jury| self.is_optimal(jury)).or(juries.last());
        let mut expansion = self.expansion;
        let jury_fault = jury.and_then(|jury| {
            judge
                .trust(claim::<G>(jury, self.jury, case, &mut { expansion }).ok()?.as_ref(), self.is_optimal(jury))
                .err()
        });
        let answers = self.sheet.answers_for(case.index);
        for sample in 0..answers.len().max(1) {
            let mut ruling: Ruling<State<G>> = match (&jury_fault, &self.sheet.fault, answers.get(sample)) {
                (Some(ruling), ..) => (**ruling).clone(),
                (_, Some(fault), _) => Ruling::new(Verdict::Malformed, fault),
                (_, _, Some(answer)) => match claim::<G>(answer, self.sheet, case, &mut expansion) {
                    Ok(claim) => judge.rule(self.strayed(answer, case.index).as_ref().unwrap_or(&claim)),
                    Err(too_long) => Ruling::new(Verdict::Undecided, too_long),
                },
                _ if self.sheet.is_collection => Ruling::new(Verdict::Missing, "no solution is saved under this level"),
                _ => Ruling::new(Verdict::Missing, "the output has no answer for it"),
            };
            let mut difference = None;
            if let (true, Verdict::Accepted, Some(truth)) = (case.is_judge, ruling.verdict, judge.truth()) {
                let mut expected = Vec::new();
                self.game.write_for_judge(case.index, truth.route(), &mut expected);
                // What is wrong with the bytes of the whole file is charged to the last case.
                let is_last = self.cases.last().is_some_and(|last| last.index == case.index);
                difference = first_difference(&answers[sample], &String::from_utf8_lossy(&expected))
                    .or_else(|| self.sheet.difference.clone().filter(|_| is_last));
            }
            let Rigour { exact, exact_layout, .. } = self.rigour;
            match difference
                .take_if(|difference| exact || (exact_layout && matches!(difference, Difference::Layout(_))))
            {
                Some(Difference::Tie(cause)) => (ruling.verdict, ruling.message) = (Verdict::Wrong, cause),
                Some(Difference::Layout(cause)) => (ruling.verdict, ruling.message) = (Verdict::Malformed, cause),
                None => {}
            }
            let ruling = ruling.map(|state| excerpt(&G::scene(&case.puzzle), &G::frame(&case.puzzle, &state)));
            let sample = (answers.len() > 1).then_some(sample + 1);
            let (title, warnings) = (case.title.clone(), case.warnings.clone());
            findings.push(Finding { index: case.index, title, sample, ruling, difference, warnings });
        }
        matches!(judge.truth(), Some(Outcome::Unknown { limit: Limit::Memory, .. }))
    }
}
