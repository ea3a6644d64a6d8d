//! A level's searches as the scheduler sees them. The width of the bitboards does not show here, so the
//! scheduler is compiled once and not for each width.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::restarts::{Restarts, Series, Strategy};
use crate::maze::Maze;
use crate::route::Step;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::BoxMove;
use crate::sokoban::config::{Config, stretched};
use crate::sokoban::level::Level;
use crate::sokoban::optimize::{Aim, Shorten};
use crate::sokoban::search::{
    AStar, Bidirectional, CostModel, Fess, Greedy, MeetingTable, Middle, Progress, Seed, Task,
};

/// A search, and what it starts from.
#[derive(Debug)]
pub(crate) enum Search {
    AStar(CostModel),
    Bidirectional(CostModel),
    Greedy,
    Novelty(Progress),
    Macro(Series),
    Shorten(Vec<BoxMove>, Vec<Aim>),
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Prover,
    /// It ends as soon as any route is known.
    Finder,
    Shortener,
}

impl Search {
    /// As `--stats` gives it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::AStar(_) => "a-star",
            Self::Bidirectional(_) => "bidirectional",
            Self::Greedy => "greedy",
            Self::Novelty(_) => "novelty",
            Self::Macro(Series { strategies: [Strategy::Fess(_), ..], .. }) => "fess",
            Self::Macro(_) => "middle",
            Self::Shorten(..) => "vicinity",
        }
    }

    pub(super) fn role(&self) -> Role {
        match self {
            Self::AStar(_) | Self::Bidirectional(_) => Role::Prover,
            Self::Greedy | Self::Novelty(_) | Self::Macro(..) => Role::Finder,
            Self::Shorten(..) => Role::Shortener,
        }
    }
}

/// An [`Arena`] of any width.
pub(crate) trait Searchable: Sync {
    fn config(&self) -> &Config;

    fn start(&self, search: Search) -> Box<dyn Task + '_>;

    /// The steps that make these pushes, with the shortest walks between them.
    fn steps(&self, pushes: &[BoxMove]) -> Vec<Step>;

    /// The same puzzle for the one-box solver, if just one box can move.
    fn as_maze(&self, level: &Level) -> Option<Maze>;

    /// The boxes times the floor cells.
    fn size(&self) -> usize;

    /// The pushes of any route that wins, modulo 2.
    fn parity(&self) -> u64;

    /// The memory of the tables that the searches share.
    fn bytes(&self) -> usize;
}

/// All that the searches of one run share.
pub(crate) struct Arena<const N: usize> {
    analysis: Analysis<N>,
    /// New searches get the last. Each belongs to the searches that use it, and goes with them.
    meetings: Mutex<Vec<Weak<MeetingTable<N>>>>,
}

impl<const N: usize> Arena<N> {
    pub(crate) fn new(analysis: Analysis<N>) -> Self {
        Self { analysis, meetings: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Weak<MeetingTable<N>>>> {
        self.meetings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_strategy(&self, strategy: Strategy, seed: Seed) -> Box<dyn Task + '_> {
        let (analysis, meetings) = (&self.analysis, self.meetings());
        match strategy {
            Strategy::Middle(direction, style) => Box::new(Middle::new(analysis, meetings, direction, style, seed)),
            Strategy::Fess(rule) => Box::new(Fess::new(analysis, meetings, rule, seed)),
        }
    }

    fn meetings(&self) -> Arc<MeetingTable<N>> {
        let (mut tables, Analysis { board, config, .. }) = (self.lock(), &self.analysis);
        let last = tables.last().and_then(Weak::upgrade).filter(|table| table.bytes() <= config.meeting_bytes);
        last.unwrap_or_else(|| {
            let table = Arc::new(MeetingTable::new(board, config.filter_bytes));
            tables.retain(|table| table.strong_count() > 0);
            tables.push(Arc::downgrade(&table));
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
            Search::AStar(costs) => Box::new(AStar::new(analysis, costs)),
            Search::Bidirectional(costs) => Box::new(Bidirectional::new(analysis, costs)),
            Search::Greedy => Box::new(Greedy::new(analysis, None)),
            Search::Novelty(progress) => Box::new(Greedy::new(analysis, Some(progress))),
            Search::Macro(series) => {
                let start = Box::new(|strategy: Strategy, seed: Seed| self.start_strategy(strategy, seed));
                let allowance = stretched(analysis.config.first_attempt, self.size());
                Box::new(Restarts::new(&analysis.config, start, series, allowance))
            }
            Search::Shorten(pushes, aims) => Box::new(Shorten::new(analysis, pushes, aims)),
        }
    }

    fn steps(&self, pushes: &[BoxMove]) -> Vec<Step> {
        self.analysis.board.steps(self.analysis.board.start, pushes)
    }

    fn as_maze(&self, level: &Level) -> Option<Maze> {
        self.analysis.board.as_maze(level)
    }

    fn size(&self) -> usize {
        self.analysis.board.size()
    }

    fn parity(&self) -> u64 {
        self.analysis.board.parity()
    }

    fn bytes(&self) -> usize {
        self.analysis.bytes() + self.lock().iter().filter_map(Weak::upgrade).map(|table| table.bytes()).sum::<usize>()
    }
}
