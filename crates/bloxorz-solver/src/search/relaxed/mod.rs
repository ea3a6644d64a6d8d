//! Stages with a legend, solved by way of easier ones.
//!
//! Each bridge doubles the states, yet few bridges have any bearing on the best route. So first take every bridge
//! that can ever be on as always on, which loses no route. If this *relaxed* stage has no route, nor has the real
//! one. If its best route keeps to the real rules, that is the best there too. Otherwise the route has crossed some
//! bridges that were off. Those are *tracked* from then on, and the search begins again.

mod astar;
mod cell_table;
mod estimate;
mod openings;
mod pairs;
mod reach;

use grid_core::{Limit, Limits, Outcome};

use super::effort::Effort;
use crate::bridges::Bridges;
use crate::{Route, Stage, State, Step};
use astar::AStar;
use cell_table::{CellTable, Move};
use estimate::Estimate;
use openings::Openings;
use pairs::Pairs;
pub(crate) use reach::reach;

/// The most that a cell table and its estimate take for each cell.
const CELL_BYTES: usize = 96;
/// Searching one state costs about as much as making this many bytes of a table of pairs. The table is made once the
/// search has cost as much as it would.
const PAIR_BYTES_PER_STATE: usize = 64;

/// Whether the memory limit has room for a search beside the tables, which are as large for void as for floor.
pub(crate) fn fits(stage: &Stage, limits: &Limits) -> bool {
    limits.start().check(2 * table_bytes(stage)) != Err(Limit::Memory)
}

fn table_bytes(stage: &Stage) -> usize {
    stage.rows() * stage.cols() * CELL_BYTES
}

/// The routes that a search chooses among.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Among<'a> {
    All,
    /// The routes of at most this many moves.
    Within(u32),
    /// The routes that differ from this best route, and are as short.
    Ties(&'a Route),
}

/// The shortest of some routes, or `Impossible` if none of them wins. The `start` must not be won.
pub(crate) async fn search(stage: &Stage, start: State, among: Among<'_>, effort: &mut Effort<'_>) -> Outcome<Route> {
    let result = rounds(stage, &start, among, effort).await;
    effort.outcome(result)
}

async fn rounds(
    stage: &Stage,
    start: &State,
    among: Among<'_>,
    effort: &mut Effort<'_>,
) -> Result<Option<Route>, Limit> {
    let mut bytes = table_bytes(stage);
    effort.check(bytes)?;
    let table = CellTable::new(stage, &reach(stage, start));
    let mut estimate = Estimate::new(&table, || effort.check(bytes))?;
    let (mut pair_bytes, mut tracked) = (Pairs::bytes(&table), 0);
    let (openings, most_moves) = match among {
        Among::All => (Openings::none(&table, start), u32::MAX),
        Among::Within(moves) => (Openings::none(&table, start), moves),
        Among::Ties(best) => (Openings::leaving(&table, start, best), best.moves() as u32),
    };
    'round: loop {
        let mut search = AStar::new(&table, &estimate, &openings.sources, tracked, most_moves);
        while search.advance(&mut effort.states) {
            effort.lower_bound = effort.lower_bound.max(search.lower_bound().into());
            effort.go_on(bytes + search.bytes()).await?;
            if let Some(more) = pair_bytes.take_if(|more| effort.states > (*more / PAIR_BYTES_PER_STATE) as u64)
                && effort.check(bytes + 2 * more).is_ok()
            {
                drop(search);
                (estimate, bytes) = (Estimate::Exact(Pairs::new(&table)), bytes + more);
                continue 'round;
            }
        }
        match search.best().map(|(source, rest)| replay(&table, start, &[openings.moves_to(source), rest].concat())) {
            None => return Ok(None),
            Some((route, 0)) => return Ok(Some(route)),
            Some((_, crossed)) => tracked |= crossed,
        }
    }
}

/// The moves as a route, and the bridges that it needs while they are off.
fn replay(table: &CellTable, start: &State, moves: &[Move]) -> (Route, Bridges) {
    let (mut active, mut on) = (table.cell(start.piece.cells()[0]), start.bridges);
    let (mut steps, mut crossed) = (Vec::new(), 0);
    for made in moves {
        steps.extend(made.cube.filter(|&cube| cube != active).map(|_| Step::Swap));
        steps.push(Step::Roll(made.toward));
        let landing = table.land(made, on);
        (active, on, crossed) = (landing.active, landing.on, crossed | landing.lacks);
    }
    (steps.into_iter().collect(), crossed)
}
