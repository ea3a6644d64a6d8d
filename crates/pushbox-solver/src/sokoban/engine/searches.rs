//! The searches that the scheduler can start, and what each is for.

use super::restarts::{Series, Strategy};
use crate::sokoban::board::BoxMove;
use crate::sokoban::optimize::ShortenOptions;
use crate::sokoban::search::{CostModel, Seed};

/// A search, and what it starts from.
#[derive(Debug)]
pub(crate) enum Search {
    /// Given that no route has fewer than these pushes.
    AStar(CostModel, u64),
    Bidirectional(CostModel),
    TwoPass(CostModel),
    Waves(CostModel),
    Penalties,
    /// A prover of pushes, under a goal that counts the moves next.
    PushesFirst(Box<Search>),
    Greedy(Seed),
    Novelty(Seed),
    Macro(Series, Seed),
    Shorten(Vec<BoxMove>, ShortenOptions),
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Prover,
    /// It ends as soon as the fewest pushes are proved.
    PushProver,
    /// It ends as soon as any route is known.
    Finder,
    Shortener,
}

impl Role {
    pub(super) fn proves(self) -> bool {
        matches!(self, Self::Prover | Self::PushProver)
    }
}

impl Search {
    /// As `--stats` gives it.
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::AStar(..) => "a-star",
            Self::TwoPass(_) => "two-pass",
            Self::Waves(_) => "waves",
            Self::Penalties => "penalties",
            Self::PushesFirst(search) => search.name(),
            Self::Bidirectional(_) => "bidirectional",
            Self::Greedy(_) => "greedy",
            Self::Novelty(..) => "novelty",
            Self::Macro(Series { strategies: [Strategy::Fess(_), ..], .. }, _) => "fess",
            Self::Macro(Series { strategies: [Strategy::Dive, ..], .. }, _) => "dive",
            Self::Macro(..) => "middle",
            Self::Shorten(..) => "vicinity",
        }
    }

    pub(super) fn role(&self) -> Role {
        match self {
            Self::AStar(..) | Self::Bidirectional(_) | Self::TwoPass(_) | Self::Waves(_) => Role::Prover,
            Self::Penalties | Self::PushesFirst(_) => Role::PushProver,
            Self::Greedy(_) | Self::Novelty(..) | Self::Macro(..) => Role::Finder,
            Self::Shorten(..) => Role::Shortener,
        }
    }
}
