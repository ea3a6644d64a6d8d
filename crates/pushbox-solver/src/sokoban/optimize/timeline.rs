//! How near a position is to a route, and to which of its positions.
//!
//! For each cell there is a bit for each position of the route, set if a box is on it then. Counting the boxes
//! that miss is so done for 64 positions at once.

use crate::sokoban::board::{BoxMove, Cell, CellMap, Numbering};
use crate::sokoban::memory::List;

/// The most boxes that may be off the route.
pub(super) const MAX_STRAYS: usize = 3;

/// The position of the route that another is most like, the latest of equals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Nearest {
    /// How many boxes are elsewhere.
    pub(super) strays: usize,
    /// How many pushes the route has made by then.
    pub(super) time: usize,
}

/// 64 positions of the route: for each number, those from which fewer than so many boxes stray.
#[derive(Clone, Copy, Debug)]
struct Span {
    word: usize,
    fewer_than: [u64; MAX_STRAYS + 4],
}

#[derive(Debug)]
pub(super) struct Timeline {
    /// Each cell's row of `occupied`. The first row is for the cells that never have a box.
    rows: CellMap<u16>,
    occupied: Vec<u64>,
    words: usize,
    /// The time of the route's last position.
    last: usize,
    /// The rows of the last position that was surveyed, and the spans that it is near to, the latest first.
    surveyed: Vec<usize>,
    spans: Vec<Span>,
}

impl Timeline {
    /// `boxes` are those that the `pushes` move.
    pub(super) fn new(numbering: &Numbering, boxes: &mut dyn Iterator<Item = Cell>, pushes: &[BoxMove]) -> Self {
        let (rows, words) = (CellMap::filled(numbering, 0), pushes.len() / 64 + 1);
        let mut timeline =
            Self { rows, occupied: vec![0; words], words, last: pushes.len(), surveyed: Vec::new(), spans: Vec::new() };
        boxes.for_each(|cell| timeline.toggle_from(0, cell));
        for (&push, time) in pushes.iter().zip(1..) {
            timeline.toggle_from(time, push.from);
            timeline.toggle_from(time, numbering.destination(push));
        }
        let past_the_end = u64::MAX << (pushes.len() % 64) << 1;
        timeline.occupied.chunks_mut(words).for_each(|row| row[words - 1] &= !past_the_end);
        timeline
    }

    fn toggle_from(&mut self, time: usize, cell: Cell) {
        if self.rows[cell] == 0 {
            self.rows[cell] = (self.occupied.len() / self.words) as u16;
            self.occupied.resize(self.occupied.len() + self.words, 0);
        }
        let start = self.row(cell);
        let row = &mut self.occupied[start..][time / 64..self.words];
        row[0] ^= u64::MAX << (time % 64);
        row[1..].iter_mut().for_each(|word| *word = !*word);
    }

    #[inline]
    fn row(&self, cell: Cell) -> usize {
        usize::from(self.rows[cell]) * self.words
    }

    /// Makes ready for [`after`](Self::after), given a position with so many `strays`.
    pub(super) fn survey(&mut self, boxes: impl Iterator<Item = Cell>, strays: usize) {
        self.surveyed.clear();
        self.surveyed.extend(boxes.map(|cell| usize::from(self.rows[cell]) * self.words));
        self.count(strays);
    }

    fn count(&mut self, strays: usize) {
        self.spans.clear();
        for word in (0..self.words).rev() {
            let mut fewer_than = [u64::MAX; MAX_STRAYS + 4];
            fewer_than[0] = 0;
            // One move changes each count by at most 1, so only those within 2 of the least can matter.
            let is_near = self.surveyed.iter().all(|&row| {
                let (present, before) = (self.occupied[row + word], fewer_than);
                for count in 1..fewer_than.len() {
                    fewer_than[count] = before[count] & present | before[count - 1];
                }
                fewer_than[strays + 3] != 0
            });
            if is_near {
                self.spans.push(Span { word, fewer_than });
            }
        }
    }

    /// For the surveyed position, once a box has gone from one cell to another.
    #[inline]
    pub(super) fn after(&self, strays: usize, from: Cell, to: Cell) -> Option<Nearest> {
        let (from, to) = (self.row(from), self.row(to));
        (strays.saturating_sub(1)..=MAX_STRAYS.min(strays + 1)).find_map(|strays| {
            self.spans.iter().find_map(|Span { word, fewer_than }| {
                let (left, come) = (self.occupied[from + word], self.occupied[to + word]);
                let times = fewer_than[strays]
                    | fewer_than[strays + 1] & (come | !left)
                    | fewer_than[strays + 2] & come & !left;
                times.checked_ilog2().map(|bit| Nearest { strays, time: self.last.min(64 * word + bit as usize) })
            })
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.bytes() + self.occupied.bytes()
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{BitGrid, Direction, Pos};
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::sokoban::tests::for_all;

    const SIDE: usize = 7;

    #[test]
    fn the_nearest_position_is_the_one_that_counting_boxes_gives() {
        let floor = BitGrid::from_fn(SIDE, SIDE, |_| true);
        let numbering = Numbering::round(&floor, 0);
        let cells: Vec<Cell> = Pos::all(SIDE, SIDE).map(|at| numbering.cell(at)).collect();
        let shift = |boxes: &mut [Cell; 6], (index, toward): (usize, Direction)| {
            let push = BoxMove { from: boxes[index], toward };
            let to = numbering.destination(push);
            (cells.contains(&to) && !boxes.contains(&to)).then(|| boxes[index] = to).map(|()| push)
        };
        let shifts = |most: usize| prop::collection::vec((0..6_usize, select(&Direction::ALL[..])), 0..most);
        for_all(300, (shifts(250), shifts(40), 0..250_usize), |(route, wandering, fork)| {
            let start: [Cell; 6] = std::array::from_fn(|index| cells[9 * index]);
            let (mut boxes, mut positions) = (start, vec![start]);
            let play = |way| shift(&mut boxes, way).inspect(|_| positions.push(boxes));
            let pushes: Vec<BoxMove> = route.into_iter().filter_map(play).collect();
            let mut timeline = Timeline::new(&numbering, &mut start.into_iter(), &pushes);

            let (mut boxes, mut strays) = (positions[fork % positions.len()], 0);
            for way in wandering {
                timeline.survey(boxes.into_iter(), strays);
                let Some(push) = shift(&mut boxes, way) else { continue };
                let missing = |there: &[Cell; 6]| boxes.iter().filter(|cell| !there.contains(cell)).count();
                let all =
                    positions.iter().enumerate().rev().map(|(time, there)| Nearest { strays: missing(there), time });
                let nearest = all.min_by_key(|one| one.strays).filter(|one| one.strays <= MAX_STRAYS);
                assert_eq!(timeline.after(strays, push.from, numbering.destination(push)), nearest);
                let Some(nearest) = nearest else { return };
                strays = nearest.strays;
            }
        });
    }
}
