//! A plan for packing the goals with the least detours: one way to win the backward clearing game, read from its end,
//! or else what a known route does.
//!
//! A room that must be packed with detours has boxes that wait, or overshoot and come back. No count of filled goals would
//! lead a search to do that.

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, Cell};
use crate::sokoban::heuristic::{Detours, Group, PenaltySearch, Verdict};
use crate::sokoban::search::seed::Seed;

/// The cells that have a box at one point of a plan, and the detours that are still to come.
#[derive(Clone, Copy)]
pub(super) struct Stage<const N: usize> {
    pub(super) boxes: Bitboard<N>,
    pub(super) due: i32,
}

/// The stages, from full goals back to no box at all.
pub(super) struct Plan<const N: usize>(Vec<Stage<N>>);

impl<const N: usize> Plan<N> {
    /// A random one, from a `search` of a backward game that costs `penalty`. There is none if it takes too long.
    pub(super) fn of_game(
        analysis: &Analysis<N>,
        search: &mut PenaltySearch<N>,
        penalty: i32,
        seed: &mut Seed,
    ) -> Option<Self> {
        let (board, most_work) = (&analysis.board, analysis.config.tight_plan_work);
        let wins = |search: &mut PenaltySearch<N>, group: &Group<N>, budget: i32| {
            let may_try = budget >= 0 && search.work() < most_work;
            may_try && search.judge(group.boxes, group.region, budget, Cell::ANYWHERE) == Verdict::Within
        };
        let mut ends: Vec<_> =
            board.areas(board.floor - board.goals).map(|area| search.game.group(board.goals, area)).collect();
        seed.shuffle(&mut ends);
        let mut group = ends.into_iter().find(|group| wins(search, group, penalty))?;

        let (mut stages, mut due, mut moved) = (vec![Stage { boxes: group.boxes, due: 0 }], 0, None);
        while !group.boxes.is_empty() {
            // A box that can leave for nothing does so at once. Otherwise one is pulled a step, if possible the same as before.
            let leavers = search.game.leavers(&group);
            if leavers.is_empty() {
                let mut pulls = search.game.moves(&group);
                seed.shuffle(&mut pulls);
                pulls.sort_by_key(|pull| Some(pull.from) != moved);
                (moved, group, due) = pulls.into_iter().find_map(|pull: BoxMove| {
                    let (next, due) = (search.game.after(&group, pull), due + search.game.cost(pull));
                    wins(search, &next, penalty - due).then_some((Some(board.numbering.destination(pull)), next, due))
                })?;
            } else {
                group = search.game.group(group.boxes.toggled(leavers[seed.draw(leavers.len())]), group.region);
            }
            stages.push(Stage { boxes: group.boxes, due });
        }
        analysis.config.coverage.hit("tight attempt with a plan");
        Some(Self(stages))
    }

    /// What the `pushes` of a route do in a `room`. The detours that are due are those in the `zone`.
    pub(super) fn of_route(
        analysis: &Analysis<N>,
        detours: &Detours,
        pushes: &[BoxMove],
        room: Bitboard<N>,
        zone: Bitboard<N>,
    ) -> Self {
        let board = &analysis.board;
        let (mut boxes, mut due, mut stages) = (board.goals, 0, vec![Stage { boxes: board.goals, due: 0 }]);
        for &push in pushes.iter().rev() {
            boxes = boxes.toggled(board.numbering.destination(push)).toggled(push.from);
            due += detours.of(push).filter(|_| zone.has(push.from)).unwrap_or(0);
            stages.push(Stage { boxes: boxes & room, due });
        }
        stages.push(Stage { boxes: Bitboard::EMPTY, due });
        stages.dedup_by_key(|stage| stage.boxes);
        Self(stages)
    }

    /// The furthest stage that these boxes have reached, and how many stages are left after it.
    pub(super) fn stage(&self, boxes: Bitboard<N>) -> (Stage<N>, usize) {
        self.0.iter().copied().zip(0..).find(|(stage, _)| stage.boxes.is_within(boxes)).expect("the last has no box")
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}
