//! Reads the lines of a proof, and has each checked by its rule.

use std::collections::HashMap;

use crate::allowance::Allowance;
use crate::board::{Board, Way};
use crate::bound::Bound;
use crate::detours::Detours;
use crate::invalid::{Invalid, require};
use crate::lemma::{Assertion, Games, Lemma};
use crate::search::{Hint, Search};
use crate::set::Set;
use crate::text::Line;

/// What the lines so far have established.
pub(crate) struct Proof<'a> {
    games: Games<'a>,
    prices: Vec<Vec<i32>>,
    lemmas: Vec<Lemma>,
    hints: HashMap<usize, Hint>,
    allowance: Allowance,
}

impl<'a> Proof<'a> {
    /// The first line has the prices that detours go by, and the zone.
    pub(crate) fn new(board: &'a Board, mut line: Line) -> Result<Self, Invalid> {
        line.expect("prices", "expected `prices`, with which a proof begins")?;
        let prices = read_prices(board, &mut line)?;
        let zone = read_cells(board, &mut line, "zone")?.unwrap_or_else(|| board.set([]));
        line.finish()?;
        let (games, allowance) = (Games::new(Detours::new(board, &prices), zone), Allowance::new(board.cells()));
        Ok(Self { games, prices: vec![prices], lemmas: Vec::new(), hints: HashMap::new(), allowance })
    }

    /// Checks a line between the first and the last.
    pub(crate) fn add(&mut self, mut line: Line) -> Result<(), Invalid> {
        self.allowance.keep(1).map_err(|cause| line.fault(cause))?;
        if line.take("prices") {
            self.prices.push(read_prices(self.games.detours.board, &mut line)?);
        } else if line.take("at") {
            let (position, hint) = (line.number::<u32>()?, self.read_hint(&mut line)?);
            self.hints.insert(position as usize, hint);
        } else {
            let way = read_way(&mut line, "expected `forward`, `backward`, `prices` or `at`")?;
            let lemma = self.check_lemma(way, &mut line)?;
            self.lemmas.push(lemma);
        }
        line.finish()
    }

    /// Checks that the last line shows every route to have at least the `target`'s pushes.
    pub(crate) fn conclude(mut self, mut line: Line, target: Bound) -> Result<(), Invalid> {
        let outcome = if line.take("penalties") {
            let lemmas = read_lemmas(&self.lemmas, &mut line)?;
            line.finish()?;
            let work = self.allowance.spend(lemmas.len().saturating_mul(self.games.detours.board.cells()));
            work.and_then(|()| {
                require(self.games.least_pushes(&lemmas) >= target, "the bound falls short of the claim")
            })
        } else {
            line.expect("search", "expected `penalties` or `search`, with which a proof ends")?;
            let way = read_way(&mut line, "expected `forward` or `backward`")?;
            let most_positions = line.number::<u32>()? as usize;
            line.finish()?;
            let Self { games, lemmas, prices, hints, allowance } = &mut self;
            Search { detours: &games.detours, lemmas, prices, hints, way, target, most_positions }.run(allowance)
        };
        outcome.map_err(|cause| line.fault(cause))
    }

    fn check_lemma(&mut self, way: Way, line: &mut Line) -> Result<Lemma, Invalid> {
        let board = self.games.detours.board;
        let cost = if line.take("lost") { Bound::Lost } else { Bound::AtLeast(line.number::<u32>()?.into()) };
        line.expect("player", "expected `player`")?;
        let player = line.index(board.cells())?;
        let checked = if let Some(boxes) = read_cells(board, line, "boxes")? {
            let fence = read_cells(board, line, "fence")?;
            let premises = if line.take("by") { read_lemmas(&self.lemmas, line)? } else { Vec::new() };
            self.games.by_moves(&Assertion { way, cost, player, premises }, boxes, fence, &mut self.allowance)
        } else {
            line.expect("sum", "expected `boxes` or `sum`")?;
            self.games.by_sum(&Assertion { way, cost, player, premises: read_lemmas(&self.lemmas, line)? })
        };
        checked.map_err(|cause| line.fault(cause))
    }

    fn read_hint(&self, line: &mut Line) -> Result<Hint, Invalid> {
        if line.take("lemma") {
            line.index(self.lemmas.len()).map(Hint::Lemma)
        } else if line.take("prices") {
            line.index(self.prices.len()).map(Hint::Prices)
        } else if let Some(goals) = read_cells(self.games.detours.board, line, "goals")? {
            Ok(Hint::Goals(goals))
        } else {
            let fence = read_cells(self.games.detours.board, line, "fence")?;
            fence.map(Hint::Fence).ok_or_else(|| line.fault_here("expected `lemma`, `prices`, `goals` or `fence`"))
        }
    }
}

fn read_way(line: &mut Line, otherwise: &'static str) -> Result<Way, Invalid> {
    if line.take("forward") { Ok(Way::Forward) } else { line.expect("backward", otherwise).map(|()| Way::Backward) }
}

fn read_prices(board: &Board, line: &mut Line) -> Result<Vec<i32>, Invalid> {
    let prices = line.list(Line::number)?;
    let has_all = prices.len() == board.goals.iter().count();
    if has_all { Ok(prices) } else { Err(line.fault("there must be one price for each goal")) }
}

/// The cells after a keyword, if that comes next.
fn read_cells(board: &Board, line: &mut Line, keyword: &str) -> Result<Option<Set>, Invalid> {
    let cells = line.take(keyword).then(|| line.list(|line| line.index(board.cells())));
    Ok(cells.transpose()?.map(|cells| board.set(cells)))
}

/// Only earlier lemmas have a number yet, so no proof goes round in a circle.
fn read_lemmas<'a>(earlier: &'a [Lemma], line: &mut Line) -> Result<Vec<&'a Lemma>, Invalid> {
    line.list(|line| Ok(&earlier[line.index(earlier.len())?]))
}
