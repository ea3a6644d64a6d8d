//! Loosening and approaching, in rounds that grow longer.

use std::sync::Arc;

use super::approach::Approach;
use super::loosen::Loosen;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Position, SearchDirection};
use crate::sokoban::config::stretched;
use crate::sokoban::search::cost::Cost;
use crate::sokoban::search::macros::MacroSearch;
use crate::sokoban::search::meeting::MeetingTable;
use crate::sokoban::search::seed::Seed;
use crate::sokoban::search::sketch::Sketch;
use crate::sokoban::search::task::{Event, Task};
use crate::sokoban::work::Work;

/// Each solves levels that the other does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Plain best-first.
    Greedy,
    /// Cells of a feature space take turns.
    Spread,
}

pub(crate) struct Middle<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    meetings: Arc<MeetingTable<N>>,
    /// The direction of the approach.
    direction: SearchDirection,
    style: Style,
    seed: Seed,
    /// The search that loosens the far end.
    loosener: MacroSearch<'a, N>,
    /// Its best position, and the search toward that.
    approach: Option<(Position<N>, MacroSearch<'a, N>)>,
    /// The work that the loosener is to have done by the end of this round.
    quota: Work,
    /// The counts of the approaches that are over.
    work: Work,
    states: u64,
}

impl<'a, const N: usize> Middle<'a, N> {
    pub(crate) fn new(
        analysis: &'a Analysis<N>,
        meetings: Arc<MeetingTable<N>>,
        direction: SearchDirection,
        style: Style,
        seed: Seed,
    ) -> Self {
        let guide = Box::new(Loosen::new(analysis, direction.reversed(), style == Style::Spread, seed));
        let loosener = MacroSearch::new(analysis, Arc::clone(&meetings), direction.reversed(), guide, seed);
        let quota = stretched(analysis.config.first_loosening.max(1), analysis.board.size());
        Self { analysis, meetings, direction, style, seed, loosener, approach: None, quota, work: 0, states: 0 }
    }

    fn begin_approach(&mut self, aim: Position<N>) {
        let guide = Box::new(Approach::new(self.analysis, self.direction, aim.boxes, self.style == Style::Spread));
        let search = MacroSearch::new(self.analysis, Arc::clone(&self.meetings), self.direction, guide, self.seed);
        if let Some((_, search)) = self.approach.replace((aim, search)) {
            self.work += search.work();
            self.states += search.states();
        }
    }

    fn searches(&self) -> impl Iterator<Item = &MacroSearch<'a, N>> {
        [&self.loosener].into_iter().chain(self.approach.iter().map(|(_, search)| search))
    }
}

impl<const N: usize> Task for Middle<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        // 1. Loosen for this round.
        let Some(loosest) = self.loosener.best().filter(|_| self.loosener.work() >= self.quota) else {
            return self.loosener.step();
        };

        // 2. If that has found a looser position, approach it afresh.
        let Some((_, search)) = self.approach.as_mut().filter(|(aim, _)| *aim == loosest) else {
            self.begin_approach(loosest);
            return Event::Working;
        };
        let event = search.step();
        if self.work + search.work() > self.analysis.config.approach_share * self.quota {
            self.quota *= self.analysis.config.round_growth;
        }
        event
    }

    fn sketches(&self) -> Vec<Sketch> {
        self.searches().zip(["loosest", "nearest"]).filter_map(|(search, caption)| search.sketch(caption)).collect()
    }

    fn work(&self) -> Work {
        self.work + self.searches().map(MacroSearch::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.states + self.searches().map(MacroSearch::states).sum::<u64>()
    }

    fn bytes(&self) -> usize {
        self.searches().map(MacroSearch::bytes).sum()
    }
}
