//! What the two games with boxes share. The traits say what each function is for.

use anyhow::ensure;
use grid_core::{Direction, Pos, Rules};
use pushbox_solver::{Illegal, Maze, State, Step};

use super::conversion::Converted;

pub(super) fn ends_panel(step: Step, next: Option<Step>) -> bool {
    next.is_none_or(|next| step.is_push() && next != step)
}

pub(super) fn obstacle(illegal: &Illegal) -> Option<Pos> {
    match *illegal {
        Illegal::Wall { at } | Illegal::BoxIntoWall { at } | Illegal::BoxIntoBox { at } => Some(at),
        Illegal::NothingToPush { at } | Illegal::UnmarkedPush { at } => Some(at),
        _ => None,
    }
}

pub(super) fn step_toward(state: &State, toward: Direction) -> Step {
    if state.has_box(state.player().step(toward)) { Step::Push(toward) } else { Step::Walk(toward) }
}

pub(super) fn describe(step: Step) -> (&'static str, Option<Direction>) {
    (if step.is_push() { "push" } else { "walk" }, Some(step.direction()))
}

/// The cause of an illegal route with boxes, where the route shows it.
pub(super) fn blame<P: Rules<State = State, Step = Step>>(
    puzzle: &P,
    steps: &[Step],
    illegal: &Illegal,
) -> Option<&'static str> {
    let wins = |mend: &dyn Fn(&State, Step) -> Step| {
        let mut state = puzzle.start();
        let is_legal = steps.iter().all(|&step| {
            let step = mend(&state, step);
            puzzle.step(&mut state, step).is_ok()
        });
        is_legal && puzzle.is_won(&state)
    };
    let has_one_case = steps.iter().all(|step| step.is_push() == steps[0].is_push());
    let mirrored = |axis: [Direction; 2], step: Step| match step {
        Step::Walk(toward) if axis.contains(&toward) => Step::Walk(toward.opposite()),
        Step::Push(toward) if axis.contains(&toward) => Step::Push(toward.opposite()),
        _ => step,
    };
    let axes = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];
    Some(match illegal {
        _ if has_one_case && wins(&|state, step| step_toward(state, step.direction())) => {
            "the case of its letters is wrong: a push is a capital, and a walk is lower case"
        }
        _ if axes.into_iter().any(|axis| wins(&|_, step| mirrored(axis, step))) => {
            "the letters of two opposite directions are swapped"
        }
        Illegal::UnmarkedPush { .. } => "the player walks through a box: it must count as a wall during a walk",
        Illegal::BoxIntoWall { .. } | Illegal::BoxIntoBox { .. } => "the cell that a box is pushed onto is not checked",
        _ => return None,
    })
}

/// Appends a maze as a judge's case.
pub(super) fn push_maze(out: &mut Converted, title: Option<&str>, maze: &Maze) -> anyhow::Result<()> {
    let is_hidden = [maze.player(), maze.box_at()].contains(&maze.target());
    ensure!(!is_hidden, "a judge's maze cannot have its target under the player or the box");
    out.push_judge(title, (maze.rows(), maze.cols()), &maze.to_string());
    Ok(())
}
