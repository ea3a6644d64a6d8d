//! The likely cause of a failure that has a well-known shape.

use grid_core::judge::Claim;
use puzzle_kit::report::{Judgement, Status};
use puzzle_kit::{Expansion, Position, Verdict};

use super::board::Board;
use super::cases::Scope;
use super::mistakes::{self, Misreading};
use super::shrink::Shrunk;
use super::trial::{Kind, Trials, WrongAnswer, case};

/// A failure that needs a side this long, though it could be shorter, depends on the size.
const LONG_SIDE: usize = 14;

/// `is_borne_out` says whether the program answers other boards as a misreading would have it.
pub(super) fn likely_cause(
    trials: &Trials,
    shrunk: &Shrunk,
    scope: &Scope,
    is_borne_out: &mut dyn FnMut(&Misreading) -> bool,
) -> Option<String> {
    let (failure, has_passed) = (&shrunk.failure, !trials.slowest_pass.is_zero());
    let culprit = failure.wrong.as_ref().map_or(failure.boards.len(), |wrong| wrong.index);
    let board = &failure.boards[culprit - 1];
    let (rows, cols) = board.size();
    let is_large = [(rows, &scope.rows), (cols, &scope.cols)]
        .iter()
        .any(|(side, range)| *side >= LONG_SIDE && side > range.start());
    let start = case(trials.game, board).ok()?.position;
    let is_impossible = trials.solver.solve(&start, trials.limits).status == Status::Impossible;
    let ends_badly = matches!(failure.kind, Kind::Hang | Kind::Memory | Kind::Flood);
    let has_answered = String::from_utf8_lossy(&failure.run.stdout).contains("Impossible");
    let is_silent = failure.run.stdout.trim_ascii().is_empty() && !has_passed;
    let cause = match &failure.wrong {
        _ if is_silent && failure.kind == Kind::Exit => "it fails on every input: try the command by itself",
        Some(_) if is_silent => "it prints nothing: it must read standard input and write standard output",
        Some(wrong) if wrong.judgement.verdict == Verdict::Malformed && !is_large => return None,
        Some(wrong) if wrong.judgement.verdict == Verdict::Missing && failure.boards.len() > 1 => {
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
        Some(wrong) => of_misreading(trials, board, wrong, is_borne_out).or_else(|| of_answer(&start, wrong))?,
        None => return None,
    };
    Some(cause.into())
}

fn of_misreading(
    trials: &Trials,
    board: &Board,
    wrong: &WrongAnswer,
    is_borne_out: &mut dyn FnMut(&Misreading) -> bool,
) -> Option<&'static str> {
    let explains =
        |misreading: &Misreading| trials.accepts(&Board::of(&(misreading.board)(&board.to_string())), &wrong.claim);
    // Almost any change makes a tiny board impossible, so a misreading must also explain the program's other answers.
    let mut misreadings = mistakes::misreadings(trials.game).iter();
    misreadings.find(|misreading| explains(misreading) && is_borne_out(misreading)).map(|misreading| misreading.cause)
}

fn of_answer(start: &Position, WrongAnswer { judgement, claim, .. }: &WrongAnswer) -> Option<&'static str> {
    let &Judgement { verdict, moves, pushes, best_moves, best_pushes, .. } = judgement;
    if let Some(cause) = moves.and_then(|moves| mistakes::of_count(start, moves)) {
        return Some(cause);
    }
    match (claim, moves.zip(best_moves)) {
        (Claim::Solved { route: Some(route), .. }, _) if verdict == Verdict::Illegal => {
            mistakes::of_illegal_route(start, &start.read_route(route, &mut Expansion::default()).ok()?)
        }
        (Claim::Impossible, _) => Some(mistakes::of_missed_route(start.game())),
        (_, Some((moves, best))) if pushes.is_none() && moves.abs_diff(best) == 1 => Some("the count is off by one"),
        (_, Some((moves, best))) if verdict == Verdict::Suboptimal => Some(match pushes {
            Some(_) if pushes == best_pushes => {
                "right pushes, too many moves: the first way to a state may not have the least walking"
            }
            _ if pushes > best_pushes && moves <= best => "it makes the moves fewest, but the pushes come first",
            _ => mistakes::of_missed_route(start.game()),
        }),
        _ => None,
    }
}
