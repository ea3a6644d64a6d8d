//! The start's bound, and then the search for a route that meets it, as one task. The second needs what the first has learnt.

use super::cost::Cost;
use super::start_bound::StartBound;
use super::task::{Event, News, Task};
use super::tight::Tight;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::work::Work;

enum Half<'a, const N: usize> {
    Bounding(Box<StartBound<'a, N>>),
    Finding(Box<Tight<'a, N>>),
    Over,
}

pub(crate) struct Penalties<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    half: Half<'a, N>,
    bound: Cost,
    /// The highest bound on the pushes that any search has, and the best route.
    least_pushes: u64,
    known: Vec<BoxMove>,
    work: Work,
    states: u64,
}

impl<'a, const N: usize> Penalties<'a, N> {
    pub(crate) fn new(analysis: &'a Analysis<N>) -> Self {
        let start = StartBound::new(analysis, false);
        let (bound, work) = (start.lower_bound(), start.work());
        Self {
            analysis,
            half: Half::Bounding(start.into()),
            bound,
            least_pushes: 0,
            known: Vec::new(),
            work,
            states: 0,
        }
    }
}

impl<const N: usize> Task for Penalties<'_, N> {
    fn step(&mut self, best: Cost) -> Event {
        let least = self.least_pushes.max(self.bound.first());
        let target = self.analysis.board.parity().round_up(least);
        match &mut self.half {
            _ if target >= best.first() => Event::Finished,
            Half::Bounding(start) => {
                let goes_on = start.step();
                (self.bound, self.work, self.states) = (start.lower_bound(), start.work(), start.states());
                if !goes_on && let Half::Bounding(start) = std::mem::replace(&mut self.half, Half::Over) {
                    self.half =
                        Tight::new(self.analysis, start.into_best()).map_or(Half::Over, |it| Half::Finding(it.into()));
                }
                Event::Working
            }
            Half::Finding(tight) => {
                let (before, event) = (tight.work(), tight.step(target as i32, &self.known));
                self.work += tight.work() - before;
                event
            }
            Half::Over => Event::Finished,
        }
    }

    fn hear(&mut self, news: News) {
        self.least_pushes = news.least_pushes;
        news.pushes.clone_into(&mut self.known);
    }

    fn lower_bound(&self) -> Cost {
        self.bound
    }

    fn work(&self) -> Work {
        self.work
    }

    fn states(&self) -> u64 {
        self.states + if let Half::Finding(tight) = &self.half { tight.states() } else { 0 }
    }

    fn bytes(&self) -> usize {
        match &self.half {
            Half::Bounding(start) => start.bytes(),
            Half::Finding(tight) => tight.bytes(),
            Half::Over => 0,
        }
    }
}
