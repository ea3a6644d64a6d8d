//! The maze at a byte a cell inside a border, and the player's walks on it.

use grid_core::{Direction, Pos};

use super::course::{Cell, Choice, NEVER, Walking};
use crate::maze::model::Maze;
use crate::route::Step;
use crate::sides::{BySide, Sides, direction_of};

pub(super) const FLOOR: u8 = 0;
pub(super) const WALL: u8 = 1;
pub(super) const BORDER: u8 = 2;
/// During a walk, a cell that is reached holds this plus the direction that it was entered in.
const WALKED: u8 = 4;

/// Eight cells, for each byte of a row of floor bits.
const EIGHT_CELLS: [[u8; 8]; 256] = {
    let mut table = [[WALL; 8]; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        if (bit / 8) >> (bit % 8) & 1 == 1 {
            table[bit / 8][bit % 8] = FLOOR;
        }
        bit += 1;
    }
    table
};

/// Its cells are numbered in reading order, border included.
#[derive(Debug, Default)]
pub(super) struct Ground {
    pub(super) cells: Vec<u8>,
    pub(super) width: usize,
    queue: Vec<u32>,
}

/// Makes `buffer` all zeros. A larger one comes fresh from the system, where untouched pages are free.
/// That holds only for plain integers and arrays of them.
pub(super) fn zero<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) {
    if buffer.len() < length {
        *buffer = vec![T::default(); length];
    } else {
        buffer[..length].fill(T::default());
    }
}

impl Ground {
    pub(super) fn load(&mut self, maze: &Maze) {
        let (rows, cols) = (maze.rows(), maze.cols());
        self.width = cols + 2;
        self.cells.clear();
        self.cells.resize((rows + 2) * self.width + 8, BORDER);
        for row in 0..rows {
            let (words, cells) = (maze.floor.row_words(row), &mut self.cells[(row + 1) * self.width + 1..]);
            for (cells, word) in cells.as_chunks_mut::<8>().0[..cols.div_ceil(8)].chunks_mut(8).zip(words) {
                for (cells, bits) in cells.iter_mut().zip(word.to_le_bytes()) {
                    *cells = EIGHT_CELLS[usize::from(bits)];
                }
            }
            cells[cols..][..8].fill(BORDER);
        }
        if self.queue.len() < self.cells.len() {
            self.queue = vec![0; self.cells.len()];
        }
    }

    pub(super) fn cell(&self, at: Pos) -> Cell {
        Cell((at.row as usize + 1) * self.width + at.col as usize + 1)
    }

    #[inline]
    pub(super) fn pos(&self, cell: Cell) -> Pos {
        let (cell, width) = (cell.0 as u32, self.width as u32);
        Pos::new((cell / width) as i32 - 1, (cell % width) as i32 - 1)
    }

    /// What a step adds to a cell's number, wrapping.
    #[inline]
    fn offsets(&self) -> BySide<usize> {
        BySide([self.width.wrapping_neg(), self.width, usize::MAX, 1])
    }

    #[inline]
    pub(super) fn step(&self, cell: Cell, toward: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.offsets()[toward]))
    }

    #[inline]
    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.cells[cell.0] == FLOOR
    }

    /// The sides of the cell that are floor.
    #[inline]
    pub(super) fn open_sides(&self, cell: Cell) -> Sides {
        Sides::from_fn(|side| self.is_floor(self.step(cell, side)))
    }

    /// See [`Course::choose`](super::course::Course::choose).
    pub(super) fn choose(
        &mut self,
        Cell(from): Cell,
        box_at: Cell,
        mut after: BySide<Walking>,
        mut best: Choice,
        steps: Option<&mut Vec<Step>>,
    ) -> Choice {
        let behind = BySide::from_fn(|push| self.step(box_at, push.opposite()).0);
        let offsets = self.offsets();
        let (cells, queue) = (&mut self.cells[..], &mut self.queue[..]);
        cells[box_at.0] = WALL;
        cells[from] = WALKED;
        queue[0] = from as u32;

        // 1. Search a layer at a time, until a longer walk could not be the best.
        let (mut head, mut tail, mut walked) = (0, 1, 0);
        while head < tail {
            let mut may_improve = false;
            for push in Direction::ALL {
                if cells[behind[push]] >= WALKED {
                    best = best.min(Choice::new(walked + after[push], push));
                    after[push] = NEVER;
                }
                may_improve |= Choice::new(walked + 1 + after[push], push) < best;
            }
            if !may_improve {
                break;
            }
            let layer = head..tail;
            head = tail;
            for index in layer {
                let cell = queue[index] as usize;
                for (mark, offset) in (WALKED..).zip(offsets.0) {
                    let next = cell.wrapping_add(offset);
                    let is_new = cells[next] == FLOOR;
                    cells[next] |= u8::from(is_new) * mark;
                    queue[tail] = next as u32;
                    tail += usize::from(is_new);
                }
            }
            walked += 1;
        }

        // 2. Read the walk back from its end.
        if let Some(steps) = steps.filter(|_| best != Choice::NONE) {
            let (first, mut cell) = (steps.len(), behind[best.push()]);
            while cell != from {
                let toward = direction_of((cells[cell] - WALKED).into());
                steps.push(Step::Walk(toward));
                cell = cell.wrapping_sub(offsets[toward]);
            }
            steps[first..].reverse();
        }

        // 3. Wipe the marks.
        queue[..tail].iter().for_each(|&cell| cells[cell as usize] = FLOOR);
        cells[box_at.0] = FLOOR;
        best
    }
}
