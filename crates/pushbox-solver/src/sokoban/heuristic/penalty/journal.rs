//! A record of why each penalty holds, for a certificate. An ordinary search keeps none.

use std::ops::Range;

use hashbrown::HashMap;

use crate::sokoban::board::Position;
use crate::sokoban::memory::{List, while_growing};

/// The penalty of a group that cannot be cleared. That of any other is proved only to a little over a budget.
pub(crate) const LOST: i32 = 1 << 24;

/// A lemma's place in its journal. It rests only on earlier ones.
pub(crate) type LemmaId = u32;

/// How a lemma follows from its premises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// They have no box in common, and their penalties add up to its own.
    Sum,
    /// Each move costs enough, with one of them. Frozen boxes have no move, and so need no premise.
    Moves,
}

/// That a group has at least this penalty.
#[derive(Clone, Debug)]
pub(crate) struct Lemma<const N: usize> {
    pub(crate) group: Position<N>,
    pub(crate) penalty: i32,
    pub(crate) rule: Rule,
    premises: Range<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Journal<const N: usize> {
    lemmas: Vec<Lemma<N>>,
    premises: Vec<LemmaId>,
    /// For each group that has been searched, the lemma that says most of it.
    strongest: HashMap<Position<N>, LemmaId>,
}

impl<const N: usize> Journal<N> {
    pub(super) fn add(&mut self, group: Position<N>, penalty: i32, rule: Rule, premises: &[LemmaId]) -> LemmaId {
        let first = self.premises.len() as u32;
        premises.iter().for_each(|&premise| self.premises.push_sparingly(premise));
        self.lemmas.push_sparingly(Lemma { group, penalty, rule, premises: first..self.premises.len() as u32 });
        self.lemmas.len() as LemmaId - 1
    }

    /// Notes that a lemma holds of a group, which may have more boxes than its own.
    pub(super) fn credit(&mut self, group: Position<N>, lemma: LemmaId) {
        let strongest = self.strongest.entry(group).or_insert(lemma);
        if self.lemmas[lemma as usize].penalty > self.lemmas[*strongest as usize].penalty {
            *strongest = lemma;
        }
    }

    pub(super) fn strongest(&self, group: &Position<N>) -> Option<LemmaId> {
        self.strongest.get(group).copied()
    }

    pub(crate) fn premises(&self, lemma: &Lemma<N>) -> &[LemmaId] {
        &self.premises[lemma.premises.start as usize..lemma.premises.end as usize]
    }

    /// These lemmas and all that they rest on, earliest first.
    pub(crate) fn needed_for(
        &self,
        wanted: impl Iterator<Item = LemmaId>,
    ) -> impl Iterator<Item = (LemmaId, &Lemma<N>)> {
        let mut is_needed = vec![false; self.lemmas.len()];
        wanted.for_each(|id| is_needed[id as usize] = true);
        for (id, lemma) in self.lemmas.iter().enumerate().rev() {
            if is_needed[id] {
                self.premises(lemma).iter().for_each(|&premise| is_needed[premise as usize] = true);
            }
        }
        (0..).zip(&self.lemmas).filter(move |&(id, _)| is_needed[id as usize])
    }

    pub(super) fn bytes(&self) -> usize {
        self.lemmas.bytes_soon() + self.premises.bytes_soon() + while_growing(self.strongest.allocation_size())
    }
}
