//! The judge of one puzzle.

use super::claim::Claim;
use super::compare::{self, noun};
use super::ruling::{Ruling, Verdict};
use crate::goal::{Goal, Metric, Metrics};
use crate::outcome::Outcome;
use crate::puzzle::{Position, Puzzle, illegal_step, not_a_route};
use crate::rules::{ReplayError, Rules};
use crate::solve::{Solution, Solve};

type Route<S> = <<S as Solve>::Puzzle as Puzzle>::Route;
type State<S> = <<S as Solve>::Puzzle as Rules>::State;
/// The ruling on a claim that the rules alone refute.
type Refusal<S> = Box<Ruling<State<S>>>;

/// Judges claims about one puzzle, under its solver's goal and limits.
///
/// It solves the puzzle at most once, and only when a claim cannot be judged by the rules alone.
pub struct Judge<'a, S: Solve> {
    solver: &'a mut S,
    position: Position<'a, S::Puzzle>,
    truth: Option<Outcome<Solution<Route<S>>>>,
    standing: Standing,
    /// The moves of the route at hand that did nothing, and are left out of its text.
    idle_moves: u64,
}

/// How far a judge's truth can be relied on.
enum Standing {
    /// It is the solver's, or the solver has been asked about it.
    Settled,
    JurysWord,
    /// The solver has shown the jury to be wrong in this way.
    JuryRefuted(String),
}

impl<'a, S: Solve> Judge<'a, S> {
    /// A judge of this puzzle.
    pub fn new(solver: &'a mut S, puzzle: &'a S::Puzzle) -> Self {
        Self::at(solver, Position::start(puzzle))
    }

    /// A judge of claims about what is left from a position.
    pub fn at(solver: &'a mut S, position: Position<'a, S::Puzzle>) -> Self {
        Self { solver, position, truth: None, standing: Standing::Settled, idle_moves: 0 }
    }

    /// Takes a jury's word, which saves solving. Its route is replayed, and counts as the best if `is_optimal`.
    ///
    /// It fails, with the ruling that all claims should then get, if the rules refute the jury. A count cannot be
    /// replayed, so where counts are answers, the puzzle is solved after all before a claim is rejected on that word.
    pub fn trust(&mut self, jury: &Claim, is_optimal: bool) -> Result<(), Refusal<S>> {
        if *jury != Claim::Nothing {
            let best = self.verify(jury).map_err(|ruling| Ruling::against_jury(&ruling.message))?;
            if best.is_none() || is_optimal || self.solver.goal() == Goal::Any {
                (self.truth, self.standing) = (Some(Outcome::proved(best)), Standing::JurysWord);
            }
        }
        Ok(())
    }

    /// The ruling on a claim.
    pub fn rule(&mut self, claim: &Claim) -> Ruling<State<S>> {
        let claimed = match self.verify(claim) {
            Ok(claimed) => claimed,
            Err(ruling) => return *ruling,
        };
        let (goal, metrics) = (self.solver.goal(), claimed.as_ref().map(|claimed| claimed.metrics));
        if let Some(metrics) = metrics
            && goal == Goal::Any
            && !matches!(self.truth, Some(Outcome::Impossible))
        {
            return Ruling { metrics: Some(metrics), ..compare::accepted(metrics) };
        }
        let mut ruling = self.compare(claimed.as_ref());
        if self.rests_on_jury(&ruling, metrics) {
            self.test_jury();
            ruling = self.compare(claimed.as_ref());
        }
        let best = match &self.truth {
            Some(Outcome::Optimal(best)) if goal != Goal::Any && !ruling.blames_jury => Some(best.metrics),
            _ => None,
        };
        Ruling { metrics, best, ..ruling }
    }

    /// The ruling on a claim whose route also had `idle_moves` that did nothing. They count, but are not in its text.
    #[doc(hidden)]
    pub fn rule_with_idle_moves(&mut self, claim: &Claim, idle_moves: u64) -> Ruling<State<S>> {
        self.idle_moves = idle_moves;
        let ruling = self.rule(claim);
        self.idle_moves = 0;
        ruling
    }

    /// The solver's answer or the jury's, once there is one.
    pub fn truth(&self) -> Option<&Outcome<Solution<Route<S>>>> {
        self.truth.as_ref()
    }

    /// Holds what the rules allow against the truth. `None` is a claim that the puzzle is impossible.
    fn compare(&mut self, claimed: Option<&Solution<Route<S>>>) -> Ruling<State<S>> {
        let goal = self.solver.goal();
        let solve = || self.solver.solve_from(&self.position).map(Solution::of::<S::Puzzle>);
        let truth = self.truth.get_or_insert_with(solve);
        match (&self.standing, claimed) {
            (Standing::JuryRefuted(fault), _) => Ruling::against_jury(fault),
            (_, None) => compare::impossible(truth),
            (_, Some(&Solution { metrics, route: None })) => compare::count(metrics, truth),
            (_, Some(&Solution { metrics, route: Some(_) })) => compare::route(goal, metrics, truth),
        }
    }

    /// Whether a claim is rejected by nothing but what the jury says. A better route of the jury's is a proof.
    fn rests_on_jury(&self, ruling: &Ruling<State<S>>, claimed: Option<Metrics>) -> bool {
        let is_beaten =
            |best: &Solution<_>| best.route.is_some() && claimed.is_none_or(|it| it.moves > best.metrics.moves);
        S::Puzzle::ACCEPTS_COUNTS
            && matches!((&self.standing, ruling.verdict), (Standing::JurysWord, Verdict::Wrong | Verdict::Suboptimal))
            && !self.truth.as_ref().and_then(Outcome::route).is_some_and(is_beaten)
    }

    /// Holds the jury's word against the solver's answer. If a limit leaves that open, the word stands.
    fn test_jury(&mut self) {
        let solved = self.solver.solve_from(&self.position).map(Solution::of::<S::Puzzle>);
        let ruling: Ruling<()> = match self.truth.as_ref().and_then(Outcome::route) {
            Some(theirs) => compare::count(theirs.metrics, &solved),
            None => compare::impossible(&solved),
        };
        self.standing = Standing::Settled;
        match ruling.verdict {
            Verdict::Undecided => return,
            Verdict::Accepted => {}
            _ => self.standing = Standing::JuryRefuted(ruling.message),
        }
        self.truth = Some(solved);
    }

    /// Holds a claim against the rules alone. `None` is a claim that the puzzle is impossible.
    fn verify(&self, claim: &Claim) -> Result<Option<Solution<Route<S>>>, Refusal<S>> {
        let refusal = match *claim {
            Claim::Impossible => return Ok(None),
            Claim::Solved { route: Some(ref text), moves, pushes } => {
                return self.replay(text, moves, pushes).map(Some);
            }
            Claim::Solved { moves: Some(moves), .. } if S::Puzzle::ACCEPTS_COUNTS => {
                return Ok(Some(Solution::count(moves)));
            }
            Claim::Solved { .. } => Ruling::new(Verdict::Malformed, "a count, but no route"),
            Claim::Nothing => Ruling::new(Verdict::Missing, "no answer is given"),
            Claim::Malformed(ref message) => Ruling::new(Verdict::Malformed, message),
        };
        Err(refusal.into())
    }

    fn replay(&self, text: &str, moves: Option<u64>, pushes: Option<u64>) -> Result<Solution<Route<S>>, Refusal<S>> {
        let unreadable = |error| Ruling::new(Verdict::Malformed, not_a_route::<S::Puzzle>(&error));
        let route = S::Puzzle::parse_route_from(&self.position, text).map_err(unreadable)?;
        let mut metrics = S::Puzzle::metrics(&route);
        metrics.moves += self.idle_moves;
        let is_false = |claimed: Option<u64>, actual: Option<u64>| claimed.zip(actual).is_some_and(|(a, b)| a != b);
        let refusal = match self.position.after(S::Puzzle::steps(&route)) {
            Err(ReplayError { index, state, cause }) => {
                let letter = S::Puzzle::letter(S::Puzzle::steps(&route)[index]);
                let message = illegal_step(index, letter, &cause);
                Ruling { failed_step: Some(index), state: Some(state), ..Ruling::new(Verdict::Illegal, message) }
            }
            Ok(end) if !end.is_won() => {
                let length = format!("{} {}", metrics.moves, noun(metrics.moves, Metric::Moves));
                let message = format!("the route ends short of the target, after {length}");
                let state = Some(end.state().clone());
                Ruling { metrics: Some(metrics), state, ..Ruling::new(Verdict::Incomplete, message) }
            }
            Ok(_) if is_false(moves, Some(metrics.moves)) || is_false(pushes, metrics.pushes) => {
                let message = format!("a false count: the route has {metrics}");
                Ruling { metrics: Some(metrics), ..Ruling::new(Verdict::Wrong, message) }
            }
            Ok(_) => return Ok(Solution { metrics, route: Some(route) }),
        };
        Err(refusal.into())
    }
}
