//! Ruling on each answer of a sheet.

mod scoring;

use std::borrow::Cow;

use grid_core::analysis::Analyst;
use grid_core::judge::{Claim, Judge, Ruling, Verdict};
use grid_core::{Goal, Limit, Limits, Metrics, Outcome, Solve, Stats};
pub use scoring::Scoring;

use crate::agent::Acted;
use crate::draw::Shape;
use crate::draw::text::excerpt;
use crate::error::Error;
use crate::game::{Adapter, Game, with_puzzle};
use crate::position::Position;
use crate::reading::{Case, OwnFields};
use crate::report::{Difference, Judgement};
use crate::route::Expansion;
use crate::solving::{JudgeFormat, Solver, write_for_judge};
use crate::submission::{Sheet, Submitted, first_difference, says_more, stray_from};

/// How closely an output must keep to the judge's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strictness {
    /// Whether only the judge's own format is taken for an answer.
    pub strict: bool,
    /// The same, except that an answer may say more than that format on purpose, as JSON does.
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
    pub scoring: &'a Scoring,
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
    /// Judges a route from a position, as a person or a model wrote it, or the word `Impossible`.
    pub fn check(&self, position: &Position, answer: &str, scoring: &Scoring, limits: &Limits) -> Judgement {
        let mut case = Case::new(1, position.clone());
        case.own = Some(OwnFields { id: None, route: Some(answer.into()) }.into());
        judge_own(self, &case, scoring, Expansion::brief(), limits).judgements.remove(0)
    }
}

/// Judges the route that came on a puzzle's own line of JSON.
pub fn judge_own(solver: &Solver, case: &Case, scoring: &Scoring, expansion: Expansion, limits: &Limits) -> Judged {
    let (cases, sheet, jury) = (std::slice::from_ref(case), &Sheet::of_own(case, scoring), &Sheet::default());
    Judging { cases, sheet, jury, strictness: Strictness::default(), scoring, expansion }.judge(solver, case, limits)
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
        let mut unfinished = Vec::new();
        for sample in 0..answers.len().max(1) {
            let mut bumps = None;
            let ruling = match (&jury_fault, &self.sheet.fault, answers.get(sample)) {
                (Some(ruling), ..) => (**ruling).clone(),
                (_, Some(fault), _) => Ruling::new(Verdict::Malformed, fault),
                (_, _, Some(answer)) => match claim(answer, self.sheet, case, &mut expansion) {
                    Ok(claim) => {
                        let claim = self.strayed(answer, case).map_or(claim, Cow::Owned);
                        self.rule(&mut judge, &case.position, puzzle, &claim, &mut bumps)
                    }
                    Err(too_long) => Ruling::new(Verdict::Undecided, too_long.to_string()),
                },
                _ if self.sheet.is_collection => Ruling::new(Verdict::Missing, "no solution is saved under this level"),
                _ => Ruling::new(Verdict::Missing, "the output has no answer for it"),
            };
            let boxes_on_goals = boxes_on_goals(puzzle, &ruling);
            unfinished.extend(
                ruling.state.clone().filter(|_| ruling.verdict == Verdict::Incomplete).map(|end| (sample, end)),
            );
            let mut judgement = Judgement::new(ruling.map(|state| excerpt(&puzzle.scene(), &puzzle.frame(&state))));
            (judgement.bumps, judgement.boxes_on_goals) = (bumps, boxes_on_goals);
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
        let mut is_short_of_memory = matches!(judge.truth(), Some(Outcome::Unknown { limit: Limit::Memory, .. }));

        // 3. What is left to do where a route stops short.
        for (sample, end) in unfinished.into_iter().filter(|_| self.scoring.partial_credit && goal != Goal::Any) {
            let judgement = &mut judgements[sample];
            match limited.solve_from(&grid_core::Position::new(puzzle, end).expect("legal steps led to it")) {
                Outcome::Optimal(route) => {
                    let Metrics { moves, pushes, .. } = P::metrics(&route);
                    (judgement.moves_left, judgement.pushes_left) = (Some(moves), pushes);
                }
                Outcome::Impossible => judgement.lost = Some(true),
                Outcome::Unknown { limit: Limit::Memory, .. } => is_short_of_memory = true,
                Outcome::Unknown { .. } | Outcome::Unproved { .. } => {}
            }
        }
        Judged { judgements, is_short_of_memory }
    }

    /// The ruling on a claim. The judge knows only legal steps, so an agent's route is played first, and its `bumps`
    /// are counted.
    fn rule<P: Adapter>(
        &self,
        judge: &mut Judge<impl Solve<Puzzle = P>>,
        position: &Position,
        puzzle: &P,
        claim: &Claim,
        bumps: &mut Option<u64>,
    ) -> Ruling<P::State> {
        let &Claim::Solved { route: Some(ref text), moves, pushes } = claim else { return judge.rule(claim) };
        match self.scoring.act(position, text) {
            None => judge.rule(claim),
            Some(Err(error)) => Ruling::new(Verdict::Malformed, error.to_string()),
            Some(Ok(Acted { route, illegal: Some(step), .. })) => {
                let mut ruling = Ruling::new(Verdict::Illegal, step.to_string());
                ruling.failed_step = Some(step.index);
                ruling.state = position.after(&route).ok().map(|end| end.typed(puzzle).state().clone());
                ruling
            }
            Some(Ok(acted)) => {
                *bumps = self.scoring.bumps.then_some(acted.bumps);
                let claim = Claim::Solved { route: Some(acted.route.to_string()), moves, pushes };
                judge.rule_with_idle_moves(&claim, acted.bumps + acted.waits)
            }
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

/// Sokoban: how many boxes are on goals where the route that was ruled on ends, or before its illegal step.
fn boxes_on_goals<P: Adapter>(puzzle: &P, ruling: &Ruling<P::State>) -> Option<usize> {
    let count = |state: &P::State, shapes: &[Shape]| {
        puzzle.frame(state).sprites.iter().filter(|sprite| shapes.contains(&sprite.shape)).count()
    };
    match &ruling.state {
        _ if P::GAME != Game::Sokoban => None,
        Some(end) => Some(count(end, &[Shape::PackedBox])),
        // A route that has figures, and did not stop short, has won.
        None => ruling.metrics.map(|_| count(&puzzle.start(), &[Shape::Box, Shape::PackedBox])),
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
