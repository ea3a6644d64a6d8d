//! A proof from the start position alone: its base, and the penalties of its two games.

use super::writer::Writer;
use super::{Attempt, Target, Uncertified};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::search::{Cost, CostModel, StartBound};
use crate::sokoban::work::Work;

pub(super) struct FromStart<'a, const N: usize> {
    bound: StartBound<'a, N>,
    target: Cost,
}

impl<'a, const N: usize> FromStart<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, target: Target) -> Self {
        let target = target.map_or(Cost::INFINITE, |pushes| CostModel::PUSHES.pushes(pushes));
        Self { bound: StartBound::new(analysis, true), target }
    }
}

impl<const N: usize> Attempt<N> for FromStart<'_, N> {
    fn step(&mut self) -> Result<bool, Uncertified> {
        let is_finished = !self.bound.step();
        let is_proved = self.bound.lower_bound() >= self.target;
        if is_finished && !is_proved { Err(Uncertified::TooLarge) } else { Ok(is_proved) }
    }

    fn write(&self, writer: &mut Writer<N>) {
        let (round, mut numbers) = (self.bound.best(), Vec::new());
        writer.begin(&round.detours.prices, round.backward.zone);
        for (direction, climb) in [(Forward, round.forward()), (Backward, Some(&round.backward))] {
            if let Some((climb, journal)) = climb.and_then(|climb| Some((climb, climb.search.journal()?))) {
                numbers.extend(writer.lemmas(direction, journal, &climb.lemmas()));
            }
        }
        writer.penalties(&numbers);
    }

    fn work(&self) -> Work {
        self.bound.work()
    }

    fn bytes(&self) -> usize {
        self.bound.bytes()
    }
}
