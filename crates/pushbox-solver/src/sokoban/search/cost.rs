//! The length of a route under a goal, as one number.

use std::ops::{Add, AddAssign, Sub};

use grid_core::{Goal, Metric};

use crate::route::Step;

/// The goal's first figure in the high half and its second in the low, so that costs add and compare as
/// integers. Under `pushes-moves`, 3 pushes and 8 moves are `3 << 32 | 8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(i64);

/// One of the first figure.
const FIRST: i64 = 1 << 32;

impl Cost {
    pub(crate) const ZERO: Self = Self(0);
    /// The least by which two costs can differ.
    pub(crate) const EPSILON: Self = Self(1);
    /// More than any route costs. A few of them can still be added.
    pub(crate) const INFINITE: Self = Self(i64::MAX / 4);

    /// The least cost with this first figure.
    pub(crate) fn from_first(figure: u64) -> Self {
        Self(figure as i64 * FIRST)
    }

    /// The goal's first figure.
    pub(crate) fn first(self) -> u64 {
        (self.0 / FIRST) as u64
    }

    /// The least cost whose double is at least this one. Half of an odd first figure rounds up, and then
    /// says nothing of the second.
    pub(crate) fn halved_upward(self) -> Self {
        if self.first() % 2 == 1 { Self::from_first(self.first() / 2 + 1) } else { Self((self.0 + 1) / 2) }
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// What each kind of step costs under a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CostModel {
    push: i64,
    walk: i64,
}

impl CostModel {
    pub(crate) const PUSHES: Self = Self { push: FIRST, walk: 0 };
    pub(crate) const PUSHES_MOVES: Self = Self { push: FIRST + 1, walk: 1 };

    /// With no goal, of two routes the better is the one with fewer pushes, and then moves.
    pub(crate) fn of(goal: Goal) -> Self {
        let goal = if goal == Goal::Any { Goal::PushesMoves } else { goal };
        let mut model = Self { push: 0, walk: 0 };
        for (&metric, weight) in goal.metrics().iter().zip([FIRST, 1]) {
            model.push += weight;
            model.walk += if metric == Metric::Moves { weight } else { 0 };
        }
        model
    }

    /// The same, with ties broken by the other figure.
    pub(crate) fn refined(self) -> Self {
        if self.puts_pushes_first() { Self::PUSHES_MOVES } else { Self::of(Goal::MovesPushes) }
    }

    #[inline]
    pub(crate) fn counts_walking(self) -> bool {
        self.walk != 0
    }

    /// Whether the first figure is the pushes.
    pub(crate) fn puts_pushes_first(self) -> bool {
        self.walk < FIRST
    }

    #[inline]
    pub(crate) fn pushes(self, count: i32) -> Cost {
        Cost(i64::from(count) * self.push)
    }

    #[inline]
    pub(crate) fn walking(self, steps: usize) -> Cost {
        Cost(steps as i64 * self.walk)
    }

    pub(crate) fn of_steps(self, steps: &[Step]) -> Cost {
        let pushes = steps.iter().filter(|step| step.is_push()).count();
        self.total(pushes, steps.len() - pushes)
    }

    /// The cost of a route.
    #[inline]
    pub(crate) fn total(self, pushes: usize, walking: usize) -> Cost {
        Cost(pushes as i64 * self.push) + self.walking(walking)
    }
}
