//! Whether a group's penalty is over a budget: a depth-first search of the clearing game that learns as it goes.
//!
//! Each group that is proved over its budget is cut down to the boxes that the proof needs, and kept as a pattern.
//! Only "over" is a proof. Taking boxes away or giving up can hide a penalty, but never make one.

use hashbrown::HashMap;

use super::clearing::{Clearing, Group};
use super::journal::{Journal, LOST, LemmaId, Rule};
use super::patterns::{MAX_BOXES, PatternId, Patterns};
use crate::sokoban::board::{Bitboard, Cell, Position};
use crate::sokoban::memory::while_growing;
use crate::sokoban::work::{self, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Nothing is proved.
    Within,
    /// The penalty is at least this, which is over the budget.
    Over(i32),
    Lost,
    /// It has had its turn. Asked again, it goes on from what it has learnt.
    Paused,
}

/// Some boxes of a group, and a penalty that they have by themselves.
#[derive(Clone, Copy, Debug)]
struct Proof<const N: usize> {
    boxes: Bitboard<N>,
    penalty: i32,
    /// Why, if a journal is kept.
    lemma: Option<LemmaId>,
}

/// Why a query ends before its moves have all been tried.
enum Early<const N: usize> {
    Proved(Proof<N>),
    Paused,
}

struct Paused;

impl<const N: usize> From<Paused> for Early<N> {
    fn from(_: Paused) -> Self {
        Self::Paused
    }
}

#[derive(Clone, Copy, Debug)]
struct Query<const N: usize> {
    group: Group<N>,
    budget: i32,
    /// The box that moved last.
    moved: Cell,
    depth: usize,
}

/// What searches have shown of a group.
#[derive(Clone, Copy, Debug)]
struct Known {
    penalty: i32,
    /// The least budget that it was not proved over.
    enough: i32,
}

#[derive(Debug)]
pub(crate) struct PenaltySearch<'a, const N: usize> {
    pub(crate) game: Clearing<'a, N>,
    patterns: Patterns<N>,
    known: HashMap<Position<N>, Known>,
    pause_at: Work,
    /// It never pauses before it has learnt something, so that asking again gets further.
    has_learnt: bool,
    journal: Option<Journal<N>>,
    last_lemma: Option<LemmaId>,
}

impl<'a, const N: usize> PenaltySearch<'a, N> {
    pub(crate) fn new(game: Clearing<'a, N>) -> Self {
        let patterns = Patterns::new(&game.analysis.board.numbering);
        Self { game, patterns, known: HashMap::new(), pause_at: 0, has_learnt: false, journal: None, last_lemma: None }
    }

    /// Makes a search that has not begun keep a journal.
    pub(crate) fn keep_journal(&mut self) {
        self.journal = Some(Journal::default());
    }

    pub(crate) fn journal(&self) -> Option<&Journal<N>> {
        self.journal.as_ref()
    }

    /// The journal's lemma for the last verdict, if that was a proof.
    pub(crate) fn last_lemma(&self) -> Option<LemmaId> {
        self.last_lemma
    }

    /// `region` is all or part of where the player can walk, and must be in one piece.
    pub(crate) fn judge(&mut self, boxes: Bitboard<N>, region: Bitboard<N>, budget: i32, moved: Cell) -> Verdict {
        let config = &self.game.analysis.config;
        if budget > config.max_penalty {
            return Verdict::Within;
        }
        (self.pause_at, self.has_learnt) = (self.work() + config.penalty_turn, false);
        let group = self.game.group(boxes, region);
        let outcome = self.prove(Query { group, budget, moved, depth: 0 });
        self.last_lemma = outcome.as_ref().ok().and_then(|proof| proof.as_ref()?.lemma);
        let (path, verdict) = match outcome {
            Ok(None) => return Verdict::Within,
            Ok(Some(Proof { penalty: LOST.., .. })) => ("group that cannot be cleared", Verdict::Lost),
            Ok(Some(Proof { penalty, .. })) => ("penalty over the budget", Verdict::Over(penalty)),
            Err(Paused) => ("penalty search paused", Verdict::Paused),
        };
        config.coverage.hit(path);
        verdict
    }

    /// A proof that the group is over its budget, if one is found.
    fn prove(&mut self, query: Query<N>) -> Result<Option<Proof<N>>, Paused> {
        let frozen = self.game.frozen(&query.group);
        if !frozen.is_empty() {
            let lemma = self.journal.as_mut().map(|journal| {
                let key = Group { boxes: frozen, ..query.group }.key();
                journal.add(key, LOST, Rule::Moves, &[])
            });
            return Ok(Some(Proof { boxes: frozen, penalty: LOST, lemma }));
        }
        let group = self.game.core(query.group, Bitboard::EMPTY);
        let is_too_deep = query.depth > self.game.analysis.config.max_penalty_depth;
        if group.boxes.is_empty() || group.boxes.count() > MAX_BOXES || is_too_deep {
            return Ok(None);
        }
        match self.search(Query { group, depth: query.depth + 1, ..query }) {
            Ok(proof) => Ok(proof),
            Err(Early::Proved(proof)) => Ok(Some(proof)),
            Err(Early::Paused) => Err(Paused),
        }
    }

    fn search(&mut self, query: Query<N>) -> Result<Option<Proof<N>>, Early<N>> {
        let Query { group, budget, moved, .. } = query;

        // 1. It may be known, or follow from patterns.
        let key = group.key();
        let known = self.known.get(&key).copied().unwrap_or(Known { penalty: 0, enough: LOST });
        self.game.work += work::PROBE;
        if known.enough <= budget {
            return Ok(None);
        }
        let in_patterns = self.try_patterns(query, key.player, known.penalty)?;
        if self.has_learnt && self.work() > self.pause_at {
            return Err(Early::Paused);
        }

        // 2. Each move must be over the budget. Those that may break a pattern are the likeliest not to be.
        let mut moves = self.game.moves(&group);
        moves.sort_by_key(|made| (!in_patterns.has(made.from), made.from != moved));
        let (mut penalty, mut suspects, mut premises) = (LOST, Bitboard::EMPTY, Vec::new());
        for made in moves {
            let (cost, to) = (self.game.cost(made), self.game.analysis.board.numbering.destination(made));
            if cost > budget {
                penalty = penalty.min(cost);
                continue;
            }
            let child = Query { group: self.game.after(&group, made), budget: budget - cost, moved: to, ..query };
            let Some(proof) = self.prove(child)? else {
                self.learn(key, Known { enough: budget, ..known });
                return Ok(None);
            };
            penalty = penalty.min(cost + proof.penalty);
            premises.extend(proof.lemma);

            // 3. The boxes that have refuted the moves so far may be enough by themselves.
            let culprits = if proof.boxes.has(to) { proof.boxes.toggled(to).toggled(made.from) } else { proof.boxes };
            if !culprits.is_within(suspects) {
                suspects |= culprits;
                self.try_part(query, suspects)?;
            }
        }
        self.learn(key, Known { penalty, ..known });
        let lemma = self.journal.as_mut().map(|journal| journal.add(key, penalty, Rule::Moves, &premises));
        self.credit(key, lemma);

        // 4. Keep it as a pattern, unless it can do without a box.
        for cell in (group.boxes - suspects).cells() {
            self.try_part(query, group.boxes.toggled(cell))?;
        }
        self.patterns.add(group, penalty);
        Ok(Some(Proof { boxes: group.boxes, penalty, lemma }))
    }

    /// Ends the query if some of its boxes are over the budget by themselves.
    fn try_part(&mut self, query: Query<N>, boxes: Bitboard<N>) -> Result<(), Early<N>> {
        if boxes == query.group.boxes {
            return Ok(());
        }
        let group = self.game.group(boxes, query.group.region);
        self.prove(Query { group, ..query })?.map_or(Ok(()), |proof| Err(Early::Proved(proof)))
    }

    /// Ends the query if patterns, or the group's `known` penalty, are over the budget. If not, it gives the
    /// boxes of the best patterns.
    fn try_patterns(&mut self, query: Query<N>, player: Cell, known: i32) -> Result<Bitboard<N>, Early<N>> {
        let (Query { group, budget, .. }, mut last) = (query, -1);
        loop {
            let mut chosen = self.patterns.pack(group.boxes, player);
            chosen.sort_by_key(|&id| -self.patterns[id].penalty);
            let mut sum = Proof { boxes: Bitboard::EMPTY, penalty: 0, lemma: None };
            for (pattern, count) in chosen.iter().map(|&id| &self.patterns[id]).zip(1..) {
                sum.boxes |= pattern.group.boxes;
                sum.penalty += pattern.penalty;
                if sum.penalty > budget {
                    return Err(Early::Proved(Proof { lemma: self.record_sum(sum, player, &chosen[..count]), ..sum }));
                }
            }
            if known > budget {
                let lemma = self.journal.as_ref().and_then(|journal| journal.strongest(&group.key()));
                return Err(Early::Proved(Proof { boxes: group.boxes, penalty: known, lemma }));
            }
            if sum.penalty <= last || !self.strengthen(query, &chosen, sum.boxes)? {
                return Ok(sum.boxes);
            }
            last = sum.penalty;
        }
    }

    /// Tries to raise one of the `chosen` patterns, or to find another among the boxes that are not `used` in them.
    /// Either is a far smaller search than that of the whole group.
    fn strengthen(&mut self, query: Query<N>, chosen: &[PatternId], used: Bitboard<N>) -> Result<bool, Paused> {
        let whole = query.group;
        for &id in chosen {
            let pattern = self.patterns[id];
            if pattern.is_final || pattern.group.boxes == whole.boxes {
                continue;
            }
            if let Some(proof) = self.prove(Query { group: pattern.group, budget: pattern.penalty, ..query })? {
                self.patterns[id].penalty = self.patterns[id].penalty.max(proof.penalty);
                self.credit(pattern.group.key(), proof.lemma);
                return Ok(true);
            }
            self.patterns[id].is_final = true;
        }
        if query.budget == 0 || used == whole.boxes {
            return Ok(false);
        }
        let group = self.game.group(whole.boxes - used, whole.region);
        Ok(self.prove(Query { group, budget: 0, ..query })?.is_some())
    }

    /// The journal's lemma for a `sum` of patterns.
    fn record_sum(&mut self, sum: Proof<N>, player: Cell, parts: &[PatternId]) -> Option<LemmaId> {
        let journal = self.journal.as_mut()?;
        let lemmas = parts.iter().map(|&id| journal.strongest(&self.patterns[id].group.key()));
        Some(match lemmas.collect::<Option<Vec<_>>>()?[..] {
            [only] => only,
            ref lemmas => journal.add(Position { boxes: sum.boxes, player }, sum.penalty, Rule::Sum, lemmas),
        })
    }

    fn credit(&mut self, group: Position<N>, lemma: Option<LemmaId>) {
        if let Some((journal, lemma)) = self.journal.as_mut().zip(lemma) {
            journal.credit(group, lemma);
        }
    }

    fn learn(&mut self, key: Position<N>, news: Known) {
        let known = self.known.entry(key).or_insert(news);
        *known = Known { penalty: known.penalty.max(news.penalty), enough: known.enough.min(news.enough) };
        self.has_learnt = true;
    }

    pub(crate) fn work(&self) -> Work {
        self.game.work + self.patterns.work
    }

    pub(crate) fn states(&self) -> u64 {
        self.known.len() as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        let journal = self.journal.as_ref().map_or(0, Journal::bytes);
        while_growing(self.known.allocation_size()) + self.patterns.bytes() + self.game.bytes() + journal
    }
}
