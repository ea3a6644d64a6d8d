//! Looking for a route of just as many pushes as the start's bound, which is often exact.
//!
//! A* would find such a route in the end, but it commits to an order of packing, and then tries every order of the pushes that do
//! not matter. This is a finder instead: it follows a plan, and begins afresh when that has not worked. It keeps A*'s pruning,
//! which under a tight bound leaves few pushes to choose from. Its failure proves nothing.

mod attempt;
mod plan;

use attempt::Attempt;
use plan::Plan;

use super::cost::CostModel;
use super::expander::Expander;
use super::packing::Packing;
use super::seed::Seed;
use super::start_bound::Round;
use super::task::Event;
use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{Backward, Forward};
use crate::sokoban::board::{Bitboard, BoxMove};
use crate::sokoban::heuristic::{Clearing, Detours, PenaltySearch};
use crate::sokoban::work::Work;

/// What tells an attempt how far the packing has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Guidance {
    /// A plan from the backward game, which follows the boxes this far beyond the zone.
    Game(usize),
    /// The same from the best route, which may have lost its pushes elsewhere.
    Route(usize),
    /// Only the order in which the goals are filled.
    Order,
}

/// How one attempt goes.
#[derive(Clone, Copy)]
struct Style {
    guidance: Guidance,
    /// How many stages of a plan it costs to have a box on a goal out of turn.
    out_of_plan: usize,
    counts_tangle: bool,
    /// Whether it always goes on from the best position, and has no cells.
    is_greedy: bool,
}

const PLAIN: Style = Style { guidance: Guidance::Game(1), out_of_plan: 0, counts_tangle: false, is_greedy: false };
const CAREFUL: Style = Style { out_of_plan: 1, counts_tangle: true, ..PLAIN };
const GREEDY: Style = Style { guidance: Guidance::Order, is_greedy: true, ..PLAIN };
/// They are tried round and round.
const STYLES: [Style; 7] = [
    PLAIN,
    GREEDY,
    CAREFUL,
    Style { guidance: Guidance::Route(1), ..CAREFUL },
    Style { guidance: Guidance::Order, ..CAREFUL },
    Style { guidance: Guidance::Game(8), ..CAREFUL },
    Style { guidance: Guidance::Route(0), ..PLAIN },
];

/// What all the attempts use, and learn for each other.
struct Shared<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    detours: Detours,
    zone: Bitboard<N>,
    /// The forward game, with all the patterns that the bound has found.
    penalties: PenaltySearch<'a, N>,
    expander: Expander<'a, N>,
    packing: Packing<'a, N>,
    seed: Seed,
}

pub(super) struct Tight<'a, const N: usize> {
    shared: Shared<'a, N>,
    /// The penalty of the backward game.
    packing_penalty: i32,
    attempt: Option<Attempt<'a, N>>,
    /// How many attempts have been begun, the work that the next gets, and the work at which this one ends.
    attempts: usize,
    allowance: Work,
    ends_at: Work,
    /// The counts of the attempts that are over.
    work: Work,
    states: u64,
}

impl<'a, const N: usize> Tight<'a, N> {
    /// It goes on from a `round` of the start's bound, unless that shows the level to be impossible.
    pub(super) fn new(analysis: &'a Analysis<N>, round: Round<'a, N>) -> Option<Self> {
        let (detours, forward, backward) = round.into_parts()?;
        let (expander, packing) =
            (Expander::new(analysis, CostModel::PUSHES, Forward), Packing::new(analysis, &detours));
        let (zone, penalties) = (forward.zone, forward.search);
        Some(Self {
            shared: Shared { analysis, detours, zone, penalties, expander, packing, seed: analysis.config.seed },
            packing_penalty: backward.penalty()?,
            attempt: None,
            attempts: 0,
            allowance: analysis.config.first_tight_attempt,
            ends_at: 0,
            work: 0,
            states: 0,
        })
    }

    /// Goes on looking for a route of `target` pushes. Some attempts begin as the best `known` route does.
    pub(super) fn step(&mut self, target: i32, known: &[BoxMove]) -> Event {
        let is_spent = self.searching_work() > self.ends_at;
        match self.attempt.as_mut().filter(|_| !is_spent).map(|attempt| attempt.step(&mut self.shared)) {
            Some(Event::Finished) if !self.attempt.as_ref().is_some_and(Attempt::has_plan) => return Event::Finished,
            None | Some(Event::Finished) => self.begin_attempt(target, known),
            Some(event) => return event,
        }
        Event::Working
    }

    fn plan(&mut self, guidance: Guidance, known: &[BoxMove]) -> Option<Plan<N>> {
        let Shared { analysis, detours, zone, seed, .. } = &mut self.shared;
        let board = &analysis.board;
        let room = |reach: usize| board.near(*zone, reach);
        match guidance {
            Guidance::Order => None,
            Guidance::Route(reach) => Some(Plan::of_route(analysis, detours, known, room(reach), *zone)),
            Guidance::Game(reach) => {
                let mut search = PenaltySearch::new(Clearing::new(analysis, detours, Backward, room(reach)));
                let plan = Plan::of_game(analysis, &mut search, self.packing_penalty, seed);
                self.work += search.work();
                plan
            }
        }
    }

    fn begin_attempt(&mut self, target: i32, known: &[BoxMove]) {
        let style = match STYLES[self.attempts % STYLES.len()] {
            Style { guidance: Guidance::Route(_), .. } if known.is_empty() => GREEDY,
            style => style,
        };
        let plan = self.plan(style.guidance, known);
        self.attempts += 1;
        let opening =
            &known[..if self.attempts.is_multiple_of(2) { self.shared.seed.draw(known.len() + 1) } else { 0 }];
        if let Some(last) = self.attempt.replace(Attempt::new(&self.shared, style, plan, target, opening)) {
            (self.work, self.states) = (self.work + last.work(), self.states + last.states());
        }
        self.ends_at = self.searching_work() + self.allowance;
        self.allowance += self.allowance / self.shared.analysis.config.tight_growth + 1;
    }

    /// All but the work on penalties, which is not lost when an attempt ends.
    fn searching_work(&self) -> Work {
        self.work
            + self.shared.expander.work()
            + self.shared.packing.work()
            + self.attempt.as_ref().map_or(0, Attempt::work)
    }

    /// It includes the work that the bound did on the forward game.
    pub(super) fn work(&self) -> Work {
        self.searching_work() + self.shared.penalties.work()
    }

    pub(super) fn states(&self) -> u64 {
        self.states + self.attempt.as_ref().map_or(0, Attempt::states)
    }

    pub(super) fn bytes(&self) -> usize {
        let Shared { detours, penalties, expander, packing, .. } = &self.shared;
        detours.bytes()
            + penalties.bytes()
            + expander.bytes()
            + packing.bytes()
            + self.attempt.as_ref().map_or(0, Attempt::bytes)
    }
}
