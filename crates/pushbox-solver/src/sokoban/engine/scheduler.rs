//! The loop that gives the searches their turns, on one thread or several.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

use grid_core::{Budget, Limit, Limits, Outcome, Stats};

use super::arena::Searchable;
use super::helpers::Helpers;
use super::incumbent::{Incumbent, Wanted};
use super::portfolio::{Entrant, Portfolio};
use super::roster::Roster;
use super::searches::Role;
use crate::route::Step;
use crate::sokoban::board::BoxMove;
use crate::sokoban::config::Config;
use crate::sokoban::memory;
use crate::sokoban::search::{Event, Task};
use crate::sokoban::work::Work;

/// All that comes of solving a level.
#[derive(Debug)]
pub(crate) struct Conclusion {
    pub(crate) outcome: Outcome<Vec<Step>>,
    pub(crate) stats: Stats,
    /// Where the searches stood at the end, if the config asks for that.
    pub(crate) description: Option<String>,
}

/// What the threads share.
struct State<'a> {
    roster: Roster<'a>,
    incumbent: Incumbent,
    budget: Budget<'a>,
    limit: Option<Limit>,
    phase: Phase,
    /// Whether there is a best route that no shortener has been started on.
    wants_shortener: bool,
    /// How many searches have been added for spare threads. It is absent once memory has run short.
    extras: Option<u32>,
    work: Work,
    /// How many times the finders have filled the memory, and the work when these ones began.
    generation: u32,
    work_at_generation: Work,
}

/// Which searches have been entered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Opening,
    Reinforced,
    SecondHalf,
}

/// What came of one search's turn.
struct Turn<'a> {
    index: usize,
    task: Box<dyn Task + 'a>,
    event: Event,
    work: Work,
}

struct Scheduler<'a> {
    portfolio: Portfolio<'a>,
    config: &'a Config,
    limits: &'a Limits,
    helpers: &'a Helpers,
    state: Mutex<State<'a>>,
    /// Wakes the main thread when a helper has put a search back.
    returned: Condvar,
}

/// `given` is a route that wins, to start from.
pub(crate) async fn run(
    level: &dyn Searchable,
    wanted: Wanted,
    given: Option<&[Step]>,
    limits: &Limits,
    helpers: &Helpers,
) -> Conclusion {
    let (roster, mut incumbent) = (Roster::default(), Incumbent::new(wanted, level.parity()));
    if let Some(pushes) = given.map(|steps| level.pushes(steps)) {
        incumbent.offer_route("given", &pushes, level.steps(&pushes));
    }
    let state = State {
        roster,
        incumbent,
        budget: limits.start(),
        limit: None,
        phase: Phase::Opening,
        wants_shortener: given.is_some(),
        extras: Some(0),
        work: 0,
        generation: 0,
        work_at_generation: 0,
    };
    let (portfolio, config) = (Portfolio { level, goal: wanted.goal() }, level.config());
    let scheduler =
        Scheduler { portfolio, config, limits, helpers, state: Mutex::new(state), returned: Condvar::new() };
    scheduler.portfolio.openers().into_iter().for_each(|opener| scheduler.enter(&mut scheduler.lock(), opener));
    scheduler.update_roster(&mut scheduler.lock());
    while let Some(pause) = scheduler.run_slice() {
        pause.await;
        scheduler.resume();
    }

    let State { roster, incumbent, limit, work, extras, .. } =
        scheduler.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    // With no other limit, a proof is out of reach only because its search was dropped for its size.
    let is_cut_short = !incumbent.is_proved() && (extras.is_none() || limit.is_some());
    let limit = limit.unwrap_or(Limit::Memory);
    let stats = Stats::new(incumbent.last_word, roster.states()).limited(work, is_cut_short.then_some(limit));
    let description = config.describes.then(|| roster.describe());
    Conclusion { outcome: incumbent.into_outcome(limit), stats, description }
}

impl State<'_> {
    fn is_over(&self) -> bool {
        self.limit.is_some() || self.incumbent.is_proved() || self.roster.is_over()
    }
}

impl<'a> Scheduler<'a> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs until the level or the slice is over. In the second case it gives the pause to await.
    fn run_slice(&self) -> Option<impl Future<Output = ()> + Send + use<>> {
        std::thread::scope(|scope| self.take_turns(Some(scope)));
        let state = self.lock();
        (!state.is_over()).then(|| state.budget.pause(Some(state.incumbent.interim(state.roster.states()))))
    }

    /// The search may have been stopped while it was paused.
    fn resume(&self) {
        let state = &mut self.lock();
        state.limit = self.check_limits(state).err();
    }

    /// Runs searches until the level or the slice is over. The main thread has a `scope` to start helpers in. A helper
    /// leaves as soon as there is no search for it.
    fn take_turns<'s>(&'s self, scope: Option<&'s Scope<'s, '_>>) {
        let mut state = self.lock();
        while !state.is_over() {
            // 1. Take the next search.
            let Some((index, mut task)) = state.roster.take_next() else {
                if scope.is_none() {
                    return;
                }
                state = self.returned.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            if scope.is_some() {
                self.add_extra_if_due(&mut state);
            }
            if let Some(news) = state.incumbent.news() {
                task.hear(news);
            }
            let (best, has_more) = (state.incumbent.cost, state.roster.has_waiting() && state.phase != Phase::Opening);
            drop(state);

            // 2. If another is waiting, start a thread for it. The openers share one, so easy levels are repeatable.
            if let Some(scope) = scope.filter(|_| has_more) {
                self.start_helper(scope);
            }

            // 3. Give it a turn.
            let (before, mut event) = (task.work(), Event::Working);
            while event == Event::Working && task.work() < before + self.config.turn {
                event = task.step(best);
            }

            // 4. Take in what that brought.
            state = self.lock();
            self.account(&mut state, Turn { index, work: task.work() - before, task, event });
            if scope.is_none() {
                self.config.coverage.hit("turn on a helper thread");
                self.returned.notify_one();
            }

            // 5. Tell any observer, while the other threads go on.
            let is_over = state.is_over();
            let State { budget, incumbent, roster, .. } = &mut *state;
            if let Some(interim) = budget.due_report(|| incumbent.interim(roster.states())).filter(|_| !is_over) {
                drop(state);
                self.limits.tell(&interim);
                state = self.lock();
            }
            if state.budget.is_slice_over() {
                return;
            }
        }
    }

    fn start_helper<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        if self.helpers.take() {
            // If no thread can be started, there is just one helper fewer.
            _ = std::thread::Builder::new().spawn_scoped(scope, || {
                self.take_turns(None);
                self.helpers.add(1);
            });
        }
    }

    fn account(&self, state: &mut State<'a>, Turn { index, task, event, work }: Turn<'a>) {
        let (name, role) = (state.roster.slot(index).name, state.roster.slot(index).role);
        let has_finished = event == Event::Finished;

        // 1. Its route, if that is the best.
        let offer = |pushes: &[BoxMove]| state.incumbent.offer_route(name, pushes, self.portfolio.level.steps(pushes));
        let has_found_best = event.route().is_some_and(offer);
        if has_found_best {
            self.config.coverage.hit(name);
            state.wants_shortener |= role != Role::Shortener;
        }
        state.roster.note_gain(index, &*task, has_found_best);

        // 2. Its bound. A finder's only proof is to have run dry with no route known.
        let may_prove = role.proves() || !state.incumbent.has_route();
        let is_behind = may_prove && state.incumbent.offer_bound(name, task.lower_bound());
        if state.incumbent.is_proved() {
            self.config.coverage.hit(match role {
                _ if !state.incumbent.has_route() => "proof that there is no route",
                Role::Prover | Role::PushProver => "proof by a bound that rises to a route",
                Role::Finder | Role::Shortener => "proof by a route that falls to a bound",
            });
        }
        let handicap = if role.proves() && is_behind { self.config.handicap } else { 1 };
        let stall = if role == Role::Finder { 1 } else { state.roster.slot(index).stall(self.config.grace) };
        state.roster.put_back(index, task, work * handicap.max(stall.min(self.config.max_stall)), has_finished);

        // 3. Who runs from here on.
        state.work += work;
        state.budget.spend(work);
        self.update_roster(state);

        // 4. The limits.
        if !state.is_over() {
            state.limit = self.check_limits(state).err();
        }
    }

    fn enter(&self, state: &mut State<'a>, (search, share): Entrant) {
        if share > 0 {
            state.roster.add(self.portfolio.level, search, share);
        }
    }

    fn enter_finders(&self, state: &mut State<'a>) {
        state.work_at_generation = state.work;
        self.portfolio.finders(state.generation).into_iter().for_each(|finder| self.enter(state, finder));
    }

    fn update_roster(&self, state: &mut State<'a>) {
        if state.incumbent.is_proved() {
            return;
        }
        if state.incumbent.has_route() {
            state.roster.end_all(Role::Finder);
        }
        let has_run_short = state.extras.is_none();
        if state.phase == Phase::Opening && (state.work >= self.portfolio.head_start() || has_run_short) {
            state.phase = Phase::Reinforced;
            if !self.portfolio.wants_proof() {
                state.roster.end_all(Role::Prover);
            }
            let least = state.incumbent.lower_bound().unwrap_or(0);
            self.portfolio.provers(least).into_iter().for_each(|prover| self.enter(state, prover));
            if state.incumbent.takes_any_route() {
                self.enter_finders(state);
            }
        }
        if state.phase == Phase::Reinforced
            && state.incumbent.are_pushes_proved()
            && let Some(entrant) = self.portfolio.second_half()
        {
            self.config.coverage.hit("pushes proved before moves");
            state.phase = Phase::SecondHalf;
            state.roster.end_all(Role::PushProver);
            self.enter(state, entrant);
        }

        // A prover that ends within its head start would make shortening a waste.
        let may_end_soon = state.phase == Phase::Opening && state.roster.has_running(Role::Prover);
        if !may_end_soon && std::mem::take(&mut state.wants_shortener) && !state.roster.has_running(Role::Shortener) {
            self.enter(state, self.portfolio.shortener(state.incumbent.pushes.clone(), 0));
        }
    }

    /// A spare thread with no search to run gets a new one: a finder, or a shortener while a proof is sought.
    fn add_extra_if_due(&self, state: &mut State<'a>) {
        let is_idle = state.phase != Phase::Opening && !state.roster.has_waiting() && self.helpers.has_spare();
        let Some(earlier) = state.extras.filter(|&earlier| is_idle && earlier < self.config.max_extras) else { return };
        let (path, entrant) = if state.incumbent.takes_any_route() {
            ("finder added for a spare thread", self.portfolio.extra_finder(state.generation, earlier))
        } else {
            let is_of_use = self.portfolio.wants_proof() && state.roster.has_running(Role::Shortener);
            let shortener = || self.portfolio.shortener(state.incumbent.pushes.clone(), earlier + 1);
            ("shortener added for a spare thread", is_of_use.then(shortener))
        };
        if let Some(entrant) = entrant {
            self.config.coverage.hit(path);
            state.extras = Some(earlier + 1);
            self.enter(state, entrant);
        }
    }

    /// Short of memory, it makes room for as long as there is a search to go on.
    fn check_limits(&self, state: &mut State<'a>) -> Result<(), Limit> {
        loop {
            match state.budget.check(memory::after_a_turn(state.roster.bytes() + self.portfolio.level.bytes())) {
                Err(Limit::Memory) => {
                    let largest = state.roster.largest().ok_or(Limit::Memory)?;
                    self.make_room(state, largest);
                }
                verdict => return verdict,
            }
        }
    }

    /// Drops the `largest` search. If that is a finder, they all start afresh with other seeds, as they share a meeting table.
    /// That could go on for ever, so it takes a limit on time or work.
    fn make_room(&self, state: &mut State<'a>, largest: usize) {
        let has_had_room = state.work > state.work_at_generation + self.config.min_generation;
        let is_finder = state.roster.slot(largest).role == Role::Finder && state.phase != Phase::Opening;
        if is_finder && has_had_room && !state.budget.is_endless() {
            self.config.coverage.hit("new generation of finders");
            state.roster.end_all(Role::Finder);
            self.portfolio.level.forget_meetings();
            (state.generation, state.extras) = (state.generation + 1, state.extras.and(Some(0)));
            self.enter_finders(state);
        } else {
            self.config.coverage.hit("search dropped for its size");
            state.roster.end(largest);
            state.extras = None;
            self.update_roster(state);
        }
    }
}
