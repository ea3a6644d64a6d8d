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

/// Each solves levels that the others do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Plain best-first.
    Greedy,
    /// Cells of a feature space take turns.
    Spread,
    /// Both ends are loosened. They then take turns to approach the nearest position that the other has reached.
    Relay,
}

/// One search toward one position of the other end.
struct Leg<'a, const N: usize> {
    search: MacroSearch<'a, N>,
    aim: Position<N>,
    /// The work after which it hands over, in a relay.
    allowance: Work,
}

pub(crate) struct Middle<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    meetings: Arc<MeetingTable<N>>,
    /// The direction of the approach.
    direction: SearchDirection,
    style: Style,
    seed: Seed,
    /// The search that loosens the far end and, in a relay, one for the near end.
    looseners: Vec<MacroSearch<'a, N>>,
    /// Their best positions when the approach began.
    loosest: Vec<Position<N>>,
    leg: Option<Leg<'a, N>>,
    /// The work that each loosener is to have done by the end of this round.
    quota: Work,
    /// The counts of the legs that are over.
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
        let (quota, looseners, loosest) = (first_round(analysis), Vec::new(), Vec::new());
        Self { analysis, meetings, direction, style, seed, looseners, loosest, leg: None, quota, work: 0, states: 0 }
    }

    fn begin_loosening(&mut self, direction: SearchDirection) {
        let guide = Box::new(Loosen::new(self.analysis, direction, self.style != Style::Greedy, self.seed));
        self.looseners.push(MacroSearch::new(self.analysis, Arc::clone(&self.meetings), direction, guide, self.seed));
    }

    fn begin_leg(&mut self, direction: SearchDirection, from: Option<Position<N>>, aim: Position<N>, allowance: Work) {
        let guide = Box::new(Approach::new(self.analysis, direction, aim.boxes, self.style != Style::Greedy));
        let mut search = MacroSearch::new(self.analysis, Arc::clone(&self.meetings), direction, guide, self.seed);
        from.into_iter().for_each(|from| search.add_root(from));
        if let Some(Leg { search, .. }) = self.leg.replace(Leg { search, aim, allowance }) {
            self.work += search.work();
            self.states += search.states();
        }
    }

    fn searches(&self) -> impl Iterator<Item = &MacroSearch<'a, N>> {
        self.looseners.iter().chain(self.leg.iter().map(|leg| &leg.search))
    }
}

fn first_round<const N: usize>(analysis: &Analysis<N>) -> Work {
    stretched(analysis.config.first_loosening.max(1), analysis.board.size())
}

impl<const N: usize> Task for Middle<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        // 1. Loosen for this round.
        if self.looseners.is_empty() {
            self.begin_loosening(self.direction.reversed());
            if self.style == Style::Relay {
                self.begin_loosening(self.direction);
            }
        }
        let is_due = |search: &&mut MacroSearch<N>| search.work() < self.quota || search.best().is_none();
        if let Some(loosener) = self.looseners.iter_mut().find(is_due) {
            return loosener.step();
        }

        // 2. If that has found a looser position, approach it afresh.
        let loosest = || self.looseners.iter().filter_map(MacroSearch::best);
        if !loosest().eq(self.loosest.iter().copied()) {
            self.loosest = loosest().collect();
            let (aim, from) = (self.loosest[0], self.loosest.get(1).copied());
            self.begin_leg(self.direction, from, aim, first_round(self.analysis));
        }
        let Leg { search, aim, allowance } = self.leg.as_mut().expect("the first loosest position began one");
        let event = search.step();
        if self.work + search.work() > self.analysis.config.approach_share * self.quota {
            self.quota *= self.analysis.config.round_growth;
        }

        // 3. In a relay, the other end takes over from the position that was aimed at.
        if self.style == Style::Relay
            && search.work() > *allowance
            && let Some(nearest) = search.best()
        {
            self.analysis.config.coverage.hit("relay handed over");
            let (direction, from, allowance) = (search.direction().reversed(), *aim, *allowance);
            self.begin_leg(direction, Some(from), nearest, allowance + allowance / self.analysis.config.leg_growth + 1);
        }
        event
    }

    fn sketches(&self) -> Vec<Sketch> {
        let loosest = self.looseners.iter().filter_map(|search| search.sketch("loosest"));
        loosest.chain(self.leg.iter().filter_map(|leg| leg.search.sketch("nearest"))).collect()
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
