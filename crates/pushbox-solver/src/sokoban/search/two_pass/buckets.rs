//! A queue for small keys that never fall: a linked stack for each key, all in one list.

use crate::sokoban::memory::List;

const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Buckets<T> {
    /// The key of the first bucket.
    origin: i32,
    /// The top of each bucket, and the first bucket that may have any.
    tops: Vec<u32>,
    first: usize,
    /// Each item, and the one below it. The free places make a stack too.
    items: Vec<(T, u32)>,
    free: u32,
    length: usize,
}

impl<T: Copy> Buckets<T> {
    /// No key may be less than `origin`.
    pub(super) fn new(origin: i32) -> Self {
        Self { origin, tops: Vec::new(), first: 0, items: Vec::with_capacity(256), free: NONE, length: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, key: i32, item: T) {
        let bucket = (key - self.origin) as usize;
        if bucket >= self.tops.len() {
            self.tops.resize(2 * bucket + 16, NONE);
        }
        let (linked, place) = ((item, self.tops[bucket]), self.free);
        self.tops[bucket] = match self.items.get_mut(place as usize) {
            Some(slot) => {
                self.free = std::mem::replace(slot, linked).1;
                place
            }
            None => {
                self.items.push_sparingly(linked);
                self.items.len() as u32 - 1
            }
        };
        self.first = if self.length == 0 { bucket } else { self.first.min(bucket) };
        self.length += 1;
    }

    #[inline]
    pub(super) fn least_key(&self) -> Option<i32> {
        (self.length > 0).then_some(self.origin + self.first as i32)
    }

    /// The latest item of the least key, with that key.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(i32, T)> {
        let (key, place) = (self.least_key()?, self.tops[self.first]);
        let (item, below) = &mut self.items[place as usize];
        self.tops[self.first] = std::mem::replace(below, self.free);
        (self.free, self.length) = (place, self.length - 1);
        while self.length > 0 && self.tops[self.first] == NONE {
            self.first += 1;
        }
        Some((key, *item))
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn bytes(&self) -> usize {
        self.items.bytes_soon() + self.tops.bytes()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Buckets;
    use crate::sokoban::tests::for_all;

    #[test]
    fn it_gives_the_latest_item_of_the_least_key() {
        for_all(200, prop::collection::vec(prop::option::weighted(0.6, -5..60), 0..100), |pushes| {
            let (mut buckets, mut plain) = (Buckets::new(-5), Vec::new());
            for (item, key) in pushes.into_iter().enumerate() {
                match key {
                    Some(key) => {
                        buckets.push(key, item);
                        plain.push((key, item));
                    }
                    None => assert_eq!(buckets.pop(), plain.pop()),
                }
                plain.sort_by_key(|&(key, _)| -key);
                assert_eq!((buckets.len(), buckets.least_key()), (plain.len(), plain.last().map(|last| last.0)));
            }
        });
    }
}
