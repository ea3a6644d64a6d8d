//! Counting the memory of lists and tables. A limit is on what they have reserved, and not just on what they have filled.

/// More items than any list gains between two looks at the limits.
const NEAR: usize = 8192;
/// A long list grows by one part in this many. If it doubled, half of the limit could go unused.
const GROWTH_SHARE: usize = 8;

/// The most that the small buffers of all the searches may gain in one turn.
const TURN_BYTES: usize = 1 << 20;

/// About how many bitboards the searches have in their own fields, or add in one turn. It matters on the widest boards.
pub(crate) const PASSING_BITBOARDS: usize = 512;

/// What searches that count this many `bytes` may hold by the end of the next turn.
pub(crate) fn after_a_turn(bytes: usize) -> usize {
    bytes.saturating_add((bytes / 2).min(TURN_BYTES))
}

/// The most that a table of this many `bytes` holds while it grows: for a moment it exists beside one of twice its size.
pub(crate) fn while_growing(bytes: usize) -> usize {
    3 * bytes
}

pub(crate) trait List<T> {
    /// The bytes that it has reserved.
    fn bytes(&self) -> usize;

    /// Adds an item to a list that may get very long.
    fn push_sparingly(&mut self, item: T);

    /// The bytes that such a list will have reserved in the near future.
    fn bytes_soon(&self) -> usize;
}

fn growth(capacity: usize) -> usize {
    (capacity / GROWTH_SHARE).max(capacity.min(NEAR))
}

impl<T> List<T> for Vec<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    #[inline]
    fn push_sparingly(&mut self, item: T) {
        if self.len() == self.capacity() {
            self.reserve_exact(growth(self.capacity()));
        }
        self.push(item);
    }

    fn bytes_soon(&self) -> usize {
        let is_nearly_full = self.len() + NEAR > self.capacity();
        self.bytes() + if is_nearly_full { growth(self.capacity()) * size_of::<T>() } else { 0 }
    }
}
