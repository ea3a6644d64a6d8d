//! A bound for the start alone: its matching bound, the penalty on the way to a zone round the goals, and the
//! penalty of packing that zone.
//!
//! Where the goals can be entered from several sides, many lists of prices give the same matching bound, but other penalties.
//! So it goes on to the extreme ones, in each of which one goal is as cheap as it can be.

mod climb;
mod round;

use std::ops::Range;

pub(crate) use round::Round;

use super::cost::{Cost, CostModel};
use crate::sokoban::analysis::{Analysis, Columns};
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::heuristic::{Detours, normalised};
use crate::sokoban::memory::List;
use crate::sokoban::work::Work;

pub(crate) struct StartBound<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    keeps_journal: bool,
    /// The round with the highest bound, and a later one that has yet to beat it.
    best: Round<'a, N>,
    rival: Option<Round<'a, N>>,
    /// The lists of prices that have had a round, and the goals that are still to be made cheap.
    tried: Vec<Vec<i32>>,
    untried: Range<usize>,
    /// The work of the rounds that have been dropped.
    work: Work,
}

impl<'a, const N: usize> StartBound<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>, keeps_journal: bool) -> Self {
        let best = Round::new(analysis, Detours::new(analysis, Forward), keeps_journal);
        let goals = if analysis.columns() == Columns::EachTarget { analysis.board.goals.count() } else { 0 };
        let tried = vec![normalised(&best.detours.prices)];
        Self { analysis, keeps_journal, best, rival: None, tried, untried: 0..goals, work: 0 }
    }

    /// Goes on for a moment. It is false once the bound can be raised no further.
    pub(crate) fn step(&mut self) -> bool {
        if !self.best.is_over() {
            self.best.step();
        } else if let Some(mut rival) = self.rival.take() {
            rival.step();
            if bound(&rival) > bound(&self.best) {
                self.work += std::mem::replace(&mut self.best, rival).work;
            } else if rival.is_over() {
                self.work += rival.work;
            } else {
                self.rival = Some(rival);
            }
        } else if let Some(goal) = self.untried.next().filter(|_| self.best.pushes().is_some()) {
            let detours = Detours::with_cheap_goal(self.analysis, goal);
            if self.tried.contains(&normalised(&detours.prices)) {
                self.work += detours.work;
            } else {
                self.analysis.config.coverage.hit("other prices");
                self.tried.push(normalised(&detours.prices));
                self.rival = Some(Round::new(self.analysis, detours, self.keeps_journal));
            }
        } else {
            return false;
        }
        true
    }

    pub(crate) fn best(&self) -> &Round<'a, N> {
        &self.best
    }

    pub(crate) fn into_best(self) -> Round<'a, N> {
        self.best
    }

    pub(crate) fn lower_bound(&self) -> Cost {
        bound(&self.best)
    }

    fn rounds(&self) -> impl Iterator<Item = &Round<'a, N>> {
        self.rival.iter().chain([&self.best])
    }

    pub(crate) fn work(&self) -> Work {
        self.work + self.rounds().map(|round| round.work).sum::<Work>()
    }

    pub(crate) fn states(&self) -> u64 {
        self.rounds().map(Round::states).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.rounds().map(Round::bytes).chain(self.tried.iter().map(List::bytes)).sum()
    }
}

fn bound<const N: usize>(round: &Round<N>) -> Cost {
    round.pushes().map_or(Cost::INFINITE, |pushes| CostModel::PUSHES.pushes(pushes))
}
