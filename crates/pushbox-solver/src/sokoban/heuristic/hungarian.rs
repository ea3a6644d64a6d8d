//! The cheapest way to give each box a target of its own: the Hungarian method.
//!
//! It keeps its last solution. Positions that a search visits in turn differ in a box or two, and only
//! those are placed again.

use crate::sokoban::analysis::UNREACHABLE;
use crate::sokoban::work::{self, Work};

/// Stands for the box on a target that has none, and for the target of a box that has none.
const FREE: usize = usize::MAX;
/// Prices only ever fall, so it starts afresh when one gets this low, long before they could overflow.
const MIN_PRICE: i32 = -64 * UNREACHABLE;

#[derive(Debug)]
pub(super) struct Hungarian {
    size: usize,
    /// For each box, the cost of each target.
    costs: Vec<i32>,
    /// Every placed box has a target for which cost less price is least.
    prices: Vec<i32>,
    target_of: Vec<usize>,
    box_on: Vec<usize>,
    /// For each target while a box is placed: the cost of freeing it, the box to take it, and whether
    /// that is final.
    slack: Vec<i32>,
    taker: Vec<usize>,
    is_final: Vec<bool>,
    pub(super) work: Work,
}

/// A target at a cost, in one integer so that the least is found with no branch. Of equals a free one
/// comes first.
#[derive(Clone, Copy)]
struct Offer(i64);

impl Offer {
    const NONE: Self = Self(i64::MAX);

    #[inline]
    fn new(cost: i32, owner: usize, target: usize) -> Self {
        Self(i64::from(cost) << 17 | i64::from(owner != FREE) << 16 | target as i64)
    }

    #[inline]
    fn target(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline]
    fn least(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl Hungarian {
    pub(super) fn new(size: usize) -> Self {
        Self {
            size,
            costs: vec![0; size * size],
            prices: vec![0; size],
            target_of: vec![FREE; size],
            box_on: vec![FREE; size],
            slack: vec![0; size],
            taker: vec![0; size],
            is_final: vec![false; size],
            work: 0,
        }
    }

    #[inline]
    fn row(&self, index: usize) -> &[i32] {
        &self.costs[index * self.size..][..self.size]
    }

    pub(super) fn prices(&self) -> &[i32] {
        &self.prices
    }

    /// No box may have been placed.
    pub(super) fn lower_price(&mut self, target: usize, by: i32) {
        self.prices[target] -= by;
    }

    /// Gives a box new costs.
    #[inline]
    pub(super) fn set(&mut self, index: usize, costs: &[i32]) {
        self.costs[index * self.size..][..self.size].copy_from_slice(costs);
        let target = std::mem::replace(&mut self.target_of[index], FREE);
        if target != FREE {
            self.box_on[target] = FREE;
        }
    }

    /// The least total, which is [`UNREACHABLE`] or more if there is no matching.
    pub(super) fn solve(&mut self) -> i32 {
        if self.prices.iter().any(|&price| price < MIN_PRICE) {
            self.prices.fill(0);
            self.target_of.fill(FREE);
            self.box_on.fill(FREE);
        }
        for index in 0..self.size {
            if self.target_of[index] == FREE && !self.place_directly(index) {
                self.place(index);
            }
        }
        (0..self.size).map(|index| self.row(index)[self.target_of[index]]).sum()
    }

    /// A lower bound on how the total of the last [`solve`](Self::solve) changes if a box gets new costs.
    #[inline]
    pub(super) fn change(&self, index: usize, costs: &[i32]) -> i32 {
        let least = costs.iter().zip(&self.prices).map(|(cost, price)| cost - price).min().unwrap_or(0);
        least - (self.row(index)[self.target_of[index]] - self.prices[self.target_of[index]])
    }

    /// Places a box on a free target that is as cheap as any, as it mostly can be. False if there is none.
    #[inline]
    fn place_directly(&mut self, index: usize) -> bool {
        let targets = self.row(index).iter().zip(&self.prices).zip(&self.box_on).zip(0..);
        let offers = targets.map(|(((cost, price), &owner), target)| Offer::new(cost - price, owner, target));
        let target = offers.fold(Offer::NONE, Offer::least).target();
        let is_free = self.box_on[target] == FREE;
        if is_free {
            (self.box_on[target], self.target_of[index]) = (index, target);
            self.work += work::scan_targets(self.size);
        }
        is_free
    }

    /// Finds the cheapest chain of boxes that make room for this one, as Dijkstra would.
    fn place(&mut self, index: usize) {
        let size = self.size;
        let (slack, taker, is_final) = (&mut self.slack[..size], &mut self.taker[..size], &mut self.is_final[..size]);
        let (prices, box_on) = (&mut self.prices[..size], &mut self.box_on[..size]);
        slack.fill(i32::MAX);
        is_final.fill(false);
        let (mut mover, mut so_far) = (index, 0);
        let mut target = loop {
            let costs = &self.costs[mover * size..][..size];
            let mut nearest = Offer::NONE;
            for target in 0..size {
                let cost = so_far + costs[target] - prices[target];
                let is_better = cost < slack[target] && !is_final[target];
                slack[target] = if is_better { cost } else { slack[target] };
                taker[target] = if is_better { mover } else { taker[target] };
                let offer = Offer::new(slack[target], box_on[target], target);
                nearest = nearest.least(if is_final[target] { Offer::NONE } else { offer });
            }
            self.work += work::scan_targets(size);
            let target = nearest.target();
            if box_on[target] == FREE {
                break target;
            }
            is_final[target] = true;
            mover = box_on[target];
            so_far = slack[target] - (self.costs[mover * size + target] - prices[target]);
        };
        for other in 0..size {
            prices[other] += if is_final[other] { slack[other] - slack[target] } else { 0 };
        }
        while target != FREE {
            box_on[target] = taker[target];
            target = std::mem::replace(&mut self.target_of[taker[target]], target);
        }
    }
}

#[cfg(test)]
mod tests {
    use grid_core::random::Dice;

    use super::*;

    fn brute_force(costs: &[Vec<i32>], taken: u32) -> i32 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|target| taken >> target & 1 == 0);
        free.map(|target| row[target] + brute_force(rest, taken | 1 << target)).min().unwrap()
    }

    #[test]
    fn a_kept_solution_stays_the_cheapest_and_bounds_the_next() {
        let mut dice = Dice::new(1, 0);
        for size in 1..=5 {
            let (mut matching, mut costs) = (Hungarian::new(size), vec![vec![0; size]; size]);
            let mut total = matching.solve();
            for _ in 0..3000 {
                let index = dice.below(size);
                costs[index].fill_with(|| if dice.chance(0.4) { UNREACHABLE } else { dice.below(9) as i32 });
                let at_least = total + matching.change(index, &costs[index]);
                matching.set(index, &costs[index]);
                total = matching.solve();
                assert_eq!(total, brute_force(&costs, 0));
                assert!(at_least <= total);
            }
        }
    }
}
