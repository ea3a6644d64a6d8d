//! Seeded random choices.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};

use crate::{Direction, Pos};

/// A stream of random choices. Only integers go into them, so no platform can differ.
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

/// The clone makes the same choices from here on.
impl Clone for Dice {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Dice {
    /// The stream for puzzle `index` of `seed`. Each puzzle has its own, so threads change nothing.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(index);
        Self(stream)
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 4_294_967_296.0
    }

    /// How much worse a change may be and still be kept, in annealing. It is up to `heat`, and more often small.
    #[doc(hidden)]
    pub fn tolerance(&mut self, heat: usize) -> i32 {
        let most = self.below(heat + 1);
        self.below(most + 1) as i32
    }

    /// One of the directions.
    pub fn direction(&mut self) -> Direction {
        Direction::ALL[self.below(4)]
    }

    /// A cell of a `rows` by `cols` board.
    pub fn cell(&mut self, rows: usize, cols: usize) -> Pos {
        Pos::new(self.below(rows) as i32, self.below(cols) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_makes_the_same_choices() {
        let mut dice = Dice::new(7, 3);
        dice.below(10);
        let mut clone = dice.clone();
        assert!((0..100).all(|_| dice.below(1 << 30) == clone.below(1 << 30)));
    }
}
