//! A proof from the start position alone: its base, and the penalties of its two games.

use super::writer::Writer;
use super::{Attempt, Target, Uncertified};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::search::{Cost, CostModel, Event, Grounds, StartBound, Task};
use crate::sokoban::work::Work;

pub(super) struct FromStart<'a, const N: usize> {
    bound: StartBound<'a, N>,
    target: Cost,
}

impl<'a, const N: usize> FromStart<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, target: Target) -> Self {
        let target = target.map_or(Cost::INFINITE, |pushes| CostModel::PUSHES.pushes(pushes));
        Self { bound: StartBound::with_journals(analysis), target }
    }
}

impl<const N: usize> Attempt<N> for FromStart<'_, N> {
    fn step(&mut self) -> Result<bool, Uncertified> {
        let is_finished = self.bound.step(self.target) == Event::Finished;
        let is_proved = self.bound.lower_bound() >= self.target;
        if is_finished && !is_proved { Err(Uncertified::TooLarge) } else { Ok(is_proved) }
    }

    fn write(&self, writer: &mut Writer<N>) {
        let Grounds { prices, zone, games } = self.bound.grounds();
        writer.begin(prices, zone);
        let mut numbers = Vec::new();
        for direction in [Forward, Backward] {
            let (journal, lemmas) = &games[direction];
            numbers.extend(writer.lemmas(direction, journal, lemmas));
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
