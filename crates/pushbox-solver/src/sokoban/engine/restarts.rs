//! Searches by macro moves, begun afresh again and again.
//!
//! One that has not found a route soon is likely to be stuck on an early mistake, and another seed or strategy
//! then does better than going on. The positions that it reached stay in the meeting table.

use crate::sokoban::board::SearchDirection;
use crate::sokoban::config::Config;
use crate::sokoban::search::{Cost, Event, Seed, SinkRule, Sketch, Style, Task};
use crate::sokoban::work::Work;

/// A series ends when more searches than this run dry in a row.
const MAX_DRY_RUNS: u32 = 8;

/// A way to search by macro moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Strategy {
    Middle(SearchDirection, Style),
    Fess(SinkRule),
    Dive,
}

/// Strategies to try round and round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Series {
    pub(super) strategies: &'static [Strategy],
    /// How many times the usual work its first attempt gets.
    pub(super) length: Work,
}

/// Begins one search, which will get so much work.
type Start<'a> = Box<dyn Fn(Strategy, Seed, Work) -> Box<dyn Task + 'a> + Send + 'a>;

pub(super) struct Restarts<'a> {
    config: &'a Config,
    start: Start<'a>,
    series: Series,
    seed: Seed,
    /// How many searches came before this one, and their counts.
    attempts: u32,
    work: Work,
    states: u64,
    /// How many in a row have run dry.
    dry_runs: u32,
    search: Box<dyn Task + 'a>,
    allowance: Work,
}

impl Series {
    /// The seed also chooses the strategy that comes first.
    fn begin<'a>(self, start: &Start<'a>, seed: Seed, attempt: u32, allowance: Work) -> Box<dyn Task + 'a> {
        let number = seed.0.wrapping_add(attempt);
        start(self.strategies[number as usize % self.strategies.len()], Seed(number), allowance)
    }
}

impl<'a> Restarts<'a> {
    /// The first attempt gets the work of `allowance`.
    pub(super) fn new(config: &'a Config, start: Start<'a>, series: Series, seed: Seed, allowance: Work) -> Self {
        Self {
            config,
            search: series.begin(&start, seed, 0, allowance),
            start,
            series,
            seed,
            attempts: 0,
            dry_runs: 0,
            work: 0,
            states: 0,
            allowance,
        }
    }
}

impl Task for Restarts<'_> {
    fn step(&mut self, best: Cost) -> Event {
        let is_spent = self.search.work() > self.allowance;
        if is_spent {
            self.dry_runs = 0;
            self.allowance += self.allowance / self.config.attempt_growth + 1;
        }
        // A search that has run dry proves nothing, as it may have left moves out.
        match if is_spent { Event::Finished } else { self.search.step(best) } {
            Event::Finished if self.dry_runs == MAX_DRY_RUNS => Event::Finished,
            Event::Finished => {
                self.dry_runs += u32::from(!is_spent);
                self.config.coverage.hit("search begun afresh");
                (self.work, self.states) = (self.work(), self.states());
                self.attempts += 1;
                self.search = self.series.begin(&self.start, self.seed, self.attempts, self.allowance);
                Event::Working
            }
            event => event,
        }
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
