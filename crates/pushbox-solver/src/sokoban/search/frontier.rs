//! The edges that a best-first search has yet to follow.
//!
//! Most edges are never followed, so one is queued in 8 bytes, under a lower bound on its key, and its
//! position is made and judged only when it comes up.

use std::collections::BTreeMap;

use super::cost::Cost;
use super::transposition::EntryId;
use crate::sides::direction_of;
use crate::sokoban::board::{BoxMove, Cell};

/// An emptied bucket with room for at most this many edges is kept, to save allocating the next.
const MAX_SPARE_BUCKET: usize = 256;
/// What a bucket takes besides its edges, with its share of the map.
const BUCKET_BYTES: usize = 96;

/// A walk and a box move from a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) parent: EntryId,
    pub(crate) walk: u16,
    /// The box's cell, and then two bits of direction.
    packed_move: u16,
}

impl Edge {
    #[inline]
    pub(crate) fn new(parent: EntryId, walk: usize, made: BoxMove) -> Self {
        Self { parent, walk: walk as u16, packed_move: (made.from.index() << 2 | made.toward as usize) as u16 }
    }

    /// Stands for the position itself, when it has been put off. No box is on the cell that it names.
    pub(crate) fn back_to(parent: EntryId) -> Self {
        Self { parent, walk: 0, packed_move: 0 }
    }

    pub(crate) fn goes_nowhere(self) -> bool {
        self.packed_move == 0
    }

    #[inline]
    pub(crate) fn box_move(self) -> BoxMove {
        BoxMove { from: Cell::new(usize::from(self.packed_move >> 2)), toward: direction_of(self.packed_move.into()) }
    }
}

/// Edges by key and then tie-break, the latest first among equals.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    buckets: BTreeMap<(Cost, i32), Vec<Edge>>,
    spare: Vec<Vec<Edge>>,
    length: usize,
    capacity: usize,
}

impl Frontier {
    pub(crate) fn push(&mut self, key: Cost, tie: i32, edge: Edge) {
        let bucket = self.buckets.entry((key, tie)).or_insert_with(|| self.spare.pop().unwrap_or_default());
        let before = bucket.capacity();
        bucket.push(edge);
        self.capacity += bucket.capacity() - before;
        self.length += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<Edge> {
        let mut bucket = self.buckets.first_entry()?;
        let edge = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            match bucket.remove() {
                small if small.capacity() <= MAX_SPARE_BUCKET => self.spare.push(small),
                large => self.capacity -= large.capacity(),
            }
        }
        self.length -= 1;
        edge
    }

    /// Infinite if it is empty.
    #[inline]
    pub(crate) fn least_key(&self) -> Cost {
        self.buckets.first_key_value().map_or(Cost::INFINITE, |(&(key, _), _)| key)
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) fn bytes(&self) -> usize {
        self.capacity * size_of::<Edge>() + (self.buckets.len() + self.spare.len()) * BUCKET_BYTES
    }
}
