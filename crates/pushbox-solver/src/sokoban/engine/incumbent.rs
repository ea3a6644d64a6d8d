//! The best route and the best bound so far. A proof is the two meeting, whichever searches found them.

use grid_core::{Goal, Interim, Limit, Outcome, Puzzle};

use crate::route::Step;
use crate::sokoban::board::{BoxMove, Parity};
use crate::sokoban::level::{Level, Route};
use crate::sokoban::search::{Cost, CostModel, News};

/// Which route a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Best(Goal),
    /// One of just this cost, given that none costs less. `Impossible` then means that all cost more.
    Tie(Goal, Cost),
    /// The first that is found, however long.
    First,
}

impl Wanted {
    pub(crate) fn goal(self) -> Goal {
        match self {
            Self::Best(goal) | Self::Tie(goal, _) => goal,
            Self::First => Goal::Any,
        }
    }
}

#[derive(Debug)]
pub(super) struct Incumbent {
    goal: Goal,
    parity: Parity,
    route: Option<Vec<Step>>,
    /// That route's pushes, and its cost with ties broken.
    pub(super) pushes: Vec<BoxMove>,
    refined_cost: Cost,
    /// That route's cost. Until there is one, it is the least that is too much.
    pub(super) cost: Cost,
    /// No route costs less than both this and `cost`.
    bound: Cost,
    /// The search that last improved the route or the bound.
    pub(super) last_word: &'static str,
}

impl Incumbent {
    pub(super) fn new(wanted: Wanted, parity: Parity) -> Self {
        // A run ends at a route that meets the bound, so the bound starts at whatever is good enough.
        let (bound, cost) = match wanted {
            Wanted::Best(_) => (Cost::ZERO, Cost::INFINITE),
            Wanted::Tie(_, cost) => (cost, cost + Cost::EPSILON),
            Wanted::First => (Cost::INFINITE - Cost::EPSILON, Cost::INFINITE),
        };
        Self {
            goal: wanted.goal(),
            parity,
            route: None,
            pushes: Vec::new(),
            refined_cost: Cost::INFINITE,
            cost,
            bound,
            last_word: "none",
        }
    }

    /// Whether a route of any length would be news, as it must be for a finder to be of use.
    pub(super) fn takes_any_route(&self) -> bool {
        self.cost == Cost::INFINITE
    }

    pub(super) fn has_route(&self) -> bool {
        self.route.is_some()
    }

    pub(super) fn is_proved(&self) -> bool {
        self.bound >= self.cost
    }

    pub(super) fn are_pushes_proved(&self) -> bool {
        CostModel::of(self.goal).puts_pushes_first() && self.bound.first() >= self.cost.first()
    }

    pub(super) fn news(&self) -> Option<News<'_>> {
        let (pushes, cost) = (&self.pushes[..], self.refined_cost);
        self.has_route().then(|| News {
            pushes,
            cost,
            least_pushes: self.bound.first(),
            are_pushes_proved: self.are_pushes_proved(),
        })
    }

    /// Keeps a route if it is the best so far, and says whether it is.
    pub(super) fn offer_route(&mut self, finder: &'static str, pushes: &[BoxMove], steps: Vec<Step>) -> bool {
        let costs = CostModel::of(self.goal);
        let (cost, refined_cost) = (costs.of_steps(&steps), costs.refined().of_steps(&steps));
        let is_better = if self.has_route() { refined_cost < self.refined_cost } else { cost < self.cost };
        if is_better {
            (self.cost, self.route, self.last_word) = (cost, Some(steps), finder);
            self.refined_cost = refined_cost;
            pushes.clone_into(&mut self.pushes);
        }
        is_better
    }

    /// Keeps a bound if it is the best so far, and says whether its first figure is behind the best one's.
    pub(super) fn offer_bound(&mut self, prover: &'static str, bound: Cost) -> bool {
        let bound = self.rounded(bound);
        if bound > self.bound {
            (self.bound, self.last_word) = (bound, prover);
        }
        bound.first() < self.bound.first()
    }

    /// A bound on the pushes with the wrong parity is one too low.
    fn rounded(&self, bound: Cost) -> Cost {
        let is_on_pushes = CostModel::of(self.goal).puts_pushes_first() && bound < Cost::INFINITE;
        if is_on_pushes { bound.max(Cost::from_first(self.parity.round_up(bound.first()))) } else { bound }
    }

    /// What no route beats, in the goal's first figure.
    pub(super) fn lower_bound(&self) -> Option<u64> {
        (self.goal != Goal::Any).then(|| self.bound.min(self.cost).first())
    }

    pub(super) fn interim(&self, states: u64) -> Interim {
        let route: Option<Route> = self.route.as_ref().map(|steps| steps.iter().copied().collect());
        let mut interim = Interim::new(self.goal, states, self.lower_bound());
        (interim.metrics, interim.route) = (route.as_ref().map(Level::metrics), route.as_ref().map(Route::to_string));
        interim
    }

    /// The answer, given what stopped the search if that was not a proof.
    pub(super) fn into_outcome(self, limit: Limit) -> Outcome<Vec<Step>> {
        let (is_proved, lower_bound) = (self.is_proved(), self.lower_bound());
        match self.route {
            route if is_proved => Outcome::proved(route),
            Some(route) => Outcome::Unproved { route, lower_bound },
            None => Outcome::Unknown { limit, lower_bound },
        }
    }
}
