//! What makes two searches of one kind go different ways.

use crate::sokoban::board::Cell;

/// The default one changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seed(pub(crate) u32);

impl Seed {
    /// One of a family of seeds that have nothing to do with each other. Number 0 is this one.
    pub(crate) fn branch(self, number: u64) -> Self {
        let mixed = (number ^ u64::from(self.0) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if number == 0 { self } else { Self(((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32) }
    }

    /// A hash of two cells, from 0 to 255.
    #[inline]
    pub(crate) fn noise(self, one: Cell, other: Cell) -> i32 {
        let cells = ((one.index() << 16 | other.index()) as u32).wrapping_mul(0x9e37_79b9);
        ((cells ^ cells >> 15).wrapping_mul(self.0.wrapping_mul(0x85eb_ca6b)) >> 24) as i32
    }

    /// A number below `limit` that looks random. The seed moves on.
    pub(crate) fn draw(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((u64::from(self.0) * limit as u64) >> u32::BITS) as usize
    }

    /// A cell's value, made up to twice as large.
    #[inline]
    pub(crate) fn jitter(self, cell: Cell, value: i32) -> i32 {
        value + value * self.noise(cell, cell) / 256
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.draw(last + 1)));
    }
}
