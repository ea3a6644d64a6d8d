//! Each reason's own claim, held against brute force.

use std::collections::HashSet;

use bloxorz_solver::Stage;
use grid_core::analysis::{Reason, ReasonKind};
use grid_core::{BitGrid, Goal, Pos, Position, Rules};
use pushbox_solver::State;
use pushbox_solver::sokoban::Level;

use crate::model::Graph;

pub(crate) fn of_stage(position: &Position<Stage>, reason: &Reason) {
    let stage = position.puzzle();
    assert_eq!((reason.kind, &reason.cells[..]), (ReasonKind::CutOff, &[stage.hole()][..]));
    let states = Graph::new(stage, position.state(), Goal::Moves).states;
    assert!(states.iter().all(|state| !state.piece().cells().contains(&stage.hole())));
}

/// The states that can come about with just these boxes on the floor.
fn with_only(floor: &BitGrid, player: Pos, boxes: &[Pos]) -> Vec<State> {
    let level = Level::new(floor.clone(), player, boxes.to_vec(), boxes.to_vec()).unwrap();
    Graph::new(&level, &level.start(), Goal::Moves).states
}

pub(crate) fn of_boxes(floor: &BitGrid, goals: &[Pos], state: &State, reason: &Reason) {
    let (player, cells) = (state.player(), &reason.cells[..]);
    let goals_within_reach = |at: Pos| -> Vec<Pos> {
        let states = with_only(floor, player, &[at]);
        goals.iter().copied().filter(|&goal| states.iter().any(|state| state.has_box(goal))).collect()
    };
    assert!(reason.kind == ReasonKind::CutOff || cells.iter().all(|&at| state.has_box(at)));
    match reason.kind {
        ReasonKind::CutOff => {
            assert_ne!(state.has_box(cells[0]), goals.contains(&cells[0]));
            assert!(with_only(floor, player, &[]).iter().all(|state| state.player() != cells[0]));
        }
        ReasonKind::DeadBox => assert_eq!((cells.len(), goals_within_reach(cells[0])), (1, Vec::new())),
        ReasonKind::NoMatching => {
            let reached: HashSet<Pos> = cells.iter().flat_map(|&at| goals_within_reach(at)).collect();
            assert_eq!(reached.len() + 1, cells.len());
        }
        ReasonKind::Frozen => {
            let states = with_only(floor, player, cells);
            assert!(cells.len() > 1 && states.iter().all(|state| state.boxes().any(|at| !goals.contains(&at))));
            let never_move = states.iter().all(|state| state.boxes().eq(cells.iter().copied()));
            assert!(never_move || !reason.message.contains("none can ever move"));
        }
        other => panic!("{other:?} is no short reason"),
    }
}
