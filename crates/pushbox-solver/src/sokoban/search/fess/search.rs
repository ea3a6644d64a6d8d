//! First the plan, and then the search that follows it.

use std::sync::Arc;

use super::evaluator::FeatureEvaluator;
use super::planner::{Planner, SinkRule};
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::search::cost::Cost;
use crate::sokoban::search::macros::MacroSearch;
use crate::sokoban::search::meeting::MeetingTable;
use crate::sokoban::search::seed::Seed;
use crate::sokoban::search::sketch::Sketch;
use crate::sokoban::search::task::{Event, Task};
use crate::sokoban::work::Work;

pub(crate) struct Fess<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    meetings: Arc<MeetingTable<N>>,
    rule: SinkRule,
    seed: Seed,
    /// The most work for the plan.
    allowance: Work,
    planner: Option<Planner<'a, N>>,
    search: Option<MacroSearch<'a, N>>,
    /// The work of the planner, once it is done.
    work: Work,
}

impl<'a, const N: usize> Fess<'a, N> {
    /// After the `allowance` of work, the best plan so far will have to do.
    pub(crate) fn new(
        analysis: &'a Analysis<N>,
        meetings: Arc<MeetingTable<N>>,
        rule: SinkRule,
        seed: Seed,
        allowance: Work,
    ) -> Self {
        Self { analysis, meetings, rule, seed, allowance, planner: None, search: None, work: 0 }
    }
}

impl<const N: usize> Task for Fess<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        if let Some(search) = &mut self.search {
            return search.step();
        }
        let planner =
            self.planner.get_or_insert_with(|| Planner::new(self.analysis, self.rule, self.seed, self.allowance));
        if let Some(plan) = planner.step() {
            (self.work, self.planner) = (planner.work(), None);
            let guide = Box::new(FeatureEvaluator::new(self.analysis, plan));
            self.search = Some(MacroSearch::new(self.analysis, Arc::clone(&self.meetings), Forward, guide, self.seed));
        }
        Event::Working
    }

    fn sketches(&self) -> Vec<Sketch> {
        self.search.iter().filter_map(|search| search.sketch("best")).collect()
    }

    fn work(&self) -> Work {
        self.work + self.planner.as_ref().map_or(0, Planner::work) + self.search.as_ref().map_or(0, MacroSearch::work)
    }

    fn states(&self) -> u64 {
        self.search.as_ref().map_or(0, MacroSearch::states)
    }

    fn bytes(&self) -> usize {
        self.planner.as_ref().map_or(0, Planner::bytes) + self.search.as_ref().map_or(0, MacroSearch::bytes)
    }
}
