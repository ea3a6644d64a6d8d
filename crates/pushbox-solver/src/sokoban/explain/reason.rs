//! Short proofs that a position is lost, the plainest first. Each names as few boxes as it can.

use grid_core::analysis::{Reason, ReasonKind};
use grid_core::{BitGrid, Direction, Pos};

use super::hall::{Shortage, shortage};
use crate::rules::State;
use crate::sokoban::analysis::{Analysis, Columns, Row, UNREACHABLE};
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Board, Cell, Numbering};
use crate::sokoban::config::Config;
use crate::sokoban::deadlock::frozen_boxes;
use crate::sokoban::level::{Level, first_cut_off};
use crate::sokoban::reuse::{MAX_WORDS, MIN_WORDS};

/// A message lists the places of up to this many boxes or goals.
const MAX_LISTED: usize = 4;
/// A frozen group of more boxes than this is given whole, as paring it down takes time cubic in its size.
const MAX_PARED: usize = 200;

pub(super) fn reason(level: &Level, state: &State) -> Option<Reason> {
    let interior = level.floor.joined_to(state.player);
    if let Some(at) = first_cut_off(&level.goals, state, &interior) {
        let thing = if state.has_box(at) { "box" } else { "goal" };
        return Some(Reason::new(ReasonKind::CutOff, format!("walls part the player from the {thing} at {at}"), [at]));
    }
    let numbering = Numbering::round(&interior, 0);
    let of_boxes = if numbering.fits(MIN_WORDS) { of_boxes::<MIN_WORDS> } else { of_boxes::<MAX_WORDS> };
    of_boxes(level, state, &interior, numbering)
}

fn of_boxes<const N: usize>(level: &Level, state: &State, interior: &BitGrid, numbering: Numbering) -> Option<Reason> {
    let analysis = Analysis::new(Board::<N>::new(level, state, interior, numbering), Config::default());
    dead_box(&analysis).or_else(|| frozen(&analysis)).or_else(|| no_matching(&analysis))
}

fn dead_box<const N: usize>(analysis: &Analysis<N>) -> Option<Reason> {
    let board = &analysis.board;
    let on_dead_cell = (board.start.boxes - analysis.live(Forward)).first();
    let is_dead = |&cell: &Cell| analysis.distances(Forward).row(cell, board.start.player) == Row::DEAD;
    let at = board.numbering.pos(on_dead_cell.or_else(|| board.start.boxes.cells().find(is_dead))?);
    let sides = if on_dead_cell.is_some() { "" } else { " from the side that the player is on" };
    Some(Reason::new(ReasonKind::DeadBox, format!("the box at {at} can reach no goal{sides}"), [at]))
}

fn frozen<const N: usize>(analysis: &Analysis<N>) -> Option<Reason> {
    let board = &analysis.board;
    let frozen = frozen_boxes(analysis, board.start.boxes);
    let mut group = board.flood(Bitboard::one((frozen - board.goals).first()?), frozen);
    let spares = if group.count() <= MAX_PARED { group } else { Bitboard::EMPTY };
    for spare in spares.cells() {
        let rest = frozen_boxes(analysis, group - Bitboard::one(spare));
        if !rest.is_within(board.goals) {
            group = rest;
        }
    }
    let open = board.floor - group;
    let has_room = |toward: Direction| board.having_on(toward, open) & board.having_on(toward.opposite(), open);
    let can_move = group.meets(has_room(Direction::Up) | has_room(Direction::Left));
    let how = if can_move { "any push would leave one where it can reach no goal" } else { "none can ever move" };
    let cells = places(board, group.cells());
    let message = format!("{} freeze each other, not all on goals: {how}", listed(&cells, "boxes"));
    Some(Reason::new(ReasonKind::Frozen, message, cells))
}

fn no_matching<const N: usize>(analysis: &Analysis<N>) -> Option<Reason> {
    if analysis.columns() != Columns::EachTarget {
        return None;
    }
    let (board, table) = (&analysis.board, analysis.distances(Forward));
    let (all_boxes, all_goals): (Vec<Cell>, Vec<Cell>) =
        (board.start.boxes.cells().collect(), board.goals.cells().collect());
    let reach = |&cell: &Cell| -> Vec<usize> {
        let distances = table.distances(table.row(cell, board.start.player));
        (0..distances.len()).filter(|&goal| distances[goal] < UNREACHABLE).collect()
    };
    let Shortage { boxes, goals } = shortage(&all_boxes.iter().map(reach).collect::<Vec<_>>())?;
    let boxes = places(board, boxes.into_iter().map(|index| all_boxes[index]));
    let goals = match &places(board, goals.into_iter().map(|index| all_goals[index]))[..] {
        [at] => format!("the goal at {at}"),
        goals => listed(goals, "goals"),
    };
    Some(Reason::new(ReasonKind::NoMatching, format!("{} can reach only {goals}", listed(&boxes, "boxes")), boxes))
}

fn places<const N: usize>(board: &Board<N>, cells: impl Iterator<Item = Cell>) -> Vec<Pos> {
    cells.map(|cell| board.numbering.pos(cell)).collect()
}

/// As in `the 2 boxes at (2, 3) and (2, 4)`, with rows and columns from 1.
fn listed(cells: &[Pos], plural: &str) -> String {
    let names: Vec<String> = cells.iter().map(|at| format!("({}, {})", at.row + 1, at.col + 1)).collect();
    match names.split_last().filter(|_| names.len() <= MAX_LISTED) {
        Some((last, others)) => format!("the {} {plural} at {} and {last}", names.len(), others.join(", ")),
        None => format!("{} {plural}", names.len()),
    }
}
