//! An analysis as a short report, or as more fields of an answer's JSON.

use grid_core::analysis::{Analysis, Loss, Needless, Uniqueness, Unused};
use grid_core::{Goal, Metrics, Outcome, Pos, Position, Puzzle};

use super::answer::{Answer, at_least, status};
use crate::draw::{Frame, Mark, text};
use crate::game::{Draws, Route, Solves, Step};
use crate::io::counted;
use crate::io::json::Object;

/// The room for a picture's caption.
const CAPTION: usize = 10;

fn from_one(at: Pos) -> [i32; 2] {
    [at.row + 1, at.col + 1]
}

pub(crate) fn json<G: Solves>(answer: Object, analysis: &Analysis<G::Puzzle>) -> Object {
    let next = |(step, outcome): &(Step<G>, Outcome<Route<G>>)| {
        let ((status, lower_bound), metrics) = (status(outcome), outcome.route().map(G::Puzzle::metrics));
        Object::new()
            .field("step", G::Puzzle::letter(*step).to_string())
            .field("status", status)
            .field("optimal", matches!(outcome, Outcome::Optimal(_)))
            .field("moves", metrics.map(|metrics| metrics.moves))
            .field("pushes", metrics.and_then(|metrics| metrics.pushes))
            .field("lower_bound", lower_bound)
    };
    let reason = analysis.reason.as_ref().map(|reason| {
        let object = Object::new().field("kind", reason.kind.name()).field("message", reason.message.as_str());
        object.pairs("cells", reason.cells.iter().copied().map(from_one))
    });
    let letters = |letters: &[char]| G::HAS_SWITCHES.then(|| letters.iter().map(char::to_string).collect::<Vec<_>>());
    let needless =
        analysis.needless.as_ref().filter(|_| G::HAS_SWITCHES).map(|Needless { switches, bridges, .. }| {
            Object::new().field("switches", letters(switches)).field("bridges", letters(bridges))
        });
    let unused = analysis.unused.as_ref().map(|Unused { cells, switches, bridges, .. }| {
        let object = Object::new().pairs("cells", cells.iter().map(from_one));
        object.field("switches", letters(switches)).field("bridges", letters(bridges))
    });
    let answer = answer.objects("next", analysis.next.iter().map(next));
    let answer = match analysis.loss {
        Some(Loss::At(step)) => answer.field("lost_at", step + 1),
        Some(Loss::By(step)) => answer.field("lost_by", step + 1),
        _ => answer,
    };
    let answer = match &analysis.uniqueness {
        Some(Uniqueness::Unique) => answer.field("unique", true),
        Some(Uniqueness::Tied(other)) => answer.field("unique", false).field("other_route", other.to_string()),
        _ => answer,
    };
    answer.object("reason", reason).object("unused", unused).object("needless", needless)
}

pub(crate) fn text<G: Solves + Draws>(answer: &Answer<G>, analysis: &Analysis<G::Puzzle>) -> String {
    let (goal, played) = (answer.game.goal(), answer.case.played());
    let mut lines = vec![(answer.line() + &pictures(answer, analysis)).trim_end().to_owned(), String::new()];
    lines.extend(analysis.reason.as_ref().map(|reason| format!("Why: {}.", reason.message)));
    lines.extend(analysis.loss.map(|loss| describe_loss::<G>(loss, played)));
    if !matches!(analysis.outcome, Outcome::Impossible) && !analysis.next.is_empty() {
        let best = analysis.outcome.route().filter(|_| matches!(analysis.outcome, Outcome::Optimal(_)));
        lines.push("Each step, with the best total from there:".into());
        for (step, outcome) in &analysis.next {
            let value = describe_step(
                outcome.clone().map(|route| G::Puzzle::metrics(&route)),
                best.map(G::Puzzle::metrics),
                goal,
            );
            lines.push(format!("  {}  {value}", G::Puzzle::letter(*step)));
        }
    }
    lines.extend(analysis.uniqueness.as_ref().filter(|_| goal != Goal::Any).map(|uniqueness| match uniqueness {
        Uniqueness::Unique => "No other solution is as good.".into(),
        Uniqueness::Tied(other) => format!("Another solution is as good: {other}"),
        _ => "A limit left it open whether another solution is as good.".into(),
    }));
    lines.extend(analysis.unused.as_ref().map(describe_unused));
    lines.extend(match (&analysis.needless, &analysis.outcome) {
        (Some(needless), _) => describe_needless(needless),
        (None, Outcome::Optimal(_)) => Some("A limit left it open whether each switch and bridge is needed.".into()),
        (None, _) => None,
    });
    lines.join("\n").trim_end().to_owned() + "\n\n"
}

/// The position, any that was the last with a solution, and the cells that matter.
fn pictures<G: Solves + Draws>(answer: &Answer<G>, analysis: &Analysis<G::Puzzle>) -> String {
    let (puzzle, played) = (&answer.case.puzzle, answer.case.played());
    let (scene, now) = (G::scene(puzzle), G::frame(puzzle, answer.case.position().state()));
    let faults = analysis.reason.as_ref().map_or(&[][..], |reason| &reason.cells);
    let (window, note) = text::window_round(&scene, faults.first().copied().unwrap_or(now.sprites[0].at));
    let mut panels: Vec<(String, Frame)> = Vec::new();
    if let Some(Loss::At(step)) = analysis.loss {
        let before = Position::start(puzzle).after(&played[..step]).expect("the steps were legal");
        panels.push((format!("before {}", step + 1), G::frame(puzzle, before.state())));
    }
    panels.push((if played.is_empty() { "start" } else { "now" }.into(), now.clone()));
    if !faults.is_empty() {
        panels.push(("! why".into(), now.marked(Mark::Fault, faults.iter().copied())));
    } else if let Some(unused) = analysis.unused.as_ref().filter(|unused| unused.cells.iter().next().is_some()) {
        panels.push(("~ unused".into(), now.marked(Mark::Unused, unused.cells.iter())));
    }
    text::storyboard(&scene, window, &panels, CAPTION)
        + &note.map_or(String::new(), |note| note + "\n")
        + &text::key(&scene)
}

fn describe_loss<G: Solves>(loss: Loss, played: &[Step<G>]) -> String {
    let name = |step: usize| format!("step {} ({})", step + 1, G::Puzzle::letter(played[step]));
    match loss {
        Loss::At(0) => format!("Lost at {}.", name(0)),
        Loss::At(step) => {
            let before: Route<G> = played[..step].iter().copied().collect();
            format!("Lost at {}. There was still a solution after: {before}", name(step))
        }
        Loss::By(step) => format!("Lost by {}. A limit left it open whether it was lost sooner.", name(step)),
        _ => "No step lost it: there was no solution from the start.".into(),
    }
}

/// What a step leads to, given the figures of the `best` route of all if that is proved.
fn describe_step(outcome: Outcome<Metrics>, best: Option<Metrics>, goal: Goal) -> String {
    match outcome {
        Outcome::Optimal(total) => {
            let ties = |best: Metrics| goal.rank(best) == goal.rank(total);
            format!("{total}{}", if best.is_some_and(ties) { ", best" } else { "" })
        }
        Outcome::Unproved { route, lower_bound } => format!("{route}, not proved{}", at_least(lower_bound, goal)),
        Outcome::Impossible => "loses".into(),
        Outcome::Unknown { lower_bound, .. } => format!("unknown{}", at_least(lower_bound, goal)),
    }
}

/// As in `switch a` and `bridges A, B`, for each kind that there is any of.
fn named(switches: &[char], bridges: &[char]) -> Vec<String> {
    let kind = |letters: &[char], one: &str, many: &str| {
        let names: Vec<String> = letters.iter().map(char::to_string).collect();
        (!names.is_empty()).then(|| format!("{} {}", if names.len() == 1 { one } else { many }, names.join(", ")))
    };
    [kind(switches, "switch", "switches"), kind(bridges, "bridge", "bridges")].into_iter().flatten().collect()
}

fn describe_unused(Unused { cells, switches, bridges, .. }: &Unused) -> String {
    let count = cells.iter().count() as u64;
    let parts: Vec<String> =
        (count > 0).then(|| counted(count, "cells")).into_iter().chain(named(switches, bridges)).collect();
    if parts.is_empty() { "The route uses every cell.".into() } else { format!("Never used: {}.", parts.join("; ")) }
}

fn describe_needless(Needless { switches, bridges, .. }: &Needless) -> Option<String> {
    let parts = named(switches, bridges);
    (!parts.is_empty())
        .then(|| format!("Needless, as the fewest moves are the same without any one: {}.", parts.join("; ")))
}
