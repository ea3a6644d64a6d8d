//! The likely cause of a failure that has a well-known shape.

use grid_core::judge::{Claim, Judge, Verdict};
use grid_core::text::Tiles;
use grid_core::{Limits, Metric, Outcome, Position, Puzzle, Solve};

use super::board::Board;
use super::cases::Scope;
use super::shrink::Shrunk;
use super::trial::{Kind, puzzle};
use crate::game::{Misreading, Stresses};
use crate::report::rulings::Finding;

/// A failure that needs a side this long, though it could be shorter, depends on the size.
const LONG_SIDE: usize = 14;

/// `has_passed` is whether the program has got any input right.
/// `is_borne_out` says whether the program answers other boards as a misreading would have it.
pub(super) fn likely_cause<G: Stresses>(
    game: &G,
    shrunk: &Shrunk,
    scope: &Scope,
    limits: &Limits,
    has_passed: bool,
    is_borne_out: &mut dyn FnMut(&Misreading) -> bool,
) -> Option<String> {
    let (failure, solver) = (&shrunk.failure, &mut game.solver(limits));
    let culprit = failure.wrong.as_ref().map_or(failure.boards.len(), |(finding, _)| finding.index);
    let board = &failure.boards[culprit - 1];
    let (rows, cols) = board.size();
    let is_large = [(rows, &scope.rows), (cols, &scope.cols)]
        .iter()
        .any(|(side, range)| *side >= LONG_SIDE && side > range.start());
    let is_impossible = matches!(solver.solve(&puzzle::<G>(board).ok()?), Outcome::Impossible);
    let ends_badly = matches!(failure.kind, Kind::Hang | Kind::Memory | Kind::Flood);
    let has_answered = String::from_utf8_lossy(&failure.run.stdout).contains("Impossible");
    let is_silent = failure.run.stdout.trim_ascii().is_empty() && !has_passed;
    let cause = match &failure.wrong {
        _ if is_silent && failure.kind == Kind::Exit => "it fails on every input: try the command by itself",
        Some(_) if is_silent => "it prints nothing: it must read standard input and write standard output",
        Some((finding, _)) if finding.ruling.verdict == Verdict::Malformed && !is_large => return None,
        Some((finding, _)) if finding.ruling.verdict == Verdict::Missing && failure.boards.len() > 1 => {
            "it stops reading before `0 0`"
        }
        _ if shrunk.passes_alone => "something is not reset between cases, such as an array or a queue",
        _ if failure.boards.len() > 1 => return None,
        _ if ends_badly && is_large => "it is too slow, or visits states more than once, on a large board",
        _ if is_large => {
            return Some(format!("an array, a queue or a number is too small: it takes {rows}x{cols} to fail"));
        }
        _ if failure.kind == Kind::Flood => "it may not stop at the end of the input",
        _ if ends_badly && has_answered => "it does not end after its last answer: it may not stop at `0 0`",
        _ if ends_badly && is_impossible => {
            "the search never ends when there is no route, or the program does not stop at `0 0`"
        }
        Some((finding, claim)) => of_answer::<G>(is_borne_out, solver, board, finding, claim)?,
        None => return None,
    };
    Some(cause.into())
}

fn of_answer<G: Stresses>(
    is_borne_out: &mut dyn FnMut(&Misreading) -> bool,
    solver: &mut G::Solver,
    board: &Board,
    finding: &Finding,
    claim: &Claim,
) -> Option<&'static str> {
    let text = board.to_string();
    let explains = |misreading: &&Misreading| {
        let misread = G::from_board(&(misreading.board)(&text), &Tiles::default());
        misread.is_ok_and(|(misread, _)| Judge::new(solver, &misread).rule(claim).verdict == Verdict::Accepted)
    };
    // Almost any change makes a tiny board impossible, so a misreading must also explain the program's other answers.
    if let Some(misreading) = G::MISREADINGS.iter().filter(explains).find(|misreading| is_borne_out(misreading)) {
        return Some(misreading.cause);
    }
    let (ruling, puzzle) = (&finding.ruling, puzzle::<G>(board).ok()?);
    if let Some(cause) = ruling.metrics.and_then(|metrics| G::blame_count(&puzzle, metrics.moves)) {
        return Some(cause);
    }
    match (claim, ruling.metrics.zip(ruling.best)) {
        (Claim::Solved { route: Some(route), .. }, _) if ruling.verdict == Verdict::Illegal => {
            let route = puzzle.parse_route(route).ok()?;
            G::blame(&puzzle, &route, &Position::start(&puzzle).after(G::Puzzle::steps(&route)).err()?.cause)
        }
        (Claim::Impossible, _) => Some(G::MISSES_ROUTES),
        (_, Some((ours, best))) if ours.pushes.is_none() && ours.moves.abs_diff(best.moves) == 1 => {
            Some("the count is off by one")
        }
        (_, Some((ours, best))) if ruling.verdict == Verdict::Suboptimal => {
            let [pushes, moves] = [Metric::Pushes, Metric::Moves].map(|metric| ours.get(metric).cmp(&best.get(metric)));
            Some(match () {
                () if pushes.is_eq() => {
                    "right pushes, too many moves: the first way to a state may not have the least walking"
                }
                () if pushes.is_gt() && moves.is_le() => "it makes the moves fewest, but the pushes come first",
                () => G::MISSES_ROUTES,
            })
        }
        _ => None,
    }
}
