//! Repeated vicinity search. Each better route has a new vicinity, so it goes on until it gains nothing.

use super::vicinity::VicinitySearch;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::search::{Cost, CostModel, Event, Task};
use crate::sokoban::work::Work;

/// What to make fewest, and how much work that may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub(crate) costs: CostModel,
    pub(crate) allowance: Work,
}

pub(crate) struct Shorten<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    pushes: Vec<BoxMove>,
    /// Those still to pursue, the next one last.
    aims: Vec<Aim>,
    search: Option<VicinitySearch<'a, N>>,
    has_gained: bool,
    /// The counts of the searches that are over.
    work: Work,
    states: u64,
}

impl<'a, const N: usize> Shorten<'a, N> {
    /// Pursues the `aims` in order.
    pub(crate) fn new(analysis: &'a Analysis<N>, pushes: Vec<BoxMove>, mut aims: Vec<Aim>) -> Self {
        aims.reverse();
        Self { analysis, pushes, aims, search: None, has_gained: false, work: 0, states: 0 }
    }
}

impl<const N: usize> Task for Shorten<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        let Some(aim) = self.aims.last_mut() else { return Event::Finished };
        let search = self.search.get_or_insert_with(|| VicinitySearch::new(self.analysis, aim.costs, &self.pushes));
        match search.step() {
            Event::Found(pushes) => {
                self.pushes.clone_from(&pushes);
                self.has_gained = true;
                return Event::Found(pushes);
            }
            Event::Working if search.work() < aim.allowance => return Event::Working,
            Event::Working | Event::Finished => {}
        }
        self.work += search.work();
        self.states += search.states();
        aim.allowance = aim.allowance.saturating_sub(search.work());
        if !self.has_gained || aim.allowance == 0 {
            self.aims.pop();
        }
        self.has_gained = false;
        self.search = None;
        Event::Working
    }

    fn work(&self) -> Work {
        self.work + self.search.as_ref().map_or(0, VicinitySearch::work)
    }

    fn states(&self) -> u64 {
        self.states + self.search.as_ref().map_or(0, VicinitySearch::states)
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, VicinitySearch::bytes)
    }
}
