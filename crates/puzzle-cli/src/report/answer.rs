//! An answer as a line of text, a JSON object, or a solution in a Sok file.

use std::fmt;
use std::time::Duration;

use grid_core::{Goal, Limit, Limits, Outcome, Solution, Stats};
use serde::Serialize;

use crate::args::Format;
use crate::game::{Answered, Case, Notice, Solves, name};
use crate::io::push_json;

pub(crate) struct Answer<'a, G: Solves> {
    pub(crate) game: &'a G,
    pub(crate) case: &'a Case<G::Puzzle>,
    pub(crate) outcome: Answered<G>,
    pub(crate) limits: &'a Limits,
}

/// What `--stats` reports.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Effort {
    algorithm: &'static str,
    states: u64,
    seconds: f64,
}

impl Effort {
    pub(crate) fn new(time: Duration, stats: Stats) -> Self {
        Self { algorithm: stats.algorithm, states: stats.states, seconds: time.as_secs_f64() }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} states, {:.3} ms", self.algorithm, self.states, self.seconds * 1e3)
    }
}

#[derive(Default, Serialize)]
struct Record<'a> {
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'static str>,
    #[serde(flatten)]
    solved: Option<Solved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(flatten)]
    invalid: Option<Invalid<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Effort>,
}

#[derive(Serialize)]
struct Solved {
    route: String,
    moves: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<u64>,
    optimal: bool,
}

#[derive(Serialize)]
struct Invalid<'a> {
    error: &'a str,
    line: usize,
    column: usize,
}

fn goal_name<G: Solves>(game: &G) -> Option<&'static str> {
    G::HAS_GOALS.then(|| game.goal().name())
}

/// All about an outcome but its route, as in `8 pushes, 33 moves, optimal`.
pub(crate) fn summary<G: Solves>(game: &G, outcome: &Answered<G>, limits: &Limits) -> String {
    let at_least = |bound: &Option<u64>| {
        let bound = bound.zip(game.goal().metrics().first());
        bound.map_or(String::new(), |(bound, metric)| format!(" (at least {bound} {metric})"))
    };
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

impl<G: Solves> Answer<'_, G> {
    fn route(&self) -> Option<String> {
        self.outcome.route()?.route.as_ref().map(ToString::to_string)
    }

    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        let route = self.route().map_or(String::new(), |route| format!(": {route}"));
        let line = format!("{}: {}{route}\n", self.case.name::<G>(), summary(self.game, &self.outcome, self.limits));
        out.extend_from_slice(line.as_bytes());
    }

    pub(crate) fn write_json(&self, file: Option<&str>, stats: Option<Effort>, out: &mut Vec<u8>) {
        let (status, lower_bound) = match self.outcome {
            Outcome::Optimal(_) => ("solved", None),
            Outcome::Unproved { lower_bound, .. } => ("solved", lower_bound),
            Outcome::Impossible => ("impossible", None),
            Outcome::Unknown { lower_bound, .. } => ("unknown", lower_bound),
        };
        let solved = self.outcome.route().zip(self.route()).map(|(Solution { metrics, .. }, route)| Solved {
            route,
            moves: metrics.moves,
            pushes: metrics.pushes,
            optimal: matches!(self.outcome, Outcome::Optimal(_)),
        });
        let (index, title, goal) = (self.case.index, G::title(&self.case.puzzle), goal_name(self.game));
        push_json(out, &Record { index, file, title, status, goal, solved, lower_bound, invalid: None, stats });
    }

    /// Appends a labelled solution to the level's own `text`, which is already written.
    pub(crate) fn write_sok(&self, text: &str, out: &mut Vec<u8>) {
        let Some(route) = self.route().filter(|route| !route.is_empty()) else { return };
        let gap = if text.lines().next_back().is_some_and(|line| line.trim().is_empty()) { "" } else { "\n" };
        let goal =
            if self.game.goal() == Goal::Any { String::new() } else { format!(" for {}", self.game.goal().name()) };
        let label = format!("Solution (puzzle{goal}; {})", summary(self.game, &self.outcome, self.limits));
        out.extend_from_slice(format!("{gap}{label}\n{route}\n\n").as_bytes());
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
            let invalid = Some(Invalid { error: problem.cause(), line: problem.line(), column: problem.column() });
            let goal = goal_name(game);
            push_json(out, &Record { index, file, title, status: "invalid", goal, invalid, ..Record::default() });
        }
        Format::Text | Format::Sok => {}
    }
}
