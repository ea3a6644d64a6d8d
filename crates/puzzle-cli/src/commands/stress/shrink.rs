//! Making a failing input smaller, for as long as it stays valid and fails in the same way.
//!
//! It drops cases, then rows and columns, then simplifies tiles, and goes round again until nothing helps. Each
//! tries large bites before small ones, as delta debugging does. A smaller input may still be of quite another
//! shape, so it then starts afresh from batches of cases that are all smaller.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_core::Pos;

use super::board::{Axis, Board};
use super::cases::Cases;
use super::trial::{Failure, Kind, Trials};
use crate::io::interrupt;

/// Shrinking may feed the program this many cells, where each run counts for some more. That is a few seconds
/// for a compiled program, and unlike a time it is the same on every run.
const BUDGET: usize = 8_000_000;
const RUN_CELLS: usize = 8_000;
/// For a slow program it also ends after this long, or after this many of its time limits if that is longer.
const PATIENCE: Duration = Duration::from_secs(30);
const PATIENT_LIMITS: u32 = 6;
/// How many bites of one size may fail: on a small input, and on one of more than this many cells.
const MISSES: usize = 24;
const LARGE_MISSES: usize = 2;
const LARGE_CELLS: usize = 1000;
/// A run on a small input is taken for a hang after this long, or after this many times the slowest run that
/// passed. The last such input is then given the whole time limit.
const GLANCE: Duration = Duration::from_millis(100);
const GLANCE_FACTOR: u32 = 4;
/// An input of up to this many cells gets this many fresh starts in a row that bring nothing.
const FRESH_CELLS: usize = 120;
const FRESH_STARTS: usize = 6;
/// Up to this many cases that fail together are each tried alone.
const MAX_TRIED_ALONE: usize = 5;

pub(super) struct Shrunk {
    pub(super) failure: Failure,
    /// Whether it stopped for lack of time, and not because nothing helps.
    pub(super) is_cut_short: bool,
    /// Whether there are several cases, and each was seen to pass alone.
    pub(super) passes_alone: bool,
}

pub(super) fn shrink(found: Failure, cases: &mut Cases, trials: &mut Trials) -> Result<Shrunk> {
    let limit = trials.args.time_limit;
    trials.is_shrinking = true;
    let mut shrinker = Shrinker {
        boards: found.boards.clone(),
        best: found,
        cases,
        trials,
        time: limit,
        spent: 0,
        began: Instant::now(),
    };

    // 1. A hang is shrunk with a short time limit, if the result then proves to be a hang under the real one.
    let is_small = shrinker.boards.iter().all(|board| board.cells() <= LARGE_CELLS);
    let is_done = shrinker.best.kind == Kind::Hang && is_small && {
        let original = shrinker.boards.clone();
        shrinker.time = GLANCE.max(GLANCE_FACTOR * shrinker.trials.slowest_pass).min(limit);
        shrinker.minimize()?;
        let glanced = std::mem::replace(&mut shrinker.boards, original);
        shrinker.time = limit;
        shrinker.run(glanced)?
    };

    // 2. Any other failure is shrunk under the real limit.
    if !is_done {
        shrinker.minimize()?;
    }
    let (is_cut_short, Shrinker { best: failure, trials, .. }) = (shrinker.is_spent(), shrinker);
    let mut passes_alone = (2..=MAX_TRIED_ALONE).contains(&failure.boards.len());
    for board in failure.boards.chunks(1) {
        passes_alone = passes_alone && trials.run(board, limit)?.failure.is_none() && !interrupt::happened();
    }
    Ok(Shrunk { failure, is_cut_short, passes_alone })
}

struct Shrinker<'a, 'c, 't> {
    /// The smallest input so far, and the last failure that was seen under the real time limit.
    boards: Vec<Board>,
    best: Failure,
    cases: &'a mut Cases<'c>,
    trials: &'a mut Trials<'t>,
    time: Duration,
    spent: usize,
    began: Instant,
}

/// The sizes of bite for `count` things: halves, quarters and so on, and then 3, 2 and 1. A block's pose repeats
/// every three cells.
fn bite_sizes(count: usize) -> impl Iterator<Item = usize> {
    let halves = std::iter::successors(Some(count / 2), |size| Some(size / 2)).take_while(|&size| size > 3);
    halves.chain([3, 2, 1].into_iter().filter(move |&size| size < count))
}

impl Shrinker<'_, '_, '_> {
    fn is_spent(&self) -> bool {
        let patience = PATIENCE.max(self.trials.args.time_limit.saturating_mul(PATIENT_LIMITS));
        self.spent >= BUDGET || self.began.elapsed() >= patience || interrupt::happened()
    }

    fn cells(&self) -> usize {
        self.boards.iter().map(Board::cells).sum()
    }

    /// Runs an input, and keeps it if it fails in the same way.
    fn run(&mut self, boards: Vec<Board>) -> Result<bool> {
        self.spent += RUN_CELLS + boards.iter().map(Board::cells).sum::<usize>();
        let failure = self.trials.run(&boards, self.time)?.failure.filter(|failure| failure.kind == self.best.kind);
        let Some(failure) = failure else { return Ok(false) };
        self.boards = boards;
        if self.time == self.trials.args.time_limit {
            self.best = failure;
        }
        Ok(true)
    }

    fn try_input(&mut self, boards: Vec<Board>) -> Result<bool> {
        Ok(!self.is_spent() && self.run(boards)?)
    }

    /// Tries the input with case `index` changed.
    fn try_case(&mut self, index: usize, board: Option<Board>) -> Result<bool> {
        let Some(board) = board.filter(|board| !self.is_spent() && self.cases.admits(board)) else { return Ok(false) };
        let mut boards = self.boards.clone();
        boards[index] = board;
        self.run(boards)
    }

    fn minimize(&mut self) -> Result<()> {
        self.settle()?;
        let mut fresh_starts = 0;
        while fresh_starts < FRESH_STARTS && self.cells() <= FRESH_CELLS {
            let (kept, cells) = ((self.boards.clone(), self.best.clone()), self.cells());
            let batch = self.cases.smaller_batch(self.boards.iter().map(Board::cells).max().unwrap_or(cells));
            if !batch.is_empty() && self.try_input(batch)? {
                self.settle()?;
            }
            fresh_starts += 1;
            if self.cells() < cells {
                fresh_starts = 0;
            } else {
                (self.boards, self.best) = kept;
            }
        }
        Ok(())
    }

    /// Shrinks until no one change helps.
    fn settle(&mut self) -> Result<()> {
        self.try_suspects()?;
        while !self.is_spent() {
            let before = self.boards.clone();
            self.drop_cases()?;
            for index in 0..self.boards.len() {
                self.drop_lines(index)?;
            }
            for index in 0..self.boards.len() {
                self.drop_spares(index)?;
                self.clear_tiles(index)?;
            }
            if self.boards == before {
                break;
            }
        }
        Ok(())
    }

    /// The case with the wrong answer, alone, and then after the one before it.
    fn try_suspects(&mut self) -> Result<()> {
        let Some(last) = self.best.wrong.as_ref().map(|wrong| wrong.index) else { return Ok(()) };
        for first in [last - 1, last.saturating_sub(2), 0] {
            if last - first == self.boards.len() || self.try_input(self.boards[first..last].to_vec())? {
                break;
            }
        }
        Ok(())
    }

    /// Offers each bite of `size` to `try_bite`, from the end, out of the things that `range` gives.
    fn bite(
        &mut self,
        size: usize,
        range: impl Fn(&Self) -> Range<usize>,
        try_bite: impl Fn(&mut Self, Range<usize>) -> Result<bool>,
    ) -> Result<()> {
        let (Range { start, mut end }, mut misses) = (range(self), 0);
        while end >= start + size && !self.is_spent() {
            let is_large = self.cells() > LARGE_CELLS && self.boards.len() <= MAX_TRIED_ALONE;
            let misses_left = if is_large { LARGE_MISSES } else { MISSES }.saturating_sub(misses + 1);
            if try_bite(self, end - size..end)? {
                end -= size;
            } else {
                // The tries that are left are spread over the rest.
                let Some(stride) = (end - start - size).checked_div(misses_left) else { break };
                end -= stride.max(if size > 3 { size } else { 1 });
                misses += 1;
            }
        }
        Ok(())
    }

    fn drop_cases(&mut self) -> Result<()> {
        for size in bite_sizes(self.boards.len()) {
            self.bite(
                size,
                |this| 0..this.boards.len(),
                |this, dropped| {
                    let kept = [&this.boards[..dropped.start], &this.boards[dropped.end..]].concat();
                    Ok(!kept.is_empty() && this.try_input(kept)?)
                },
            )?;
        }
        Ok(())
    }

    /// Marks on the lines that go move to the line before them, or else to the one after.
    fn drop_lines(&mut self, index: usize) -> Result<()> {
        let ((rows, cols), terrain) = (self.boards[index].size(), self.cases.terrain);
        for size in bite_sizes(rows.max(cols)) {
            for axis in [Axis::Rows, Axis::Cols] {
                let inner = |this: &Self| this.boards[index].inner(axis, &terrain);
                self.bite(size, inner, |this, lines| {
                    let ontos =
                        [lines.start.wrapping_sub(1), lines.end].into_iter().filter(|onto| inner(this).contains(onto));
                    let mut boards: Vec<Option<Board>> =
                        ontos.map(|onto| this.boards[index].without(axis, lines.clone(), onto, &terrain)).collect();
                    boards.dedup();
                    for board in boards {
                        if this.try_case(index, board)? {
                            return Ok(true);
                        }
                    }
                    Ok(false)
                })?;
            }
        }
        Ok(())
    }

    /// Takes away one piece, or one pair of them, that the failure does not need.
    fn drop_spares(&mut self, index: usize) -> Result<()> {
        let (board, terrain) = (self.boards[index].clone(), self.cases.terrain);
        for &tiles in terrain.spares {
            let [firsts, lasts] =
                [tiles[0], tiles[tiles.len() - 1]].map(|spare| board.find(&terrain, |tile| tile == spare));
            let pairs = firsts.iter().flat_map(|&first| lasts.iter().map(move |&last| [first, last]));
            for cells in pairs.filter(|[first, last]| (first == last) == (tiles.len() == 1)) {
                if self.try_case(index, Some(board.with(&cells, terrain.floor)))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Turns walls and fragile tiles into plain floor.
    fn clear_tiles(&mut self, index: usize) -> Result<()> {
        let terrain = &{ self.cases.terrain };
        let rough = |this: &Self| -> Vec<Pos> {
            this.boards[index].find(terrain, |tile| tile != terrain.floor && !terrain.is_mark(tile))
        };
        let count = rough(self).len();
        for size in [count].into_iter().chain(bite_sizes(count)).filter(|&size| size > 0) {
            self.bite(
                size,
                |this| 0..rough(this).len(),
                |this, cleared| {
                    let board = this.boards[index].with(&rough(this)[cleared], terrain.floor);
                    this.try_case(index, Some(board))
                },
            )?;
        }
        Ok(())
    }
}
