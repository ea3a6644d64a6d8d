//! Which searches run, and when they join in.

use grid_core::Goal;

use super::restarts::Series;
use super::restarts::Strategy::{self, Fess, Middle};
use super::searches::{Search, Searchable};
use crate::sokoban::board::BoxMove;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::config::ByGoal;
use crate::sokoban::optimize::Aim;
use crate::sokoban::search::{CostModel, Progress, SinkRule, Style};
use crate::sokoban::work::Work;

/// A search, and its share of the work.
pub(super) type Entrant = (Search, u64);

/// The strategies of each series. A greedy approach from the goals solves most levels, so it comes round most often.
const BACKWARD: &[Strategy] =
    &[Middle(Backward, Style::Greedy), Middle(Backward, Style::Greedy), Middle(Backward, Style::Spread)];
const FORWARD: &[Strategy] = &[Middle(Forward, Style::Spread), Middle(Forward, Style::Greedy)];
const RELAYS: &[Strategy] = &[Middle(Forward, Style::Relay), Middle(Backward, Style::Relay)];
const PLANS: &[Strategy] = &[Fess(SinkRule::Feeding), Fess(SinkRule::Linked), Fess(SinkRule::Single)];
/// What threads are given, round and round, once each search has one of its own.
const EXTRAS: [&[Strategy]; 5] = [FORWARD, BACKWARD, PLANS, FORWARD, RELAYS];

pub(super) struct Portfolio<'a> {
    pub(super) level: &'a dyn Searchable,
    pub(super) goal: Goal,
}

impl Portfolio<'_> {
    fn wants_proof(&self) -> bool {
        self.goal != Goal::Any
    }

    fn choose(&self, values: ByGoal<Work>) -> Work {
        if self.wants_proof() { values.proving } else { values.finding }
    }

    /// The search that starts alone.
    pub(super) fn opener(&self) -> Entrant {
        let shares = &self.level.config().shares;
        match self.wants_proof() {
            true => (Search::Bidirectional(CostModel::of(self.goal)), shares.bidirectional),
            false => (Search::Greedy, shares.greedy),
        }
    }

    /// The work after which a level has turned out not to be easy.
    pub(super) fn head_start(&self) -> Work {
        self.choose(self.level.config().head_start)
    }

    /// The searches that then join in.
    pub(super) fn reinforcements(&self, needs_finders: bool) -> Vec<Entrant> {
        let (config, mut entrants) = (self.level.config(), Vec::new());
        let shares = &config.shares;
        if self.wants_proof() {
            entrants.push((Search::AStar(CostModel::of(self.goal)), shares.a_star));
        }
        let is_too_large = self.level.size() > config.max_macro_size;
        if needs_finders && self.wants_proof() {
            entrants.push((Search::Greedy, shares.greedy + if is_too_large { shares.novelty } else { 0 }));
        }
        if needs_finders && !is_too_large {
            let series = [
                (BACKWARD, shares.middle_backward),
                (FORWARD, shares.middle_forward),
                (RELAYS, shares.middle_relay),
                (PLANS, shares.fess),
            ];
            entrants.extend(series.map(|(strategies, share)| (Search::Macro(Series { strategies, number: 0 }), share)));
            entrants.extend(Progress::ALL.map(|progress| (Search::Novelty(progress), shares.novelty)));
        }
        entrants
    }

    /// One more finder for a spare thread, after so `many` others.
    pub(super) fn extra(&self, many: u32) -> Option<Entrant> {
        let config = self.level.config();
        let search = Search::Macro(Series { strategies: EXTRAS[many as usize % EXTRAS.len()], number: many + 1 });
        (many < config.max_extras && self.level.size() <= config.max_macro_size)
            .then_some((search, config.shares.extra))
    }

    /// The search that shortens a finder's route: its pushes first, as that is the quicker search.
    pub(super) fn shortener(&self, pushes: Vec<BoxMove>) -> Entrant {
        let (config, costs) = (self.level.config(), CostModel::of(self.goal));
        let allowance = self.choose(config.shortening);
        let mut aims = vec![Aim { costs: CostModel::PUSHES, allowance }];
        if costs != CostModel::PUSHES {
            aims.push(Aim { costs, allowance: allowance / 3 });
        }
        (Search::Shorten(pushes, aims), config.shares.vicinity)
    }
}
