//! An analysis as a short report, or as more fields of an answer's JSON.

use grid_core::analysis::{self, Loss, Uniqueness};
use grid_core::{Goal, Limits, Metrics, Outcome, Pos};
use serde::Serialize;

use super::answer::{Answer, Status, at_least, status};
use crate::draw::{Frame, Mark, text};
use crate::error::Error;
use crate::game::{Adapter, Game, Puzzle};
use crate::position::Position;
use crate::route::Route;
use crate::text::counted;

/// The room for a picture's caption.
const CAPTION: usize = 10;

/// All about one position. Steps, rows and columns count from 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The best route from there.
    #[serde(flatten)]
    pub answer: Answer,
    /// What each legal step leads to.
    pub next: Vec<NextStep>,
    /// The step that lost the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_at: Option<usize>,
    /// In place of that, if a limit came first: a step after which there was certainly no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_by: Option<usize>,
    /// Whether no other solution is as good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
    /// Another solution that is as good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_route: Option<Route>,
    /// Why there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cause>,
    /// What the route never touches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unused: Option<Unused>,
    /// Bloxorz: what can go without changing the fewest moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needless: Option<Devices>,
}

/// The best total from a position, with one step first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextStep {
    /// Its letter.
    pub step: char,
    /// Whether it leads to a solution.
    pub status: Status,
    /// Whether the figures are proved to be the best.
    pub optimal: bool,
    /// The moves of that solution, with the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u64>,
    /// Its pushes, in a game with boxes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<u64>,
    /// If a limit came first: what no such solution beats, in the goal's first figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
}

/// Why a position has no solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What it claims of the cells, such as `dead_box`.
    pub kind: &'static str,
    /// The claim in words.
    pub message: String,
    /// The row and column of each cell that it is about.
    pub cells: Vec<[i32; 2]>,
}

/// What a route never touches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unused {
    /// The row and column of each such cell.
    pub cells: Vec<[i32; 2]>,
    /// Bloxorz: the switches and bridges that have all their cells among those.
    #[serde(flatten)]
    pub devices: Option<Devices>,
}

/// The letters of some of a stage's switches and bridges.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Devices {
    /// The switches, splitters among them.
    pub switches: Vec<char>,
    /// The bridges.
    pub bridges: Vec<char>,
}

impl Analysis {
    /// Refuses a puzzle whose analysis would not fit in the memory. The list of unused cells alone takes some twelve
    /// bytes for each.
    #[doc(hidden)]
    pub fn check_size(puzzle: &Puzzle) -> Result<(), Error> {
        const MAX_CELLS: usize = 4_000_000;
        let too_large = || Error::new(format!("it is too large to analyze: the limit is {MAX_CELLS} cells"));
        if puzzle.cells() <= MAX_CELLS { Ok(()) } else { Err(too_large()) }
    }
}

fn from_one(at: Pos) -> [i32; 2] {
    [at.row + 1, at.col + 1]
}

fn positions(cells: &[[i32; 2]]) -> impl Iterator<Item = Pos> {
    cells.iter().map(|&[row, col]| Pos::new(row - 1, col - 1))
}

impl Cause {
    fn new(reason: analysis::Reason) -> Self {
        Self {
            kind: reason.kind.name(),
            message: reason.message,
            cells: reason.cells.into_iter().map(from_one).collect(),
        }
    }
}

impl NextStep {
    fn new(step: char, outcome: Outcome<Metrics>) -> Self {
        let ((status, lower_bound), optimal) = (status(&outcome), matches!(outcome, Outcome::Optimal(_)));
        let (moves, pushes) =
            outcome.into_route().map_or((None, None), |metrics| (Some(metrics.moves), metrics.pushes));
        Self { step, status, optimal, moves, pushes, lower_bound }
    }

    /// What the step leads to, given the figures of the `best` route of all if that is proved.
    #[doc(hidden)]
    pub fn describe(&self, best: Option<Metrics>, goal: Goal) -> String {
        match self.moves.map(|moves| Metrics::new(moves, self.pushes)) {
            Some(total) if !self.optimal => format!("{total}, not proved{}", at_least(self.lower_bound, goal)),
            Some(total) if best.is_some_and(|best| goal.rank(best) == goal.rank(total)) => format!("{total}, best"),
            Some(total) => total.to_string(),
            None if self.status == Status::Impossible => "loses".into(),
            None => format!("unknown{}", at_least(self.lower_bound, goal)),
        }
    }
}

impl Devices {
    /// As in `switch a` and `bridges A, B`, for each kind that there is any of.
    #[doc(hidden)]
    pub fn named(&self) -> Vec<String> {
        let kind = |letters: &[char], one: &str, many: &str| {
            let names: Vec<String> = letters.iter().map(char::to_string).collect();
            (!names.is_empty()).then(|| format!("{} {}", if names.len() == 1 { one } else { many }, names.join(", ")))
        };
        [kind(&self.switches, "switch", "switches"), kind(&self.bridges, "bridge", "bridges")]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Analysis {
    pub(crate) fn new<P: Adapter>(found: analysis::Analysis<P>, goal: Goal, limits: &Limits) -> Self {
        let devices = |switches, bridges| (P::GAME == Game::Bloxorz).then_some(Devices { switches, bridges });
        let next = |(step, outcome): (P::Step, Outcome<P::Route>)| {
            NextStep::new(P::letter(step), outcome.map(|route| P::metrics(&route)))
        };
        let (lost_at, lost_by) = match found.loss {
            Some(Loss::At(step)) => (Some(step + 1), None),
            Some(Loss::By(step)) => (None, Some(step + 1)),
            _ => (None, None),
        };
        let (unique, other_route) = match &found.uniqueness {
            Some(Uniqueness::Unique) => (Some(true), None),
            Some(Uniqueness::Tied(other)) => (Some(false), Some(Route::of::<P>(other))),
            _ => (None, None),
        };
        Self {
            answer: Answer::new(P::GAME, goal, found.outcome.map(|route| Route::of::<P>(&route)), found.stats, limits),
            next: found.next.into_iter().map(next).collect(),
            lost_at,
            lost_by,
            unique,
            other_route,
            reason: found.reason.map(Cause::new),
            unused: found.unused.map(|unused| Unused {
                cells: unused.cells.iter().map(from_one).collect(),
                devices: devices(unused.switches, unused.bridges),
            }),
            needless: found.needless.and_then(|needless| devices(needless.switches, needless.bridges)),
        }
    }

    /// As a short report on the position that it is about, which starts with the answer's line.
    pub fn text(&self, position: &Position) -> String {
        let answer = &self.answer;
        let mut lines = vec![format!("{answer}\n{}", self.pictures(position)).trim_end().to_owned(), String::new()];
        lines.extend(self.reason.as_ref().map(|reason| format!("Why: {}.", reason.message)));
        lines.extend(self.describe_loss(position.played().letters()));
        if answer.status != Status::Impossible && !self.next.is_empty() {
            let best = answer.metrics().filter(|_| answer.optimal == Some(true));
            lines.push("Each step, with the best total from there:".into());
            lines.extend(
                self.next.iter().map(|next| format!("  {}  {}", next.step, next.describe(best, answer.sought))),
            );
        }
        if answer.status == Status::Solved && answer.sought != Goal::Any {
            lines.push(match (self.unique, &self.other_route) {
                (_, Some(other)) => format!("Another solution is as good: {other}"),
                (Some(_), None) => "No other solution is as good.".into(),
                (None, None) => "A limit left it open whether another solution is as good.".into(),
            });
        }
        lines.extend(self.unused.as_ref().map(Unused::describe));
        lines.extend(match self.needless.as_ref().map(Devices::named) {
            Some(parts) if parts.is_empty() => None,
            Some(parts) => {
                Some(format!("Needless, as the fewest moves are the same without any one: {}.", parts.join("; ")))
            }
            None => (position.game() == Game::Bloxorz && answer.optimal == Some(true))
                .then(|| "A limit left it open whether each switch and bridge is needed.".into()),
        });
        lines.join("\n").trim_end().to_owned() + "\n"
    }

    /// The position, any that was the last with a solution, and the cells that matter.
    fn pictures(&self, position: &Position) -> String {
        let (scene, now, played) = (position.puzzle().scene(), position.frame(), position.played().letters());
        let faults = self.reason.as_ref().map_or(&[][..], |reason| &reason.cells);
        let (window, note) = text::window_round(&scene, positions(faults).next().unwrap_or(now.sprites[0].at));
        let mut panels: Vec<(String, Frame)> = Vec::new();
        if let Some(step) = self.lost_at {
            let mut before = position.restarted();
            _ = before.play_all(played.get(..step - 1).unwrap_or_default());
            panels.push((format!("before {step}"), before.frame()));
        }
        panels.push((if played.is_empty() { "start" } else { "now" }.into(), now.clone()));
        if !faults.is_empty() {
            panels.push(("! why".into(), now.marked(Mark::Fault, positions(faults))));
        } else if let Some(unused) = self.unused.as_ref().filter(|unused| !unused.cells.is_empty()) {
            panels.push(("~ unused".into(), now.marked(Mark::Unused, positions(&unused.cells))));
        }
        text::storyboard(&scene, window, &panels, CAPTION)
            + &note.map_or(String::new(), |note| note + "\n")
            + &text::key(&scene)
    }

    fn describe_loss(&self, played: &str) -> Option<String> {
        let name = |step: usize| Some(format!("step {step} ({})", played.get(step - 1..step)?));
        Some(match (self.lost_at, self.lost_by) {
            _ if self.answer.status != Status::Impossible || played.is_empty() => return None,
            (Some(1), _) => format!("Lost at {}.", name(1)?),
            (Some(step), _) => {
                format!("Lost at {}. There was still a solution after: {}", name(step)?, &played[..step - 1])
            }
            (_, Some(step)) => format!("Lost by {}. A limit left it open whether it was lost sooner.", name(step)?),
            (None, None) => "No step lost it: there was no solution from the start.".into(),
        })
    }
}

impl Unused {
    fn describe(&self) -> String {
        let cells = (!self.cells.is_empty()).then(|| counted(self.cells.len() as u64, "cells"));
        let parts: Vec<String> = cells.into_iter().chain(self.devices.iter().flat_map(Devices::named)).collect();
        if parts.is_empty() {
            "The route uses every cell.".into()
        } else {
            format!("Never used: {}.", parts.join("; "))
        }
    }
}
