//! Shortening as a search that takes turns.
//!
//! Fewer pushes are easiest to find on a route that is free to drift through others with as many, whatever their
//! walks. And the fewest moves are mostly near the fewest pushes. So there is a draft for the pushes alone, one for
//! the pushes and then the moves, and one for the moves first if that is the goal. Each offers its gains to the others.

use super::draft::Draft;
use super::local_search::LocalSearch;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::heuristic::Detours;
use crate::sokoban::search::{Cost, CostModel, Event, News, Seed, Task};
use crate::sokoban::work::{self, Work};

/// What to make fewest, and for how long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortenOptions {
    /// They count both pushes and moves.
    pub(crate) costs: CostModel,
    /// How many times as much work the draft for the pushes alone gets as each other.
    pub(crate) pushes_share: u64,
    pub(crate) allowance: Work,
    /// How many passes in a row may gain nothing.
    pub(crate) patience: u32,
    pub(crate) seed: Seed,
}

pub(crate) struct Shorten<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    options: ShortenOptions,
    detours: Detours,
    /// The last is for the costs of the options.
    searches: Vec<LocalSearch<'a, N>>,
    /// The one that is in the middle of a round.
    busy: Option<usize>,
    are_pushes_proved: bool,
    /// The cost of the best route that is known outside.
    reported: Cost,
    work: Work,
}

impl<'a, const N: usize> Shorten<'a, N> {
    /// The `pushes` must win, from a start that is not won.
    pub(crate) fn new(analysis: &'a Analysis<N>, pushes: &[BoxMove], options: ShortenOptions) -> Self {
        let mut models = vec![CostModel::PUSHES, CostModel::PUSHES_MOVES, options.costs];
        models.dedup();
        let draft = |costs: CostModel| Draft::new(&analysis.board, costs, pushes.to_vec());
        let searches: Vec<_> =
            models.into_iter().map(|costs| LocalSearch::new(analysis, draft(costs), options.seed)).collect();
        let (detours, reported) = (Detours::new(analysis, Forward), searches[searches.len() - 1].draft.cost);
        Self {
            analysis,
            options,
            searches,
            busy: None,
            are_pushes_proved: false,
            reported,
            work: detours.work,
            detours,
        }
    }

    fn main(&self) -> &LocalSearch<'a, N> {
        &self.searches[self.searches.len() - 1]
    }

    /// The search that has had least of its share of the work.
    fn next(&self) -> Option<usize> {
        // On a long route the others' gains would come so often that its walks were never shortened.
        if self.main().is_sliced() && self.main().idle_passes == 0 {
            return Some(self.searches.len() - 1);
        }
        let searches = self.searches.iter().enumerate().skip(self.are_pushes_proved.into());
        let served = |index: usize, work: Work| if index == 0 { work / self.options.pushes_share } else { work };
        let hopeful = searches.filter(|(_, search)| search.idle_passes <= self.options.patience);
        hopeful.min_by_key(|&(index, search)| served(index, search.work())).map(|(index, _)| index)
    }

    fn offer(&mut self, pushes: &[BoxMove], except: Option<usize>) {
        for (_, search) in self.searches.iter_mut().enumerate().filter(|&(index, _)| Some(index) != except) {
            self.work += work::replay(N, pushes.len());
            search.offer(Draft::new(&self.analysis.board, search.draft.costs, pushes.to_vec()));
        }
    }
}

impl<const N: usize> Task for Shorten<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        // 1. Go on with a round, or begin one.
        let is_spent = self.work() > self.options.allowance;
        let Some(index) = self.busy.or_else(|| self.next().filter(|_| !is_spent)) else { return Event::Finished };
        let search = &mut self.searches[index];
        if is_spent {
            search.end_round();
        } else {
            search.step(&self.detours);
        }
        self.busy = search.is_in_round().then_some(index);

        // 2. Pass on what it has gained.
        let Some(pushes) = search.take_gain() else { return Event::Working };
        self.offer(&pushes, Some(index));
        if self.main().draft.cost >= self.reported {
            return Event::Working;
        }
        self.reported = self.main().draft.cost;
        self.work += work::replay(N, pushes.len());
        Event::Found(self.main().draft.pushes.clone())
    }

    fn hear(&mut self, news: News) {
        self.are_pushes_proved = news.are_pushes_proved;
        if news.cost < self.reported {
            self.reported = news.cost;
            self.offer(news.pushes, None);
            self.busy = self.busy.filter(|&index| self.searches[index].is_in_round());
        }
    }

    fn work(&self) -> Work {
        self.work + self.searches.iter().map(LocalSearch::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.searches.iter().map(LocalSearch::states).sum()
    }

    fn bytes(&self) -> usize {
        self.detours.bytes() + self.searches.iter().map(LocalSearch::bytes).sum::<usize>()
    }
}
