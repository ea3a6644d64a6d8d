//! Searches by macro moves, begun afresh again and again.
//!
//! One that has not found a route soon is likely to be stuck on an early mistake, and another seed or strategy
//! then does better than going on. The positions that it reached stay in the meeting table.

use super::searches::Searchable;
use crate::sokoban::board::SearchDirection;
use crate::sokoban::config::stretched;
use crate::sokoban::search::{Cost, Event, Seed, SinkRule, Sketch, Style, Task};
use crate::sokoban::work::Work;

/// A way to search by macro moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Strategy {
    Middle(SearchDirection, Style),
    Fess(SinkRule),
}

/// Strategies to try round and round. No two series of a run with the same strategies have the same number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Series {
    pub(super) strategies: &'static [Strategy],
    pub(super) number: u32,
}

pub(super) struct Restarts<'a> {
    level: &'a dyn Searchable,
    series: Series,
    /// How many searches came before this one, and their counts.
    attempts: u32,
    work: Work,
    states: u64,
    search: Box<dyn Task + 'a>,
    allowance: Work,
}

impl Series {
    fn start(self, level: &dyn Searchable, attempt: u32) -> Box<dyn Task + '_> {
        let strategy = self.strategies[(self.number + attempt) as usize % self.strategies.len()];
        level.start_strategy(strategy, Seed(self.number << 16 | attempt))
    }
}

impl<'a> Restarts<'a> {
    pub(super) fn new(level: &'a dyn Searchable, series: Series) -> Self {
        let (search, allowance) = (series.start(level, 0), stretched(level.config().first_attempt, level.size()));
        Self { level, series, attempts: 0, work: 0, states: 0, search, allowance }
    }
}

impl Task for Restarts<'_> {
    fn step(&mut self, best: Cost) -> Event {
        if self.search.work() > self.allowance {
            let config = self.level.config();
            config.coverage.hit("search begun afresh");
            (self.work, self.states) = (self.work(), self.states());
            self.allowance += self.allowance / config.attempt_growth + 1;
            self.attempts += 1;
            self.search = self.series.start(self.level, self.attempts);
        }
        self.search.step(best)
    }

    fn sketches(&self) -> Vec<Sketch> {
        self.search.sketches()
    }

    fn work(&self) -> Work {
        self.work + self.search.work()
    }

    fn states(&self) -> u64 {
        self.states + self.search.states()
    }

    fn bytes(&self) -> usize {
        self.search.bytes()
    }
}
