//! The start's bound under one list of prices.
//!
//! A larger zone raises the backward penalty, and lowers the forward one. But the backward game needs only a few cells besides
//! the goals: those where a box must wait, or turn back. So the zone is fitted to it:
//!
//! 1. The backward game is played on the whole floor, which gives its highest penalty.
//! 2. The zone is cut down, first to a radius round the goals and then cell by cell, for as long as that penalty still holds.
//! 3. The forward game is played as far as what is left.

use super::climb::Climb;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, Cell};
use crate::sokoban::heuristic::Detours;
use crate::sokoban::work::Work;

enum Stage<'a, const N: usize> {
    Packing,
    /// The `trial` is of a zone within some radius. `cells` has its cells besides the goals, nearest first.
    Growing {
        trial: Climb<'a, N>,
        cells: Vec<Cell>,
    },
    /// The `trial` is of the zone without one cell. The `cells` are still to be tried.
    Paring {
        trial: Climb<'a, N>,
        cells: Vec<Cell>,
    },
    Clearing(Climb<'a, N>),
}

pub(crate) struct Round<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    keeps_journal: bool,
    pub(crate) detours: Detours,
    base: Option<i32>,
    /// The backward game, in the smallest zone so far that has its highest penalty.
    pub(crate) backward: Climb<'a, N>,
    /// It is absent only during a step.
    stage: Option<Stage<'a, N>>,
    pub(super) work: Work,
}

impl<'a, const N: usize> Round<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, detours: Detours, keeps_journal: bool) -> Self {
        let backward = Climb::new(analysis, &detours, Backward, analysis.board.floor, keeps_journal);
        let (base, work) = (detours.base(&analysis.board.start), detours.work + backward.search.work());
        Self { analysis, keeps_journal, detours, base, backward, stage: Some(Stage::Packing), work }
    }

    /// The forward game, once the zone is settled.
    pub(crate) fn forward(&self) -> Option<&Climb<'a, N>> {
        if let Some(Stage::Clearing(forward)) = &self.stage { Some(forward) } else { None }
    }

    pub(crate) fn into_parts(self) -> Option<(Detours, Climb<'a, N>, Climb<'a, N>)> {
        let Some(Stage::Clearing(forward)) = self.stage else { return None };
        Some((self.detours, forward, self.backward))
    }

    /// No route has fewer pushes. It is `None` if there is no route.
    pub(super) fn pushes(&self) -> Option<i32> {
        Some((self.base? + self.backward.penalty()? + self.forward().map_or(Some(0), Climb::penalty)?).max(0))
    }

    pub(super) fn is_over(&self) -> bool {
        self.pushes().is_none() || self.forward().is_some_and(|forward| forward.is_over)
    }

    pub(super) fn step(&mut self) {
        let (board, highest) = (&self.analysis.board, self.backward.penalty().unwrap_or(0));
        let gives_up = |climb: &Climb<N>| climb.is_over || climb.search.work() > self.analysis.config.packing_work;
        let holds = |trial: &Climb<N>| trial.penalty().is_none_or(|penalty| penalty >= highest);
        self.stage = self.stage.take().map(|stage| match stage {
            Stage::Packing if gives_up(&self.backward) => {
                Stage::Growing { trial: self.trial(board.goals), cells: Vec::new() }
            }
            Stage::Growing { trial, cells } | Stage::Paring { trial, cells } if holds(&trial) => {
                self.backward = trial;
                self.pare(cells)
            }
            Stage::Growing { trial, mut cells } if gives_up(&trial) => {
                let ring = (board.beside(trial.zone) & self.analysis.live(Forward)) - trial.zone;
                cells.extend(ring.cells());
                if ring.is_empty() {
                    self.pare(cells)
                } else {
                    Stage::Growing { trial: self.trial(trial.zone | ring), cells }
                }
            }
            Stage::Paring { trial, cells } if gives_up(&trial) => self.pare(cells),
            mut stage => {
                let (climb, wanted) = match &mut stage {
                    Stage::Packing => (&mut self.backward, 0),
                    Stage::Growing { trial, .. } | Stage::Paring { trial, .. } => (trial, highest),
                    Stage::Clearing(forward) => (forward, 0),
                };
                let before = climb.search.work();
                climb.step(wanted);
                self.work += climb.search.work() - before;
                stage
            }
        });
    }

    fn trial(&mut self, zone: Bitboard<N>) -> Climb<'a, N> {
        let trial = Climb::new(self.analysis, &self.detours, Backward, zone, self.keeps_journal);
        self.work += trial.search.work();
        trial
    }

    /// Tries to do without the last of the `cells`. If there are none, the zone is settled.
    fn pare(&mut self, mut cells: Vec<Cell>) -> Stage<'a, N> {
        let zone = self.backward.zone;
        match cells.pop() {
            Some(cell) => Stage::Paring { trial: self.trial(zone.toggled(cell)), cells },
            None => {
                if zone != self.analysis.board.goals {
                    self.analysis.config.coverage.hit("zone beyond the goals");
                }
                Stage::Clearing(Climb::new(self.analysis, &self.detours, Forward, zone, self.keeps_journal))
            }
        }
    }

    fn climbs(&self) -> impl Iterator<Item = &Climb<'a, N>> {
        let other = self.stage.iter().filter_map(|stage| match stage {
            Stage::Packing => None,
            Stage::Growing { trial: climb, .. } | Stage::Paring { trial: climb, .. } | Stage::Clearing(climb) => {
                Some(climb)
            }
        });
        other.chain([&self.backward])
    }

    pub(super) fn states(&self) -> u64 {
        self.climbs().map(|climb| climb.search.states()).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.detours.bytes() + self.climbs().map(|climb| climb.search.bytes()).sum::<usize>()
    }
}
