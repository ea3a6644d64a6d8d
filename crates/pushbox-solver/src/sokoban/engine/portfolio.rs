//! Which searches run, and when they join in.

use grid_core::Goal;

use super::arena::Searchable;
use super::restarts::Series;
use super::restarts::Strategy::{self, Dive, Fess, Middle};
use super::searches::Search;
use crate::sokoban::board::BoxMove;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::config::ByGoal;
use crate::sokoban::optimize::ShortenOptions;
use crate::sokoban::search::{CostModel, Seed, SinkRule, Style};
use crate::sokoban::work::Work;

/// A search, and its share of the work.
pub(super) type Entrant = (Search, u64);

const BACKWARD: Series = series(&[Middle(Backward, Style::Greedy), Middle(Backward, Style::Spread)], 1);
const FORWARD: Series = series(&[Middle(Forward, Style::Spread), Middle(Forward, Style::Greedy)], 1);
/// The plan may take half of an attempt.
const PLANS: Series = series(&[Fess(SinkRule::Feeding), Fess(SinkRule::Linked), Fess(SinkRule::Single)], 2);
const DIVES: Series = series(&[Dive], 3);

const fn series(strategies: &'static [Strategy], length: Work) -> Series {
    Series { strategies, length }
}

pub(super) struct Portfolio<'a> {
    pub(super) level: &'a dyn Searchable,
    pub(super) goal: Goal,
}

impl Portfolio<'_> {
    pub(super) fn wants_proof(&self) -> bool {
        self.goal != Goal::Any
    }

    fn choose<T>(&self, values: ByGoal<T>) -> T {
        if self.wants_proof() { values.proving } else { values.finding }
    }

    /// Whether so many routes may have the fewest pushes that their walks are better counted from the first.
    fn is_roomy(&self) -> bool {
        self.level.cells_per_box() >= self.level.config().roomy_cells
    }

    /// The searches that start alone.
    pub(super) fn openers(&self) -> Vec<Entrant> {
        let (config, costs) = (self.level.config(), CostModel::of(self.goal));
        let (two_pass, greedy) =
            ((Search::TwoPass(costs), config.shares.two_pass), (Search::Greedy(self.seed(0)), config.shares.greedy));
        match self.goal {
            Goal::Any if self.level.size() <= config.max_tiny_size => vec![two_pass, greedy],
            Goal::Any => vec![greedy],
            Goal::Pushes => vec![two_pass],
            Goal::PushesMoves if !self.is_roomy() => vec![two_pass],
            _ if self.level.has_waves() => vec![(Search::Waves(costs), config.shares.waves)],
            _ => vec![(Search::Bidirectional(costs), config.shares.bidirectional)],
        }
    }

    /// The work after which a level has turned out not to be easy.
    pub(super) fn head_start(&self) -> Work {
        self.choose(self.level.config().head_start)
    }

    /// The seed for a generation of finders. Each time that they fill the memory, another takes their place.
    fn seed(&self, generation: u32) -> Seed {
        self.level.config().seed.branch(u64::from(generation) << 16)
    }

    /// The finders that then join in. Where any route will do, the first plain greedy search is an opener.
    pub(super) fn finders(&self, generation: u32) -> Vec<Entrant> {
        let (config, seed) = (self.level.config(), self.seed(generation));
        let (shares, is_too_large) = (&config.shares, self.level.size() > config.max_macro_size);
        let mut entrants = Vec::new();
        if self.wants_proof() || generation > 0 {
            let share = if is_too_large { shares.lone_greedy } else { shares.greedy };
            entrants.push((Search::Greedy(seed), share));
        }
        if !is_too_large {
            let plans = if self.level.has_goal_room() { shares.fess } else { shares.fess.div_ceil(3) };
            entrants.extend([
                (Search::Macro(BACKWARD, seed), shares.middle_backward),
                (Search::Macro(FORWARD, seed), shares.middle_forward),
                (Search::Macro(PLANS, seed), plans),
                (Search::Macro(DIVES, seed), if self.level.has_chain() { shares.dive } else { 0 }),
                (Search::Novelty(seed), shares.novelty),
            ]);
        }
        entrants
    }

    /// The provers that join in with them, when the goal's first figure is proved to be at `least` so much.
    pub(super) fn provers(&self, least: u64) -> Vec<Entrant> {
        let (shares, of_pushes) = (&self.level.config().shares, Search::AStar(CostModel::PUSHES, least));
        let penalties = (Search::Penalties, if self.level.has_penalties() { shares.penalties } else { 0 });
        match self.goal {
            Goal::Any => Vec::new(),
            Goal::Pushes => {
                let bidirectional = (Search::Bidirectional(CostModel::PUSHES), shares.bidirectional.div_ceil(2));
                vec![(of_pushes, shares.a_star), penalties, bidirectional]
            }
            Goal::PushesMoves => {
                let two_pass =
                    (Search::TwoPass(CostModel::PUSHES_MOVES), if self.is_roomy() { shares.two_pass } else { 0 });
                vec![(Search::PushesFirst(of_pushes.into()), shares.a_star), penalties, two_pass]
            }
            goal => {
                // The search by pushes knows of corrals, so it beats the waves on some crowded levels.
                let (costs, share) =
                    (CostModel::of(goal), if self.level.has_waves() { shares.bidirectional } else { 0 });
                vec![(Search::AStar(costs, 0), shares.a_star), (Search::Bidirectional(costs), share)]
            }
        }
    }

    /// The search that joins in once the fewest pushes are proved. It wins where the walks rule most ties out.
    pub(super) fn second_half(&self) -> Option<Entrant> {
        let search = Search::AStar(CostModel::of(self.goal), 0);
        (self.goal == Goal::PushesMoves).then_some((search, self.level.config().shares.a_star.div_ceil(3)))
    }

    /// One more finder for a spare thread, after `earlier` others. The kinds that solve most levels come first.
    pub(super) fn extra_finder(&self, generation: u32, earlier: u32) -> Option<Entrant> {
        let (config, seed) = (self.level.config(), self.seed(generation).branch(u64::from(earlier) + 1));
        let search = match earlier % 4 {
            0 => Search::Novelty(seed),
            1 => Search::Macro(BACKWARD, seed),
            2 => Search::Macro(FORWARD, seed),
            _ if self.level.has_chain() => Search::Macro(DIVES, seed),
            _ => Search::Macro(PLANS, seed),
        };
        (self.level.size() <= config.max_macro_size).then_some((search, config.shares.extra))
    }

    /// A search that shortens the best route, after `earlier` others.
    pub(super) fn shortener(&self, pushes: Vec<BoxMove>, earlier: u32) -> Entrant {
        let config = self.level.config();
        let options = ShortenOptions {
            costs: CostModel::of(self.goal).refined(),
            pushes_share: if self.goal == Goal::Pushes { 6 } else { 2 },
            allowance: self.choose(config.shortening),
            patience: self.choose(config.patience),
            seed: config.seed.branch(earlier.into()),
        };
        (Search::Shorten(pushes, options), config.shares.vicinity)
    }
}
