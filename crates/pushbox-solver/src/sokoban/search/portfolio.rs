//! Several searches take turns on a level, and share the best route and the best bound.
//!
//! No one search suits every level. The provers start alone, since most small levels end at once. The
//! finders then join in until there is a route, which is shortened while the provers go on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

use grid_core::{Budget, Limit, Outcome, Stats};

use super::best_first::{BestFirst, Order};
use super::board::{Board, Shift, Way};
use super::fess::{Fess, Packing, Sinks};
use super::shorten::Shorten;
use super::task::{Cost, Event, NO_ROUTE, Prices, Task};
use super::{Goal, Solver};
use crate::Step;

/// The work in one turn: about a millisecond.
const TURN: u64 = 50_000;
/// The work that the first search does before the others are set up: with no goal, and with one.
const HEAD_START: [u64; 2] = [10 * TURN, 40 * TURN];
/// Past this many boxes times cells, one expansion of a feature-space search takes too long.
const MOST_FOR_FESS: usize = 100_000;

/// The work for shortening a route's pushes: with no goal, and with one. Its moves get a third more.
const SHORTENING: [u64; 2] = [300 * TURN, 1200 * TURN];
/// How much less work a prover gets while its bound is behind, as it is then the less likely to finish.
const HANDICAP: u64 = 6;

/// The kinds of feature-space search, with their shares. Each solves levels that the others do not.
const FESS_SHARES: [(Way, Packing, u64); 4] = [
    (Way::Push, Packing::Planned(Sinks::Shared), 6),
    (Way::Push, Packing::Planned(Sinks::Single), 3),
    (Way::Push, Packing::Free, 2),
    (Way::Pull, Packing::Planned(Sinks::Single), 1),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Prover,
    Finder,
    Shortener,
}

struct Slot<'a> {
    name: &'static str,
    role: Role,
    /// Its share of the work.
    share: u64,
    /// Absent while a thread is running it.
    task: Option<Box<dyn Task + 'a>>,
    /// Its work over its share. The least goes next.
    turns: u64,
    is_over: bool,
    bytes: usize,
    states: u64,
}

struct State<'a> {
    slots: Vec<Slot<'a>>,
    budget: Budget<'a>,
    best: Cost,
    route: Option<Vec<Step>>,
    bound: Cost,
    limit: Option<Limit>,
    /// The search that last improved the route or the bound.
    last_word: &'static str,
    work: u64,
}

struct Portfolio<'a, const N: usize> {
    board: &'a Board<N>,
    solver: &'a Solver,
    prices: Prices,
    state: Mutex<State<'a>>,
    returned: Condvar,
}

pub(super) fn run<const N: usize>(board: &Board<N>, solver: &Solver) -> (Outcome<Vec<Step>>, Stats, u64) {
    let (goal, budget) = (solver.goal, solver.limits.start());
    // With no goal, of two routes the better is the one with fewer pushes, and then moves.
    let prices = Prices::of(if goal == Goal::Any { Goal::PushesMoves } else { goal });
    let mut state = State {
        slots: Vec::new(),
        budget,
        best: NO_ROUTE,
        route: None,
        bound: 0,
        limit: None,
        last_word: "none",
        work: 0,
    };
    match goal {
        Goal::Any => state.add_greedy(board),
        _ => state.add("bidirectional", Role::Prover, 4, BestFirst::new(board, Order::Balanced, prices)),
    }
    let portfolio = Portfolio { board, solver, prices, state: Mutex::new(state), returned: Condvar::new() };
    std::thread::scope(|scope| portfolio.take_turns(Some(scope)));

    let state = portfolio.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (stats, lower_bound) = (Stats::new(state.last_word, state.states()), state.lower_bound(goal));
    let outcome = match state.route {
        route if state.bound >= state.best => Outcome::proved(route),
        Some(route) => Outcome::Unproved { route, lower_bound },
        // A complete search ends only in a proof, or by being dropped for its size.
        None => Outcome::Unknown { limit: state.limit.unwrap_or(Limit::Memory), lower_bound },
    };
    (outcome, stats, state.work)
}

impl<'a> State<'a> {
    fn add(&mut self, name: &'static str, role: Role, share: u64, task: impl Task + 'a) {
        let turns = self.slots.iter().filter(|slot| !slot.is_over).map(|slot| slot.turns).min().unwrap_or(0);
        let task = Some(Box::new(task) as Box<dyn Task>);
        self.slots.push(Slot { name, role, share, task, turns, is_over: false, bytes: 0, states: 0 });
    }

    fn add_greedy<const N: usize>(&mut self, board: &'a Board<N>) {
        self.add("greedy", Role::Finder, 3, BestFirst::new(board, Order::Greedy, Prices::of(Goal::Pushes)));
    }

    /// The waiting search that has had least of its share, and its slot.
    fn take_next(&mut self) -> Option<(usize, Box<dyn Task + 'a>)> {
        let waiting = self.slots.iter_mut().enumerate().filter(|(_, slot)| slot.task.is_some());
        let (index, slot) = waiting.min_by_key(|(_, slot)| slot.turns)?;
        Some((index, slot.task.take()?))
    }

    fn end(&mut self, ends: impl Fn(usize, &Slot) -> bool) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if ends(index, slot) {
                (slot.is_over, slot.task, slot.bytes) = (true, None, 0);
            }
        }
    }

    fn is_over(&self) -> bool {
        self.limit.is_some() || self.bound >= self.best || self.slots.iter().all(|slot| slot.is_over)
    }

    fn states(&self) -> u64 {
        self.slots.iter().map(|slot| slot.states).sum()
    }

    fn lower_bound(&self, goal: Goal) -> Option<u64> {
        (goal != Goal::Any).then_some((self.bound.min(self.best) / Prices::FIRST) as u64)
    }

    /// Stops at a limit. Short of memory, it drops the largest search, and the others go on.
    fn check_limits(&mut self, most_work: Option<u64>) {
        self.limit = loop {
            match self.budget.check(self.slots.iter().map(|slot| slot.bytes).sum()) {
                Err(Limit::Memory) => {
                    let sizes = self.slots.iter().enumerate().filter(|(_, slot)| !slot.is_over);
                    let Some((largest, _)) = sizes.max_by_key(|(_, slot)| slot.bytes) else {
                        break Some(Limit::Memory);
                    };
                    self.end(|index, _| index == largest);
                }
                Ok(()) => break most_work.is_some_and(|most| self.work >= most).then_some(Limit::Time),
                Err(limit) => break Some(limit),
            }
        };
    }
}

impl<'a, const N: usize> Portfolio<'a, N> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs searches until the level is over. The main thread has a `scope` to start helpers in. A helper
    /// leaves as soon as there is no search for it.
    fn take_turns<'s>(&'s self, scope: Option<&'s Scope<'s, '_>>) {
        let mut state = self.lock();
        while !state.is_over() {
            let Some((index, mut task)) = state.take_next() else {
                if scope.is_none() {
                    return;
                }
                state = self.returned.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let (best, has_more) = (state.best, state.slots.iter().any(|slot| slot.task.is_some()));
            drop(state);
            if let Some(scope) = scope.filter(|_| has_more && self.solver.helpers.take()) {
                // If no thread can be started, there is just one helper fewer.
                _ = std::thread::Builder::new().spawn_scoped(scope, || {
                    self.take_turns(None);
                    self.solver.helpers.add(1);
                });
            }
            let (before, mut event) = (task.work(), Event::Working);
            while matches!(event, Event::Working) && task.work() < before + TURN {
                event = task.step(best);
            }
            state = self.lock();
            self.account(&mut state, index, task.work() - before, task, event);
            if scope.is_none() {
                self.returned.notify_one();
            }
        }
    }

    /// Takes in what a turn brought, and puts its search back.
    fn account(&self, state: &mut State<'a>, index: usize, work: u64, task: Box<dyn Task + 'a>, event: Event) {
        let (slot, goal) = (&state.slots[index], self.solver.goal);
        let (name, role, is_over) = (slot.name, slot.role, slot.is_over || matches!(event, Event::Finished));
        if let Event::Found(pushes) = event {
            self.offer(state, name, role, pushes);
        }
        // A finder's only proof is to have run dry with no route known.
        let bound = if role == Role::Prover || state.route.is_none() { self.rounded(task.lower_bound()) } else { 0 };
        if bound > state.bound {
            (state.bound, state.last_word) = (bound, name);
        }
        let is_behind = role == Role::Prover && bound / Prices::FIRST < state.bound / Prices::FIRST;
        let slot = &mut state.slots[index];
        slot.turns += work * if is_behind { HANDICAP } else { 1 } / slot.share;
        (slot.bytes, slot.states, slot.task) = (task.bytes(), task.states(), Some(task));
        let has_route = state.route.is_some();
        state.end(|other, slot| (other == index && is_over) || (has_route && slot.role == Role::Finder));

        state.work += work;
        if (state.work - work + 1..=state.work).contains(&HEAD_START[usize::from(goal != Goal::Any)]) {
            self.widen(state);
        }
        if !state.is_over() {
            state.check_limits(self.solver.most_work);
            let best = has_route.then_some((state.best / Prices::FIRST) as u64);
            state.budget.report(state.states(), state.lower_bound(goal), best);
        }
    }

    /// Adds the searches for a level that has turned out not to be easy.
    fn widen(&self, state: &mut State<'a>) {
        let (board, has_goal) = (self.board, self.solver.goal != Goal::Any);
        if has_goal {
            state.add("a-star", Role::Prover, 4, BestFirst::new(board, Order::Forward, self.prices));
        }
        if state.route.is_some() {
            return;
        }
        if has_goal {
            state.add_greedy(board);
        }
        if board.goals.count() * board.floor.count() <= MOST_FOR_FESS {
            for (way, packing, share) in FESS_SHARES {
                state.add("fess", Role::Finder, share, Fess::new(board, way, packing));
            }
        }
    }

    /// Keeps a route if it is the best so far, and has a finder's route shortened.
    fn offer(&self, state: &mut State<'a>, name: &'static str, role: Role, pushes: Vec<Shift>) {
        let steps = self.board.steps(&pushes);
        let cost = self.prices.total(pushes.len(), steps.len() - pushes.len());
        if cost >= state.best {
            return;
        }
        (state.best, state.route, state.last_word) = (cost, Some(steps), name);
        if role == Role::Finder {
            let allowance = SHORTENING[usize::from(self.solver.goal != Goal::Any)];
            let mut aims = vec![(Prices::of(Goal::Pushes), allowance), (self.prices, allowance / 3)];
            aims.dedup_by_key(|(prices, _)| *prices);
            state.end(|_, slot| slot.role == Role::Shortener);
            state.add("vicinity", Role::Shortener, 3, Shorten::new(self.board, pushes, aims));
        }
    }

    /// Each push changes the colour of one box's cell, so all routes' pushes are even, or all are odd.
    fn rounded(&self, bound: Cost) -> Cost {
        let pushes = bound / Prices::FIRST;
        let is_off = self.solver.goal.puts_pushes_first() && bound < NO_ROUTE && pushes % 2 != self.board.parity();
        if is_off { (pushes + 1) * Prices::FIRST } else { bound }
    }
}
