//! A level's searches as the scheduler sees them. The width of the bitboards does not show here, so the
//! scheduler is compiled once and not for each width.

use crate::maze::Maze;
use crate::route::Step;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::{BoxMove, SearchDirection};
use crate::sokoban::config::Config;
use crate::sokoban::level::Level;
use crate::sokoban::optimize::{Aim, Shorten};
use crate::sokoban::search::{AStar, Bidirectional, CostModel, Fess, Greedy, Packing, Progress, Task};

/// A search, and what it starts from.
#[derive(Debug)]
pub(crate) enum Search {
    AStar(CostModel),
    Bidirectional(CostModel),
    Greedy,
    Novelty(Progress),
    Fess(SearchDirection, Packing),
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
            Self::Fess(..) => "fess",
            Self::Shorten(..) => "vicinity",
        }
    }

    pub(super) fn role(&self) -> Role {
        match self {
            Self::AStar(_) | Self::Bidirectional(_) => Role::Prover,
            Self::Greedy | Self::Novelty(_) | Self::Fess(..) => Role::Finder,
            Self::Shorten(..) => Role::Shortener,
        }
    }
}

/// An [`Analysis`] of any width.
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

impl<const N: usize> Searchable for Analysis<N> {
    fn config(&self) -> &Config {
        &self.config
    }

    fn start(&self, search: Search) -> Box<dyn Task + '_> {
        match search {
            Search::AStar(costs) => Box::new(AStar::new(self, costs)),
            Search::Bidirectional(costs) => Box::new(Bidirectional::new(self, costs)),
            Search::Greedy => Box::new(Greedy::new(self, None)),
            Search::Novelty(progress) => Box::new(Greedy::new(self, Some(progress))),
            Search::Fess(direction, packing) => Box::new(Fess::new(self, direction, packing)),
            Search::Shorten(pushes, aims) => Box::new(Shorten::new(self, pushes, aims)),
        }
    }

    fn steps(&self, pushes: &[BoxMove]) -> Vec<Step> {
        self.board.steps(self.board.start, pushes)
    }

    fn as_maze(&self, level: &Level) -> Option<Maze> {
        self.board.as_maze(level)
    }

    fn size(&self) -> usize {
        self.board.size()
    }

    fn parity(&self) -> u64 {
        self.board.parity()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }
}
