//! The pairs of boxes that a search has seen. A position is *novel* if it has a pair that none as far along has had.
//!
//! A best-first search stalls by trying every way to shuffle boxes that have nothing to do with each other. Few of
//! those positions have a new pair, so taking the ones that do first gets it out. This is the best-first width
//! search of Lipovetzky and Geffner (AAAI 2017). It changes only the order, and no position is dropped.

use hashbrown::HashMap;

use crate::sokoban::board::{Bitboard, Cell};
use crate::sokoban::config::Config;

/// How far along a position is, by any measure, and the cell that a box has just been moved to.
pub(super) type Arrival = (i32, Cell);

#[derive(Debug, Default)]
pub(super) struct Pairs<const N: usize> {
    /// Where boxes have stood at each arrival.
    partners: HashMap<Arrival, Bitboard<N>>,
}

impl<const N: usize> Pairs<N> {
    /// Whether the box that has arrived makes a new pair with one of the `boxes`.
    #[inline]
    pub(super) fn is_novel(&self, arrival: Arrival, boxes: Bitboard<N>) -> bool {
        self.partners.get(&arrival).is_none_or(|&partners| !boxes.is_within(partners))
    }

    /// The same, and it notes the pairs.
    #[inline]
    pub(super) fn note(&mut self, arrival: Arrival, boxes: Bitboard<N>) -> bool {
        let partners = self.partners.entry(arrival).or_insert(Bitboard::EMPTY);
        let is_novel = !boxes.is_within(*partners);
        *partners |= boxes;
        is_novel
    }

    pub(super) fn forget_if_full(&mut self, config: &Config) {
        if self.partners.len() * size_of::<(Arrival, Bitboard<N>)>() > config.novelty_bytes {
            config.coverage.hit("pairs forgotten");
            self.partners.clear();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.partners.allocation_size()
    }
}
