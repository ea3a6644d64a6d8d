//! The questions that make up an analysis, and how they share the time and the work.
//!
//! The best route gets three quarters. Each later question gets an equal part of what is then left, so the time that an
//! easy one does not need goes to those after it.

use super::analyst::{Analyst, Route};
use super::findings::{Analysis, Loss, Reason, ReasonKind, Uniqueness};
use crate::budget::Budget;
use crate::goal::Goal;
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::progress::Interim;
use crate::puzzle::{Position, Puzzle};
use crate::rules::{ReplayError, Rules};
use crate::search::{Search, block_on};
use crate::solve::Solve;

type Step<S> = <<S as Solve>::Puzzle as Rules>::Step;
type IllegalStep<P> = ReplayError<<P as Rules>::State, <P as Rules>::Illegal>;

/// Analyzes the position that the steps `played` lead to from `start`, or gives the first of them that is illegal.
///
/// The limits are for the whole analysis. What they leave open is marked so.
pub fn analyze<S: Analyst>(
    solver: &mut S,
    start: &Position<S::Puzzle>,
    played: &[Step<S>],
    limits: &Limits,
) -> Result<Analysis<S::Puzzle>, IllegalStep<S::Puzzle>> {
    let position = start.after(played)?;
    Ok(block_on(inquire(solver, start, played, position, limits)))
}

/// The same as [`analyze`], as a search that is run in slices.
pub fn analyze_in_slices<'a, S>(
    solver: &'a mut S,
    start: Position<'a, S::Puzzle>,
    played: &'a [Step<S>],
    limits: &Limits,
) -> Result<Search<'a, Analysis<S::Puzzle>>, IllegalStep<S::Puzzle>>
where
    S: Analyst<Puzzle: Rules<Step: Send + Sync> + Sync> + Send,
{
    let position = start.after(played)?;
    Ok(Search::new(limits, move |limits| async move { inquire(solver, &start, played, position, &limits).await }))
}

/// The analysis of the `position` that the steps `played` lead to from `start`.
#[doc(hidden)]
pub async fn inquire<S: Analyst>(
    solver: &mut S,
    start: &Position<'_, S::Puzzle>,
    played: &[Step<S>],
    position: Position<'_, S::Puzzle>,
    limits: &Limits,
) -> Analysis<S::Puzzle> {
    let mut inquiry = Inquiry { solver, budget: limits.start() };

    // 1. The best route, and the best after each step. Those may settle what the first search left open.
    let outcome = inquiry.solver.best_route_in_slices(&position, &inquiry.budget.fraction(3, 4)).await;
    let stats = inquiry.solver.stats();
    inquiry.budget.settle(|| Interim {
        route: outcome.route().map(ToString::to_string),
        metrics: outcome.route().map(S::Puzzle::metrics),
        ..Interim::new(inquiry.solver.goal(), stats.states, inquiry.lower_bound(&outcome))
    });
    let next = inquiry.next(&position, &outcome).await;
    let outcome = if position.is_won() { outcome } else { inquiry.settled(outcome, &next) };

    // 2. What follows from that.
    let mut analysis =
        Analysis { outcome, stats, next, loss: None, reason: None, uniqueness: None, unused: None, needless: None };
    if let Some(route) = analysis.outcome.route() {
        analysis.unused = Some(S::unused(&position, route));
        analysis.uniqueness = Some(Uniqueness::Open);
        if matches!(analysis.outcome, Outcome::Optimal(_)) {
            analysis.needless = inquiry.solver.needless_in_slices(&position, route, &inquiry.budget.share(2)).await;
            analysis.uniqueness =
                Some(inquiry.solver.uniqueness_in_slices(&position, route, &inquiry.budget.share(1)).await);
        }
    } else if matches!(analysis.outcome, Outcome::Impossible) {
        let exhausted = || Reason::new(ReasonKind::Exhausted, "the search was exhausted, with no route found", []);
        analysis.reason = Some(S::reason(&position).unwrap_or_else(exhausted));
        analysis.loss = if played.is_empty() { None } else { Some(inquiry.loss(start, played).await) };
    }
    analysis
}

struct Inquiry<'a, S> {
    solver: &'a mut S,
    budget: Budget<'a>,
}

impl<S: Analyst> Inquiry<'_, S> {
    /// Each legal step, with the best route that begins with it.
    async fn next(
        &mut self,
        position: &Position<'_, S::Puzzle>,
        best: &Outcome<Route<S>>,
    ) -> Vec<(Step<S>, Outcome<Route<S>>)> {
        let steps = position.legal_steps();
        let first_step = best.route().and_then(|route| S::Puzzle::steps(route).first());
        let mut next = Vec::new();
        for (asked, &step) in steps.iter().enumerate() {
            let is_final = matches!(best, Outcome::Optimal(_)) || self.solver.goal() == Goal::Any;
            let is_known = (is_final && first_step == Some(&step)) || matches!(best, Outcome::Impossible);
            // One part more is kept for whether the best route is the only one.
            let parts = (steps.len() - asked + usize::from(matches!(best, Outcome::Optimal(_)))) as u32;
            next.push((step, if is_known { best.clone() } else { self.by_way_of(position, step, best, parts).await }));
        }
        next
    }

    /// The best route that begins with a legal `step`, searched for in one of `parts` of the time and work.
    async fn by_way_of(
        &mut self,
        position: &Position<'_, S::Puzzle>,
        step: Step<S>,
        best: &Outcome<Route<S>>,
        parts: u32,
    ) -> Outcome<Route<S>> {
        let joined = |head: &[Step<S>], rest: &Route<S>| head.iter().chain(S::Puzzle::steps(rest)).copied().collect();
        let there = position.after(&[step]).expect("the step is legal");
        let found = self
            .solver
            .best_route_in_slices(&there, &self.budget.share(parts))
            .await
            .map(|rest| joined(&[step], &rest));
        let (Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. }) = found else {
            return found;
        };

        // No route by way of the step beats the best of all, which may begin with it, or follow once it is taken back.
        let lower_bound = lower_bound.map(|bound| bound + self.figures(&[step].into_iter().collect())[0]);
        let lower_bound = lower_bound.max(self.lower_bound(best));
        let leads_back = |back: &Step<S>| there.after(&[*back]).is_ok_and(|end| end.state() == position.state());
        let detour = there.legal_steps().into_iter().find(leads_back).zip(best.route());
        let direct = best.route().filter(|route| S::Puzzle::steps(route).first() == Some(&step)).cloned();
        self.best_known(found, direct.or(detour.map(|(back, best)| joined(&[step, back], best))), lower_bound)
    }

    /// The outcome of a position that is not won, in the light of those of its steps.
    fn settled(&self, outcome: Outcome<Route<S>>, next: &[(Step<S>, Outcome<Route<S>>)]) -> Outcome<Route<S>> {
        let routes = next.iter().filter_map(|(_, outcome)| outcome.route());
        let best = routes.min_by_key(|route| self.figures(route)).cloned();
        let is_proof = |outcome: &Outcome<Route<S>>| matches!(outcome, Outcome::Optimal(_) | Outcome::Impossible);
        match outcome {
            _ if is_proof(&outcome) => outcome,
            _ if next.iter().all(|(_, outcome)| is_proof(outcome)) => Outcome::proved(best),
            _ => {
                let lower_bound = self.lower_bound(&outcome);
                self.best_known(outcome, best, lower_bound)
            }
        }
    }

    /// An outcome that is no proof, with `other` for its route if that is better.
    fn best_known(
        &self,
        outcome: Outcome<Route<S>>,
        other: Option<Route<S>>,
        lower_bound: Option<u64>,
    ) -> Outcome<Route<S>> {
        match (outcome, other) {
            (Outcome::Unknown { limit, .. }, None) => Outcome::Unknown { limit, lower_bound },
            (outcome, other) => {
                let best = outcome.into_route().into_iter().chain(other).min_by_key(|route| self.figures(route));
                Outcome::Unproved { route: best.expect("one of the two is a route"), lower_bound }
            }
        }
    }

    /// Finds by bisection the step after which there was no solution, given that there is none after the last.
    async fn loss(&mut self, start: &Position<'_, S::Puzzle>, played: &[Step<S>]) -> Loss {
        // After `lost` steps it is proved lost. After fewer than `open` it is not, and `is_sure` says whether
        // a route was found after the most of those.
        let (mut open, mut lost, mut is_sure) = (0, played.len(), true);
        while open < lost {
            let middle = (open + lost) / 2;
            let position = start.after(&played[..middle]).expect("the steps are legal");
            match self.solver.any_route_in_slices(&position, &self.budget.share((lost - open).ilog2() + 1)).await {
                Outcome::Impossible => lost = middle,
                outcome => (open, is_sure) = (middle + 1, outcome.route().is_some()),
            }
        }
        match lost.checked_sub(1) {
            None => Loss::AtStart,
            Some(step) if is_sure => Loss::At(step),
            Some(step) => Loss::By(step),
        }
    }

    fn figures(&self, route: &Route<S>) -> [u64; 2] {
        self.solver.goal().rank(S::Puzzle::metrics(route))
    }

    fn lower_bound(&self, outcome: &Outcome<Route<S>>) -> Option<u64> {
        match *outcome {
            Outcome::Optimal(ref route) => Some(self.figures(route)[0]),
            Outcome::Unproved { lower_bound, .. } | Outcome::Unknown { lower_bound, .. } => lower_bound,
            Outcome::Impossible => None,
        }
    }
}
