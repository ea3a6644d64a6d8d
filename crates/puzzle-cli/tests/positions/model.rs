//! Every state that a position leads to, by the rules alone, with the best cost from each.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::Hash;

use grid_core::{Goal, Puzzle};

pub(crate) type Cost = [u64; 2];

pub(crate) fn cost<P: Puzzle>(goal: Goal, steps: &[P::Step]) -> Cost {
    let metrics = P::metrics(&steps.iter().copied().collect());
    [0, 1].map(|rank| goal.metrics().get(rank).map_or(0, |&metric| metrics.get(metric)))
}

pub(crate) fn plus(a: Cost, b: Cost) -> Cost {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) struct Graph<'a, P: Puzzle> {
    puzzle: &'a P,
    pub(crate) states: Vec<P::State>,
    numbers: HashMap<P::State, usize>,
    /// For each state, the index in `STEPS` of each legal step, and where it leads.
    edges: Vec<Vec<(usize, usize)>>,
    step_costs: Vec<Cost>,
    best: Vec<Option<Cost>>,
}

impl<'a, P: Puzzle<State: Eq + Hash>> Graph<'a, P> {
    pub(crate) fn new(puzzle: &'a P, root: &P::State, goal: Goal) -> Self {
        let (mut states, mut numbers, mut edges) = (vec![root.clone()], HashMap::from([(root.clone(), 0)]), Vec::new());
        while let Some(state) = states.get(edges.len()).cloned() {
            let mut out = Vec::new();
            for (index, &step) in P::STEPS.iter().enumerate() {
                let mut next = state.clone();
                if puzzle.step(&mut next, step).is_ok() {
                    let number = numbers.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        states.len() - 1
                    });
                    out.push((index, *number));
                }
            }
            edges.push(out);
        }
        let mut graph = Self { puzzle, states, numbers, edges, step_costs: Vec::new(), best: Vec::new() };
        graph.aim(goal);
        graph
    }

    /// Dijkstra's search, back from the states that are won.
    pub(crate) fn aim(&mut self, goal: Goal) {
        self.step_costs = P::STEPS.iter().map(|&step| cost::<P>(goal, &[step])).collect();
        let mut into = vec![Vec::new(); self.states.len()];
        for (from, edges) in self.edges.iter().enumerate() {
            edges.iter().for_each(|&(step, to)| into[to].push((step, from)));
        }
        let won = (0..self.states.len()).filter(|&number| self.puzzle.is_won(&self.states[number]));
        let mut heap: BinaryHeap<_> = won.map(|number| Reverse(([0, 0], number))).collect();
        self.best = vec![None; self.states.len()];
        while let Some(Reverse((cost, to))) = heap.pop() {
            if self.best[to].is_none() {
                self.best[to] = Some(cost);
                heap.extend(into[to].iter().map(|&(step, from)| Reverse((plus(cost, self.step_costs[step]), from))));
            }
        }
    }

    pub(crate) fn best(&self, state: &P::State) -> Option<Cost> {
        self.best[self.numbers[state]]
    }

    pub(crate) fn steps(&self, state: &P::State) -> Vec<(P::Step, &P::State)> {
        self.edges[self.numbers[state]].iter().map(|&(step, to)| (P::STEPS[step], &self.states[to])).collect()
    }

    /// Whether the best routes from a state all have the same steps that `count`, such as pushes.
    pub(crate) fn is_unique(&self, state: &P::State, counts: fn(P::Step) -> bool) -> bool {
        let mut at = self.numbers[state];
        while !self.puzzle.is_won(&self.states[at]) {
            let (mut seen, mut pending, mut choices) = (HashSet::from([at]), vec![at], HashSet::new());
            while let Some(from) = pending.pop() {
                for &(step, to) in &self.edges[from] {
                    if self.best[to].map(|rest| plus(rest, self.step_costs[step])) != self.best[from] {
                        continue;
                    } else if counts(P::STEPS[step]) {
                        choices.insert((step, to));
                    } else if seen.insert(to) {
                        pending.push(to);
                    }
                }
            }
            let [(_, only)] = Vec::from_iter(choices)[..] else { return false };
            at = only;
        }
        true
    }
}
