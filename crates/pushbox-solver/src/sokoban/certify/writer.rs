//! The text of a certificate, and the limits that the checker puts on one.

use std::fmt::Display;

use hashbrown::HashMap;

use crate::sokoban::analysis::Analysis;
use crate::sokoban::board::SearchDirection::{self, Forward};
use crate::sokoban::board::{Bitboard, CellMap};
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::heuristic::{Journal, LOST, LemmaId, Rule};
use crate::sokoban::level::{Level, Route};

pub(super) const MAX_CELLS: usize = 2500;
pub(super) const MAX_BOXES: usize = 256;
const MAX_BYTES: usize = 32 << 20;
/// The checker's allowance of work, and what it charges for a line or a position, besides 1 for each cell.
const MAX_WORK: usize = 1 << 30;
const ITEM_WORK: usize = 256;

/// The most lines and positions that the checker takes, on a floor of so many cells.
pub(super) fn most_items(cells: usize) -> usize {
    MAX_WORK / (ITEM_WORK + cells)
}

/// The version, the board and the claim.
pub(super) fn opening(level: &Level, route: Option<&Route>) -> String {
    let claim = route.map_or("impossible".into(), |route| format!("least-pushes {}\nroute {route}", route.pushes()));
    format!("pushbox-certificate 1\nboard\n{level}{}\n", claim.trim_end())
}

pub(super) struct Writer<'a, const N: usize> {
    analysis: &'a Analysis<N>,
    /// Each cell's number in the certificate, which counts only the floor.
    numbers: CellMap<usize>,
    text: String,
    /// Each lemma's line and its number. The same one may have been proved many times.
    lemmas: HashMap<String, usize>,
    /// At least what the checker will charge.
    work: usize,
}

impl<'a, const N: usize> Writer<'a, N> {
    pub(super) fn new(analysis: &'a Analysis<N>, opening: &str) -> Self {
        let mut numbers = CellMap::filled(&analysis.board.numbering, 0);
        analysis.board.floor.cells().zip(0..).for_each(|(cell, number)| numbers[cell] = number);
        Self { analysis, numbers, text: opening.into(), lemmas: HashMap::new(), work: 0 }
    }

    /// The certificate, unless it is more than the checker takes.
    pub(super) fn finish(self) -> Option<String> {
        (!self.is_full()).then_some(self.text)
    }

    fn is_full(&self) -> bool {
        self.text.len() > MAX_BYTES || self.work > MAX_WORK
    }

    fn charge(&mut self, items: usize, more: usize) {
        let work = items.saturating_mul(ITEM_WORK + self.analysis.board.floor.count());
        self.work = self.work.saturating_add(work).saturating_add(more);
    }

    fn line(&mut self, line: &str) {
        self.charge(1, 0);
        if !self.is_full() {
            self.text.extend([line, "\n"]);
        }
    }

    fn cells(&self, keyword: &str, cells: Bitboard<N>) -> String {
        listed(keyword, cells.cells().map(|cell| self.numbers[cell]))
    }

    pub(super) fn begin(&mut self, prices: &[i32], zone: Bitboard<N>) {
        self.line(&format!("prices{}{}", listed("", prices), self.cells(" zone", zone - self.analysis.board.goals)));
    }

    pub(super) fn prices(&mut self, prices: &[i32]) {
        self.line(&listed("prices", prices));
    }

    /// Writes the `wanted` lemmas and all that they rest on, and gives the numbers of the wanted ones.
    pub(super) fn lemmas(
        &mut self,
        direction: SearchDirection,
        journal: &Journal<N>,
        wanted: &[LemmaId],
    ) -> Vec<usize> {
        let mut numbers: HashMap<LemmaId, usize> = HashMap::new();
        for (id, lemma) in journal.needed_for(wanted.iter().copied()) {
            if self.is_full() {
                return vec![0; wanted.len()];
            }
            let mut premises: Vec<usize> = journal.premises(lemma).iter().map(|premise| numbers[premise]).collect();
            premises.sort_unstable();
            premises.dedup();
            let (boxes, region) = (lemma.group.boxes, self.analysis.board.region(&lemma.group));
            let reason = match lemma.rule {
                Rule::Sum => listed("sum", &premises),
                Rule::Moves => {
                    let corral =
                        pi_corral(self.analysis, boxes, region, Bitboard::EMPTY).filter(|_| direction == Forward);
                    let fence = corral.map_or(Bitboard::EMPTY, |corral| corral.fence);
                    self.cells("boxes", boxes) + &self.cells(" fence", fence) + &listed(" by", &premises)
                }
            };
            let cost = if lemma.penalty >= LOST { "lost".into() } else { lemma.penalty.to_string() };
            let player = self.numbers[region.first().unwrap_or_default()];
            let line = format!("{} {cost} player {player} {reason}", name(direction));
            if !self.lemmas.contains_key(&line) {
                self.line(&line);
                self.charge(0, 4 * boxes.count() * (1 + premises.len()));
            }
            let next = self.lemmas.len();
            numbers.insert(id, *self.lemmas.entry(line).or_insert(next));
        }
        wanted.iter().map(|id| numbers[id]).collect()
    }

    pub(super) fn lemma_at(&mut self, position: usize, lemma: usize) {
        self.line(&format!("at {position} lemma {lemma}"));
    }

    pub(super) fn prices_at(&mut self, position: usize, prices: usize) {
        self.charge(0, self.analysis.board.goals.count().pow(2));
        self.line(&format!("at {position} prices {prices}"));
    }

    pub(super) fn goals_at(&mut self, position: usize, goals: Bitboard<N>) {
        self.charge(0, 8 * self.analysis.board.floor.count().pow(2));
        self.line(&format!("at {position} {}", self.cells("goals", goals)));
    }

    pub(super) fn fence_at(&mut self, position: usize, fence: Bitboard<N>) {
        self.line(&format!("at {position} {}", self.cells("fence", fence)));
    }

    pub(super) fn penalties(&mut self, lemmas: &[usize]) {
        self.charge(lemmas.len(), 0);
        self.line(&format!("penalties{}", listed("", lemmas)));
    }

    pub(super) fn search(&mut self, direction: SearchDirection, positions: usize) {
        self.charge(positions, 0);
        self.line(&format!("search {} {positions}", name(direction)));
    }
}

fn name(direction: SearchDirection) -> &'static str {
    if direction == Forward { "forward" } else { "backward" }
}

/// A keyword and its numbers, or nothing if there are none.
fn listed(keyword: &str, numbers: impl IntoIterator<Item = impl Display>) -> String {
    let numbers: String = numbers.into_iter().map(|number| format!(" {number}")).collect();
    if numbers.is_empty() { numbers } else { format!("{keyword}{numbers}") }
}

#[cfg(test)]
mod tests {
    use grid_core::{BitGrid, Limits, Pos};
    use pushbox_verify::verify;

    use super::*;
    use crate::sokoban::{Uncertified, certify};

    /// A level that is won at its start, so that its certificate needs no proof.
    fn won(cells: usize, boxes: usize) -> Level {
        let (rows, cols) = (cells.div_ceil(Level::MAX_SIDE), Level::MAX_SIDE);
        let floor = BitGrid::from_fn(rows, cols, |at| at.row as usize * cols + (at.col as usize) < cells);
        let goals = || Pos::all(rows, cols).skip(1).take(boxes);
        Level::new(floor, Pos::new(0, 0), goals(), goals()).unwrap()
    }

    #[test]
    fn a_level_is_too_large_just_if_the_checker_refuses_it() {
        let route = Route::default();
        for (cells, boxes, fits) in
            [(MAX_CELLS, MAX_BOXES, true), (MAX_CELLS + 1, MAX_BOXES, false), (MAX_CELLS, MAX_BOXES + 1, false)]
        {
            let level = won(cells, boxes);
            let text = opening(&level, Some(&route));
            assert_eq!(verify(&text).is_ok(), fits, "{cells} cells, {boxes} boxes");
            let expected = if fits { Ok(text) } else { Err(Uncertified::TooLarge) };
            assert_eq!(certify(&level, Some(&route), &Limits::default()), expected);
        }
    }

    #[test]
    fn the_limits_on_bytes_and_positions_are_the_checkers() {
        assert_eq!(MAX_BYTES, pushbox_verify::MAX_BYTES);

        // The checker charges for as many positions as the certificate says, however few it finds.
        let level: Level = "5#|#.@$#|5#".parse().unwrap();
        let check =
            |positions: usize| verify(&format!("{}prices 0\nsearch forward {positions}\n", opening(&level, None)));
        let most = most_items(level.interior().iter().count());
        assert_eq!([most, most + 1].map(|positions| check(positions).is_ok()), [true, false]);
    }
}
