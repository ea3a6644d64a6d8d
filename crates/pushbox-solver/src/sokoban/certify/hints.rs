//! Hints for the checker's search: the positions that a matching, frozen boxes or a penalty rule out, and those that have a
//! PI-corral.

use hashbrown::HashMap;

use super::Target;
use super::writer::Writer;
use crate::sokoban::analysis::{Analysis, basin};
use crate::sokoban::board::SearchDirection::Forward;
use crate::sokoban::board::{Bitboard, Cell, MoveSet, Position};
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::heuristic::{
    Assignment, Clearing, Detours, LemmaId, MAX_PENALTY_WORDS, MatchingHeuristic, PenaltySearch, Verdict, normalised,
};
use crate::sokoban::memory::{List, while_growing};
use crate::sokoban::work::{self, Work};

/// A position of the search.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub(super) position: Position<N>,
    pub(super) region: Bitboard<N>,
    pub(super) pushes: i32,
    /// The start's base, and the detours so far.
    pub(super) least: i32,
}

/// What to do with a position.
pub(super) enum Advice<const N: usize> {
    None,
    Only(MoveSet<N>),
    RuledOut,
    /// The search for its penalty has had its turn.
    AskAgain,
}

enum Hint<const N: usize> {
    Lemma(LemmaId),
    /// The number of a list of prices.
    Prices(usize),
    Goals(Bitboard<N>),
    Fence(Bitboard<N>),
}

pub(super) struct Hints<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    target: Target,
    assignment: Assignment<N>,
    /// It tells quickly whether any goals are cut off.
    round_frozen: MatchingHeuristic<'a, N>,
    penalties: Option<PenaltySearch<'a, N>>,
    /// Each list of prices that a hint has used, with its number. The search's own prices have number 0.
    prices: HashMap<Vec<i32>, usize>,
    /// Each with the number of its position.
    given: Vec<(usize, Hint<N>)>,
    work: Work,
}

impl<'a, const N: usize> Hints<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, detours: &Detours, target: Target) -> Self {
        let mut penalties = None;
        if const { N <= MAX_PENALTY_WORDS } {
            let game = Clearing::new(analysis, detours, Forward, analysis.board.goals);
            penalties.insert(PenaltySearch::new(game)).keep_journal();
        }
        let (assignment, round_frozen) = (Assignment::new(analysis), MatchingHeuristic::new(analysis, Forward));
        Self {
            analysis,
            target,
            assignment,
            round_frozen,
            penalties,
            prices: HashMap::new(),
            given: Vec::new(),
            work: 0,
        }
    }

    /// What can be said of the position with this `number`, and these `frozen` boxes.
    pub(super) fn advise(&mut self, number: usize, node: &Node<N>, frozen: Bitboard<N>) -> Advice<N> {
        let (analysis, boxes) = (self.analysis, node.position.boxes);
        let total = self.assignment.total(analysis.distances(Forward), &node.position);
        if total.is_none_or(|total| self.target.is_some_and(|target| node.pushes + total >= target)) {
            let prices = self.number_prices();
            return self.give(number, Hint::Prices(prices), Advice::RuledOut);
        }
        if let Some(goals) = self.cut_off_goals(&node.position, frozen) {
            return self.give(number, Hint::Goals(goals), Advice::RuledOut);
        }
        if const { N <= MAX_PENALTY_WORDS }
            && let Some(penalties) = &mut self.penalties
        {
            // If the level is to be impossible, only a lost group helps.
            let budget = self.target.map_or(0, |target| target - 1 - node.least);
            let is_over = match penalties.judge(boxes, node.region, budget, Cell::ANYWHERE) {
                Verdict::Paused => return Advice::AskAgain,
                Verdict::Within => false,
                Verdict::Over(_) => self.target.is_some(),
                Verdict::Lost => true,
            };
            if let Some(lemma) = penalties.last_lemma().filter(|_| is_over) {
                return self.give(number, Hint::Lemma(lemma), Advice::RuledOut);
            }
        }
        self.work += work::find_pi_corral(N);
        match pi_corral(analysis, boxes, node.region, Bitboard::EMPTY) {
            Some(corral) => self.give(number, Hint::Fence(corral.fence), Advice::Only(corral.pushes)),
            None => Advice::None,
        }
    }

    /// Goals that too few boxes can get to, round the `frozen` ones. It tries those in the basin of each empty goal.
    fn cut_off_goals(&mut self, position: &Position<N>, frozen: Bitboard<N>) -> Option<Bitboard<N>> {
        if frozen.is_empty() || self.round_frozen.estimate(position).is_some() {
            return None;
        }
        let board = &self.analysis.board;
        let basin = |goals: Bitboard<N>| basin(board, Forward, board.floor - frozen, goals);
        self.work += work::distance_table(board.floor.count(), 2 * board.goals.count());
        let mut groups = (board.goals - position.boxes).cells().map(|goal| basin(Bitboard::one(goal)) & board.goals);
        groups.find(|&goals| (basin(goals) & position.boxes).count() < goals.count())
    }

    /// The number of the last matching's prices.
    fn number_prices(&mut self) -> usize {
        let next = self.prices.len() + 1;
        *self.prices.entry(normalised(self.assignment.prices())).or_insert(next)
    }

    fn give(&mut self, number: usize, hint: Hint<N>, advice: Advice<N>) -> Advice<N> {
        self.given.push_sparingly((number, hint));
        advice
    }

    pub(super) fn write(&self, writer: &mut Writer<N>) {
        let mut prices: Vec<_> = self.prices.iter().collect();
        prices.sort_by_key(|&(_, number)| number);
        prices.into_iter().for_each(|(prices, _)| writer.prices(prices));

        let lemma = |(_, hint): &(usize, Hint<N>)| if let Hint::Lemma(lemma) = *hint { Some(lemma) } else { None };
        let lemmas: Vec<LemmaId> = self.given.iter().filter_map(lemma).collect();
        let journal = self.penalties.as_ref().and_then(PenaltySearch::journal);
        let mut numbers = journal.map_or(Vec::new(), |journal| writer.lemmas(Forward, journal, &lemmas)).into_iter();
        for &(position, ref hint) in &self.given {
            match *hint {
                Hint::Lemma(_) => writer.lemma_at(position, numbers.next().expect("each lemma has a number")),
                Hint::Prices(prices) => writer.prices_at(position, prices),
                Hint::Goals(goals) => writer.goals_at(position, goals),
                Hint::Fence(fence) => writer.fence_at(position, fence),
            }
        }
    }

    pub(super) fn work(&self) -> Work {
        let matchings = self.assignment.work() + self.round_frozen.work();
        self.work + matchings + self.penalties.as_ref().map_or(0, PenaltySearch::work)
    }

    pub(super) fn bytes(&self) -> usize {
        let prices =
            while_growing(self.prices.allocation_size()) + self.prices.len() * size_of_val(self.assignment.prices());
        let penalties = self.penalties.as_ref().map_or(0, PenaltySearch::bytes);
        prices + self.given.bytes_soon() + self.round_frozen.bytes() + penalties
    }
}
