//! A level as the scheduler sees it. The width of the bitboards does not show here, so the
//! scheduler is compiled once and not for each width.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::restarts::{Restarts, Strategy};
use super::searches::Search;
use crate::maze::Maze;
use crate::route::Step;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{Bitboard, BoxMove, Parity};
use crate::sokoban::config::{Config, stretched};
use crate::sokoban::heuristic::MAX_PENALTY_WORDS;
use crate::sokoban::level::Level;
use crate::sokoban::memory::PASSING_BITBOARDS;
use crate::sokoban::optimize::Shorten;
use crate::sokoban::search::{
    Bidirectional, Dive, Fess, Greedy, MAX_WAVE_WORDS, MeetingTable, Middle, Penalties, PushesFirst, Seed, Task,
    TwoPass, Waves, chain_depth, forward_prover,
};
use crate::sokoban::work::Work;

/// An [`Arena`] of any width.
pub(crate) trait Searchable: Send + Sync {
    fn config(&self) -> &Config;

    fn start(&self, search: Search) -> Box<dyn Task + '_>;

    /// Gives the searches that start from now on a meeting table of their own.
    fn forget_meetings(&self);

    /// The steps that make these pushes, with the shortest walks between them.
    fn steps(&self, pushes: &[BoxMove]) -> Vec<Step>;

    /// The pushes among some legal steps.
    fn pushes(&self, steps: &[Step]) -> Vec<BoxMove>;

    /// The same puzzle for the one-box solver, if just one box can move.
    fn as_maze(&self, level: &Level) -> Option<Maze>;

    fn has_penalties(&self) -> bool;

    fn has_waves(&self) -> bool;

    /// The boxes times the floor cells.
    fn size(&self) -> usize;

    fn cells_per_box(&self) -> usize;

    /// Whether the goals lie side by side in large groups, so that the order of filling them matters.
    fn has_goal_room(&self) -> bool;

    /// Whether it is of the kind that a [`Dive`] is for.
    fn has_chain(&self) -> bool;

    fn parity(&self) -> Parity;

    /// The memory of the tables that the searches share, and of the bitboards that none of them counts.
    fn bytes(&self) -> usize;
}

/// All that the searches of one run share.
pub(crate) struct Arena<const N: usize> {
    analysis: Analysis<N>,
    /// It belongs to the searches that use it, and goes with them.
    meetings: Mutex<Weak<MeetingTable<N>>>,
}

impl<const N: usize> Arena<N> {
    pub(crate) fn new(analysis: Analysis<N>) -> Self {
        Self { analysis, meetings: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Weak<MeetingTable<N>>> {
        self.meetings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_strategy(&self, strategy: Strategy, seed: Seed, allowance: Work) -> Box<dyn Task + '_> {
        let (analysis, meetings) = (&self.analysis, self.meetings());
        match strategy {
            Strategy::Middle(direction, style) => Box::new(Middle::new(analysis, meetings, direction, style, seed)),
            Strategy::Fess(rule) => Box::new(Fess::new(analysis, meetings, rule, seed, allowance / 2)),
            Strategy::Dive => Box::new(Dive::new(analysis, meetings, seed)),
        }
    }

    fn meetings(&self) -> Arc<MeetingTable<N>> {
        let (mut shared, Analysis { board, config, .. }) = (self.lock(), &self.analysis);
        shared.upgrade().unwrap_or_else(|| {
            let table = Arc::new(MeetingTable::new(board, config.filter_bytes));
            *shared = Arc::downgrade(&table);
            table
        })
    }
}

impl<const N: usize> Searchable for Arena<N> {
    fn config(&self) -> &Config {
        &self.analysis.config
    }

    fn start(&self, search: Search) -> Box<dyn Task + '_> {
        let analysis = &self.analysis;
        match search {
            Search::AStar(costs, pushes) => forward_prover(analysis, costs, pushes),
            Search::Penalties if const { N <= MAX_PENALTY_WORDS } => Box::new(Penalties::new(analysis)),
            Search::Penalties => unreachable!("it enters only where there are penalties"),
            Search::PushesFirst(search) => Box::new(PushesFirst::new(self.start(*search))),
            Search::Bidirectional(costs) => Box::new(Bidirectional::new(analysis, costs)),
            Search::TwoPass(costs) => Box::new(TwoPass::new(analysis, costs)),
            Search::Waves(costs) if const { N <= MAX_WAVE_WORDS } => Box::new(Waves::new(analysis, costs)),
            Search::Waves(_) => unreachable!("it enters only where the level is small enough"),
            Search::Greedy(seed) => Box::new(Greedy::new(analysis, seed)),
            Search::Novelty(seed) => Box::new(Greedy::by_novelty(analysis, self.meetings(), seed)),
            Search::Macro(series, seed) => {
                let start = Box::new(|strategy, seed, allowance| self.start_strategy(strategy, seed, allowance));
                let allowance = stretched(series.length * analysis.config.first_attempt, self.size());
                Box::new(Restarts::new(&analysis.config, start, series, seed, allowance))
            }
            Search::Shorten(pushes, options) => Box::new(Shorten::new(analysis, &pushes, options)),
        }
    }

    fn forget_meetings(&self) {
        *self.lock() = Weak::new();
    }

    fn steps(&self, pushes: &[BoxMove]) -> Vec<Step> {
        self.analysis.board.steps(self.analysis.board.start, pushes)
    }

    fn pushes(&self, steps: &[Step]) -> Vec<BoxMove> {
        self.analysis.board.pushes(steps)
    }

    fn as_maze(&self, level: &Level) -> Option<Maze> {
        self.analysis.board.as_maze(level)
    }

    fn has_penalties(&self) -> bool {
        N <= MAX_PENALTY_WORDS
    }

    fn has_waves(&self) -> bool {
        N <= MAX_WAVE_WORDS
    }

    fn size(&self) -> usize {
        self.analysis.board.size()
    }

    fn cells_per_box(&self) -> usize {
        self.analysis.board.floor.count() / self.analysis.board.goals.count()
    }

    fn has_goal_room(&self) -> bool {
        let Analysis { board, config, .. } = &self.analysis;
        board.goals.count() >= config.room_goals * board.areas(board.goals).count()
    }

    fn has_chain(&self) -> bool {
        let Analysis { board, config, .. } = &self.analysis;
        let is_mostly_packed = 2 * (board.start.boxes & board.goals).count() >= board.goals.count();
        is_mostly_packed && chain_depth(board) >= config.min_dive_depth
    }

    fn parity(&self) -> Parity {
        self.analysis.board.parity()
    }

    fn bytes(&self) -> usize {
        let meetings = self.lock().upgrade().map_or(0, |table| table.bytes());
        self.analysis.bytes() + meetings + PASSING_BITBOARDS * size_of::<Bitboard<N>>()
    }
}
