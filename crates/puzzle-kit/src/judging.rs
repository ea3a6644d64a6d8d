//! Ruling on each answer of a sheet.

use std::borrow::Cow;

use grid_core::analysis::Analyst;
use grid_core::judge::{Claim, Judge, Ruling, Verdict};
use grid_core::{Goal, Limit, Limits, Outcome, Solve, Stats};

use crate::draw::text::excerpt;
use crate::error::Error;
use crate::game::{Adapter, Game, with_puzzle};
use crate::position::Position;
use crate::reading::Case;
use crate::report::{Difference, Judgement};
use crate::route::Expansion;
use crate::solving::{JudgeFormat, Solver, write_for_judge};
use crate::submission::{Sheet, Submitted, first_difference, says_more, stray_from};

/// How closely an output must keep to the judge's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strictness {
    /// Whether only the judge's own format is taken for an answer.
    pub strict: bool,
    /// The same, but for answers that say more than that format on purpose.
    pub strict_on_slips: bool,
    /// Whether any difference from the judge's bytes is rejected.
    pub exact: bool,
    /// Whether a difference in layout is rejected, even if one in tie order is not.
    pub exact_layout: bool,
}

/// Some cases, and the answers to them.
pub struct Judging<'a> {
    pub cases: &'a [Case],
    pub sheet: &'a Sheet,
    pub jury: &'a Sheet,
    pub strictness: Strictness,
    pub expansion: Expansion,
}

/// What judging one case comes to.
pub struct Judged {
    /// One for each of its answers.
    pub judgements: Vec<Judgement>,
    /// Whether its search ran out of memory.
    pub is_short_of_memory: bool,
}

impl Solver {
    /// Judges an answer about a position, as a person or a model wrote it. If the text has several, it gives the first
    /// that is not accepted.
    pub fn check(&self, position: &Position, answer: &str, limits: &Limits) -> Judgement {
        let cases = [Case::new(1, position.clone())];
        let (sheet, jury) =
            (Sheet::of_text(position.game(), "the answer", answer.as_bytes(), &cases, None), Sheet::default());
        let expansion = Expansion::within(limits.time(), None);
        let judging =
            Judging { cases: &cases, sheet: &sheet, jury: &jury, strictness: Strictness::default(), expansion };
        let judgements = judging.judge(self, &cases[0], limits).judgements.into_iter();
        judgements.min_by_key(|judgement| judgement.verdict == Verdict::Accepted).expect("a case gets a judgement")
    }
}

impl Judging<'_> {
    pub fn judge(&self, solver: &Solver, case: &Case, limits: &Limits) -> Judged {
        with_puzzle!(case.puzzle(), puzzle => self.judge_typed(solver, case, puzzle, limits))
    }

    fn judge_typed<P: Adapter>(&self, solver: &Solver, case: &Case, puzzle: &P, limits: &Limits) -> Judged {
        let (goal, mut lease) = (solver.goal(P::GAME), solver.lease::<P>());
        let mut limited = Limited { solver: &mut *lease, limits };
        let mut judge = Judge::at(&mut limited, case.position.typed(puzzle));

        // 1. The jury's word, if there is any.
        let is_optimal = |jury: &Submitted| is_optimal(jury, P::GAME, goal);
        let juries = self.jury.answers_for(case.index);
        let jury_fault = juries.iter().find(|jury| is_optimal(jury)).or(juries.last()).and_then(|jury| {
            judge.trust(claim(jury, self.jury, case, &mut { self.expansion }).ok()?.as_ref(), is_optimal(jury)).err()
        });

        // 2. Each answer, or the lack of one.
        let (answers, mut expansion, mut judgements) = (self.sheet.answers_for(case.index), self.expansion, Vec::new());
        for sample in 0..answers.len().max(1) {
            let ruling = match (&jury_fault, &self.sheet.fault, answers.get(sample)) {
                (Some(ruling), ..) => (**ruling).clone(),
                (_, Some(fault), _) => Ruling::new(Verdict::Malformed, fault),
                (_, _, Some(answer)) => match claim(answer, self.sheet, case, &mut expansion) {
                    Ok(claim) => judge.rule(self.strayed(answer, case).as_ref().unwrap_or(&claim)),
                    Err(too_long) => Ruling::new(Verdict::Undecided, too_long.to_string()),
                },
                _ if self.sheet.is_collection => Ruling::new(Verdict::Missing, "no solution is saved under this level"),
                _ => Ruling::new(Verdict::Missing, "the output has no answer for it"),
            };
            let mut judgement = Judgement::from(ruling.map(|state| excerpt(&puzzle.scene(), &puzzle.frame(&state))));
            if let (true, Verdict::Accepted, Some(truth)) = (case.is_judge, judgement.verdict, judge.truth()) {
                let (best, mut expected) = (truth.route(), Vec::new());
                let route = best.and_then(|best| best.route.as_ref()).map(ToString::to_string);
                write_for_judge(
                    P::GAME,
                    case.index,
                    best.map(|best| best.metrics.moves),
                    route.as_deref(),
                    &mut expected,
                );
                self.compare_bytes(&mut judgement, &answers[sample], case, &expected);
            }
            (judgement.sample, judgement.warnings) = ((answers.len() > 1).then_some(sample + 1), case.warnings.clone());
            judgements.push(judgement);
        }
        Judged {
            judgements,
            is_short_of_memory: matches!(judge.truth(), Some(Outcome::Unknown { limit: Limit::Memory, .. })),
        }
    }

    /// What an answer comes to if it is held to the judge's format, and strays from it.
    fn strayed(&self, answer: &Submitted, case: &Case) -> Option<Claim> {
        let Strictness { strict, strict_on_slips, .. } = self.strictness;
        let format = JudgeFormat::of(case.position.game())?;
        (strict || (strict_on_slips && !says_more(format, answer)))
            .then(|| stray_from(format, answer, case.index))?
            .map(Claim::Malformed)
    }

    /// Notes how an accepted answer differs from the `expected` bytes, or rejects it for that.
    fn compare_bytes(&self, judgement: &mut Judgement, answer: &Submitted, case: &Case, expected: &[u8]) {
        // What is wrong with the bytes of the whole file is charged to the last case.
        let is_last = self.cases.last().is_some_and(|last| last.index == case.index);
        let of_file = || self.sheet.difference.clone().filter(|_| is_last);
        let Strictness { exact, exact_layout, .. } = self.strictness;
        match first_difference(answer, &String::from_utf8_lossy(expected)).or_else(of_file) {
            Some(Difference::Tie(cause)) if exact => (judgement.verdict, judgement.message) = (Verdict::Wrong, cause),
            Some(Difference::Layout(cause)) if exact || exact_layout => {
                (judgement.verdict, judgement.message) = (Verdict::Malformed, cause)
            }
            difference => judgement.difference = difference,
        }
    }
}

/// Whether a jury's route is the best for this goal. The best for `pushes-moves` is also the best for `pushes`.
fn is_optimal(jury: &Submitted, game: Game, goal: Goal) -> bool {
    let has_goal = jury.goal.as_ref().is_none_or(|theirs| theirs.starts_with(goal.name()));
    has_goal && jury.optimal.unwrap_or(game != Game::Sokoban)
}

/// What an answer of a `sheet` claims about the case's position, unless its route is too long to read.
///
/// A collection saves whole routes. So where steps were played, one that begins with those stands for the rest.
fn claim<'a>(
    answer: &'a Submitted,
    sheet: &Sheet,
    case: &Case,
    expansion: &mut Expansion,
) -> Result<Cow<'a, Claim>, Error> {
    let Claim::Solved { route: Some(text), .. } = &answer.claim else { return Ok(Cow::Borrowed(&answer.claim)) };
    expansion.admit(text)?;
    let played = case.position.played().letters();
    let read_whole = || case.position.restarted().read_route(text, &mut Expansion::default()).ok();
    let whole = (sheet.is_collection && !played.is_empty()).then(read_whole).flatten();
    Ok(match whole.as_ref().and_then(|whole| whole.letters().strip_prefix(played)) {
        Some(rest) => Cow::Owned(Claim::route(rest)),
        None => Cow::Borrowed(&answer.claim),
    })
}

/// A solver under other limits than its own.
struct Limited<'a, S> {
    solver: &'a mut S,
    limits: &'a Limits,
}

impl<S: Analyst> Solve for Limited<'_, S> {
    type Puzzle = S::Puzzle;

    fn goal(&self) -> Goal {
        self.solver.goal()
    }

    fn solve(&mut self, puzzle: &S::Puzzle) -> Outcome<<S::Puzzle as grid_core::Puzzle>::Route> {
        self.solve_from(&grid_core::Position::start(puzzle))
    }

    fn solve_from(
        &mut self,
        position: &grid_core::Position<S::Puzzle>,
    ) -> Outcome<<S::Puzzle as grid_core::Puzzle>::Route> {
        self.solver.best_route(position, self.limits)
    }

    fn stats(&self) -> Stats {
        self.solver.stats()
    }
}
