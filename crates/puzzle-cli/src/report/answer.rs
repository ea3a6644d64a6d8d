//! An answer as a line of text, a JSON object, or a solution in a Sok file.

use std::fmt;
use std::time::Duration;

use grid_core::{Goal, Limit, Limits, Metrics, Outcome, Puzzle, Solution, Stats};

use super::tally::Gain;
use crate::args::Format;
use crate::game::{Answered, Case, Notice, Reads, Route, Solves, name};
use crate::io::json::Object;

pub(crate) struct Answer<'a, G: Solves> {
    pub(crate) game: &'a G,
    pub(crate) case: &'a Case<G::Puzzle>,
    pub(crate) outcome: Answered<G>,
    /// The figures of the solution that the search started from.
    pub(crate) given: Option<Metrics>,
    pub(crate) limits: &'a Limits,
}

/// What `--stats` reports.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    algorithm: &'static str,
    states: u64,
    seconds: f64,
}

impl Effort {
    pub(crate) fn new(time: Duration, stats: Stats) -> Self {
        Self { algorithm: stats.algorithm, states: stats.states, seconds: time.as_secs_f64() }
    }

    fn json(self) -> Object {
        Object::new().field("algorithm", self.algorithm).field("states", self.states).field("seconds", self.seconds)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} states, {:.3} ms", self.algorithm, self.states, self.seconds * 1e3)
    }
}

/// The fields that every answer starts with.
fn record(index: usize, file: Option<&str>, title: Option<&str>, status: &str, goal: Option<&str>) -> Object {
    Object::new()
        .field("index", index)
        .field("file", file)
        .field("title", title)
        .field("status", status)
        .field("goal", goal)
}

fn goal_name<G: Solves>(game: &G) -> Option<&'static str> {
    G::HAS_GOALS.then(|| game.goal().name())
}

/// A lower bound in brackets, after a space, if there is one.
pub(crate) fn at_least(bound: Option<u64>, goal: Goal) -> String {
    let bound = bound.zip(goal.metrics().first());
    bound.map_or(String::new(), |(bound, metric)| format!(" (at least {bound} {metric})"))
}

/// All about an outcome but its route, as in `8 pushes, 33 moves, optimal`.
pub(crate) fn summary<G: Solves>(game: &G, outcome: &Answered<G>, limits: &Limits) -> String {
    let at_least = |bound: &Option<u64>| at_least(*bound, game.goal());
    match outcome {
        Outcome::Optimal(best) if G::HAS_GOALS => format!("{}, optimal", best.metrics),
        Outcome::Optimal(best) => best.metrics.to_string(),
        Outcome::Unproved { route, lower_bound } => {
            format!("{}, not proved{}", route.metrics, at_least(lower_bound))
        }
        Outcome::Impossible => "Impossible".into(),
        Outcome::Unknown { limit, lower_bound } => match limit {
            Limit::Time => {
                format!("unknown after {} s{}", limits.time().as_secs_f64(), at_least(lower_bound))
            }
            Limit::Memory => format!("unknown at the memory limit{}", at_least(lower_bound)),
            _ => format!("unknown when interrupted{}", at_least(lower_bound)),
        },
    }
}

/// An outcome's `status` in JSON, and its `lower_bound`.
pub(super) fn status<R>(outcome: &Outcome<R>) -> (&'static str, Option<u64>) {
    match *outcome {
        Outcome::Optimal(_) => ("solved", None),
        Outcome::Unproved { lower_bound, .. } => ("solved", lower_bound),
        Outcome::Impossible => ("impossible", None),
        Outcome::Unknown { lower_bound, .. } => ("unknown", lower_bound),
    }
}

impl<G: Solves> Answer<'_, G> {
    fn route(&self) -> Option<&Route<G>> {
        self.outcome.route()?.route.as_ref()
    }

    pub(crate) fn line(&self) -> String {
        let route = self.route().map_or(String::new(), |route| format!(": {route}"));
        format!("{}: {}{route}\n", self.case.name(), summary(self.game, &self.outcome, self.limits))
    }

    pub(crate) fn json(&self, file: Option<&str>, more_warnings: &[String], stats: Option<Effort>) -> Object {
        let (status, lower_bound) = status(&self.outcome);
        let mut object = record(self.case.index, file, self.case.title.as_deref(), status, goal_name(self.game));
        if let Some(Solution { metrics, .. }) = self.outcome.route() {
            object = object.field("route", self.route().map(ToString::to_string));
            object = object.field("moves", metrics.moves).field("pushes", metrics.pushes);
            object = object.field("optimal", matches!(self.outcome, Outcome::Optimal(_)));
        }
        object = object.field("lower_bound", lower_bound);
        if let Some(Metrics { moves, pushes, .. }) = self.given {
            object = object.field("given_moves", moves).field("given_pushes", pushes);
        }
        object
            .strings("warnings", &[&self.case.warnings, more_warnings].concat())
            .object("stats", stats.map(Effort::json))
    }

    pub(crate) fn gain(&self) -> Option<Gain> {
        Some(Gain::new(self.given?, self.outcome.route()?.metrics, self.game.goal()))
    }

    /// Appends the puzzle as it was read, with a labelled solution under it if that beats the best `saved` one. It
    /// goes from the start, so after steps that were played it is not known to be the best.
    pub(crate) fn write_sok(&self, notes: &G::Notes, saved: Option<Metrics>, out: &mut Vec<u8>)
    where
        G: Reads,
    {
        let Some(rest) = self.route() else { return G::write_back(notes, None, out) };
        let route: Route<G> = self.case.played().iter().chain(G::Puzzle::steps(rest)).copied().collect();
        let rank = |metrics: Metrics| self.game.goal().rank(metrics);
        if saved.is_some_and(|saved| rank(saved) <= rank(G::Puzzle::metrics(&route))) {
            return G::write_back(notes, None, out);
        }
        let whole = Outcome::Unproved { route: Solution::of::<G::Puzzle>(route.clone()), lower_bound: None };
        let outcome = if self.case.played().is_empty() { &self.outcome } else { &whole };
        let goal =
            if self.game.goal() == Goal::Any { String::new() } else { format!(" for {}", self.game.goal().name()) };
        let remark = format!("puzzle{goal}; {}", summary(self.game, outcome, self.limits));
        G::write_back(notes, Some((&remark, &route)), out);
    }
}

/// Keeps a bad puzzle's place among the answers. The judge's format has no way to.
pub(crate) fn write_invalid<G: Solves>(
    game: &G,
    notice: &Notice,
    file: Option<&str>,
    format: Format,
    out: &mut Vec<u8>,
) {
    let &Notice::Invalid { index, is_judge, ref problem, .. } = notice else { return };
    let title = problem.title();
    match format {
        Format::Text if !is_judge => out.extend_from_slice(format!("{}: invalid\n", name(index, title)).as_bytes()),
        Format::Json => {
            let object =
                record(index, file, title, "invalid", goal_name(game)).field("error", problem.cause().as_str());
            object.field("line", problem.line()).field("column", problem.column()).write(out);
        }
        Format::Text | Format::Sok => {}
    }
}
