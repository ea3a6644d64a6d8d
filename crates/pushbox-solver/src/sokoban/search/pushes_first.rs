//! A search that counts only pushes, at work for a goal that counts the moves next. It can use PI-corrals.

use super::cost::Cost;
use super::task::{Event, Task};
use crate::sokoban::work::Work;

pub(crate) struct PushesFirst<'a> {
    search: Box<dyn Task + 'a>,
    /// The pushes of the best route. The search says nothing of routes that have as many.
    ceiling: Cost,
}

impl<'a> PushesFirst<'a> {
    pub(crate) fn new(search: Box<dyn Task + 'a>) -> Self {
        Self { search, ceiling: Cost::INFINITE }
    }
}

impl Task for PushesFirst<'_> {
    fn step(&mut self, best: Cost) -> Event {
        if best < Cost::INFINITE {
            self.ceiling = self.ceiling.min(Cost::from_first(best.first()));
        }
        let event = self.search.step(self.ceiling);
        if let Event::Found(pushes) = &event {
            self.ceiling = self.ceiling.min(Cost::from_first(pushes.len() as u64));
        }
        event
    }

    fn lower_bound(&self) -> Cost {
        self.search.lower_bound().min(self.ceiling)
    }

    fn work(&self) -> Work {
        self.search.work()
    }

    fn states(&self) -> u64 {
        self.search.states()
    }

    fn bytes(&self) -> usize {
        self.search.bytes()
    }
}
