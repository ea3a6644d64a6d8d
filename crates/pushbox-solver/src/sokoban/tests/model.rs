//! Sokoban one step at a time, with no pruning at all. It shares no code with the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Direction, Goal, Pos, Rules};
use hashbrown::HashMap;
use proptest::sample::Index;

use crate::Step;
use crate::sokoban::{Level, Route};

pub(super) const GOALS: [Goal; 4] = [Goal::PushesMoves, Goal::MovesPushes, Goal::Pushes, Goal::Moves];

/// A goal's first figure and its second.
pub(super) type Figures = (u64, u64);

pub(super) fn figures(goal: Goal, pushes: u64, moves: u64) -> Figures {
    match goal {
        Goal::PushesMoves => (pushes, moves),
        Goal::MovesPushes => (moves, pushes),
        Goal::Pushes => (pushes, 0),
        Goal::Moves => (moves, 0),
        _ => panic!("{goal:?} has no figures"),
    }
}

pub(super) fn plus(a: Figures, b: Figures) -> Figures {
    (a.0 + b.0, a.1 + b.1)
}

/// The figures of a route, which must win by the rules.
pub(super) fn replayed(level: &Level, route: &Route, goal: Goal) -> Figures {
    assert!(level.is_won(&level.replay(route).unwrap()), "{route} does not win");
    figures(goal, route.pushes(), route.moves())
}

/// A cell's bit in a set. Levels go up to 8×8.
pub(super) fn bit(at: Pos) -> u64 {
    if (0..8).contains(&at.row) && (0..8).contains(&at.col) { 1 << (at.row * 8 + at.col) } else { 0 }
}

pub(super) fn cells(set: u64) -> impl Iterator<Item = Pos> + Clone {
    (0..64).filter(move |n| set >> n & 1 == 1).map(|n| Pos::new(n / 8, n % 8))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State {
    pub(super) boxes: u64,
    pub(super) player: Pos,
}

pub(super) struct Model {
    pub(super) floor: u64,
    pub(super) goals: u64,
    pub(super) start: State,
}

impl Model {
    pub(super) fn of(level: &Level) -> Self {
        let start = State { boxes: level.start().boxes().map(bit).sum(), player: level.start().player() };
        Self { floor: level.floor().iter().map(bit).sum(), goals: level.goals().map(bit).sum(), start }
    }

    fn is_free(&self, state: State, at: Pos) -> bool {
        self.floor & !state.boxes & bit(at) != 0
    }

    /// The states one step on.
    pub(super) fn after(&self, state: State) -> Vec<State> {
        let step = |toward: Direction| {
            let (player, beyond) = (state.player.step(toward), state.player.step(toward).step(toward));
            if state.boxes & bit(player) == 0 {
                self.is_free(state, player).then_some(State { player, ..state })
            } else {
                self.is_free(state, beyond).then_some(State { player, boxes: state.boxes ^ bit(player) ^ bit(beyond) })
            }
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }

    /// The states one step back.
    pub(super) fn before(&self, state: State) -> Vec<State> {
        let mut states = Vec::new();
        for toward in Direction::ALL {
            let (player, ahead) = (state.player.step(toward.opposite()), state.player.step(toward));
            if self.is_free(state, player) {
                states.push(State { player, ..state });
                if state.boxes & bit(ahead) != 0 {
                    states.push(State { player, boxes: state.boxes ^ bit(ahead) ^ bit(state.player) });
                }
            }
        }
        states
    }

    /// Every placing of the boxes and the player, whether it can come about or not.
    pub(super) fn all_states(&self) -> Vec<State> {
        let mut sets = vec![0];
        for _ in 0..self.goals.count_ones() {
            let grow =
                |set: u64| cells(self.floor).map(bit).filter(move |&more| more > set).map(move |more| set | more);
            sets = sets.into_iter().flat_map(grow).collect();
        }
        sets.into_iter()
            .flat_map(|boxes| cells(self.floor & !boxes).map(move |player| State { boxes, player }))
            .collect()
    }

    /// The optimum from the start.
    pub(super) fn best(&self, goal: Goal) -> Option<Figures> {
        let costs = dijkstra(goal, vec![self.start], |state| self.after(state), |state| state.boxes == self.goals);
        costs.into_iter().find(|(state, _)| state.boxes == self.goals).map(|(_, cost)| cost)
    }

    /// The optimum from each state that has a solution.
    pub(super) fn costs_to_win(&self, goal: Goal) -> HashMap<State, Figures> {
        let won = cells(self.floor & !self.goals).map(|player| State { boxes: self.goals, player });
        dijkstra(goal, won.collect(), |state| self.before(state), |_| false)
    }

    /// A solution that wanders as the `choices` say, without ever losing, before it takes the shortest way.
    pub(super) fn route_after(&self, choices: &[Index]) -> Option<Route> {
        let (costs, mut choices) = (self.costs_to_win(Goal::Moves), choices.iter());
        let (mut state, mut steps) = (self.start, Vec::new());
        while choices.len() > 0 || *costs.get(&state)? > (0, 0) {
            let onward: Vec<State> = self.after(state).into_iter().filter(|next| costs.contains_key(next)).collect();
            let nearest = *onward.iter().min_by_key(|&next| costs[next])?;
            let next = choices.next().map_or(nearest, |choice| *choice.get(&onward));
            let toward = Direction::ALL.into_iter().find(|&toward| state.player.step(toward) == next.player)?;
            steps.push(if next.boxes == state.boxes { Step::Walk(toward) } else { Step::Push(toward) });
            state = next;
        }
        Some(Route::from_iter(steps))
    }

    /// The cheapest way to each state that can come about.
    pub(super) fn costs_from_start(&self, goal: Goal) -> HashMap<State, Figures> {
        dijkstra(goal, vec![self.start], |state| self.after(state), |_| false)
    }
}

/// The cost of each state, up to the first that `is_last`.
fn dijkstra(
    goal: Goal,
    roots: Vec<State>,
    neighbours: impl Fn(State) -> Vec<State>,
    is_last: impl Fn(State) -> bool,
) -> HashMap<State, Figures> {
    let mut heap: BinaryHeap<_> = roots.into_iter().map(|root| Reverse(((0, 0), root))).collect();
    let mut costs = HashMap::new();
    while let Some(Reverse((cost, state))) = heap.pop() {
        if costs.try_insert(state, cost).is_err() {
            continue;
        }
        if is_last(state) {
            break;
        }
        for next in neighbours(state).into_iter().filter(|next| !costs.contains_key(next)) {
            heap.push(Reverse((plus(cost, figures(goal, u64::from(next.boxes != state.boxes), 1)), next)));
        }
    }
    costs
}
