//! Shortening as a search that takes turns.
//!
//! Fewer pushes are easiest to find on a route that is free to drift through others with as many, whatever their
//! walks. And the fewest moves are mostly near the fewest pushes. So there is a draft for the pushes alone, one for
//! the pushes and then the moves, and one for the moves first if that is the goal. Each offers its gains to the others.

use super::draft::Draft;
use super::pursuit::Pursuit;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::heuristic::Detours;
use crate::sokoban::search::{Cost, CostModel, Event, News, Seed, Task};
use crate::sokoban::work::{self, Work};

/// What to make fewest, and for how long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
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
    brief: Brief,
    detours: Detours,
    /// The last is for the brief's costs.
    pursuits: Vec<Pursuit<'a, N>>,
    /// The one that is in the middle of a round.
    busy: Option<usize>,
    are_pushes_proved: bool,
    /// The cost of the best route that is known outside.
    reported: Cost,
    work: Work,
}

impl<'a, const N: usize> Shorten<'a, N> {
    /// The `pushes` must win, from a start that is not won.
    pub(crate) fn new(analysis: &'a Analysis<N>, pushes: &[BoxMove], brief: Brief) -> Self {
        let mut models = vec![CostModel::PUSHES, CostModel::PUSHES_MOVES, brief.costs];
        models.dedup();
        let draft = |costs: CostModel| Draft::new(&analysis.board, costs, pushes.to_vec());
        let pursuits: Vec<_> =
            models.into_iter().map(|costs| Pursuit::new(analysis, draft(costs), brief.seed)).collect();
        let (detours, reported) = (Detours::new(analysis, Forward), pursuits[pursuits.len() - 1].draft.cost);
        Self { analysis, brief, pursuits, busy: None, are_pushes_proved: false, reported, work: detours.work, detours }
    }

    fn main(&self) -> &Pursuit<'a, N> {
        &self.pursuits[self.pursuits.len() - 1]
    }

    /// The pursuit that has had least of its share of the work.
    fn next(&self) -> Option<usize> {
        // On a long route the others' gains would come so often that its walks were never shortened.
        if self.main().is_sliced() && self.main().idle_passes == 0 {
            return Some(self.pursuits.len() - 1);
        }
        let pursuits = self.pursuits.iter().enumerate().skip(self.are_pushes_proved.into());
        let served = |index: usize, work: Work| if index == 0 { work / self.brief.pushes_share } else { work };
        let hopeful = pursuits.filter(|(_, pursuit)| pursuit.idle_passes <= self.brief.patience);
        hopeful.min_by_key(|&(index, pursuit)| served(index, pursuit.work())).map(|(index, _)| index)
    }

    fn offer(&mut self, pushes: &[BoxMove], except: Option<usize>) {
        for (_, pursuit) in self.pursuits.iter_mut().enumerate().filter(|&(index, _)| Some(index) != except) {
            self.work += work::replay(N, pushes.len());
            pursuit.offer(Draft::new(&self.analysis.board, pursuit.draft.costs, pushes.to_vec()));
        }
    }
}

impl<const N: usize> Task for Shorten<'_, N> {
    fn step(&mut self, _best: Cost) -> Event {
        // 1. Go on with a round, or begin one.
        let is_spent = self.work() > self.brief.allowance;
        let Some(index) = self.busy.or_else(|| self.next().filter(|_| !is_spent)) else { return Event::Finished };
        let pursuit = &mut self.pursuits[index];
        if is_spent {
            pursuit.end_round();
        } else {
            pursuit.step(&self.detours);
        }
        self.busy = pursuit.is_in_round().then_some(index);

        // 2. Pass on what it has gained.
        let Some(pushes) = pursuit.take_gain() else { return Event::Working };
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
            self.busy = self.busy.filter(|&index| self.pursuits[index].is_in_round());
        }
    }

    fn work(&self) -> Work {
        self.work + self.pursuits.iter().map(Pursuit::work).sum::<Work>()
    }

    fn states(&self) -> u64 {
        self.pursuits.iter().map(Pursuit::states).sum()
    }

    fn bytes(&self) -> usize {
        self.detours.bytes() + self.pursuits.iter().map(Pursuit::bytes).sum::<usize>()
    }
}
