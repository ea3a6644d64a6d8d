//! The judges' format: `#` rock, `.` floor, `S` player, `B` box, `T` target.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use grid_core::text::{Excerpt, Framed, Lines, Statement, Tiles, Validation, exactly_one, read_rows, write_rows};
use grid_core::{BitGrid, Pos};

use super::{Fault, Maze, ParseError};

const MARKS: [char; 3] = ['S', 'B', 'T'];

#[derive(Clone, Copy, Debug, Default)]
struct Marks([Option<Pos>; 3]);

impl grid_core::text::Marks for Marks {
    type Puzzle = Maze;
    type Fault = Fault;

    const SHADED: Option<u8> = None;
    const MAX_SIDE: usize = Maze::MAX_SIDE;
    const MAX_CELLS: usize = Maze::MAX_CELLS;

    #[inline]
    fn mark(&mut self, tile: char, at: Pos) -> Result<(), Fault> {
        let mark = tile.to_ascii_uppercase();
        // The marks come in any order, so no branch may depend on which this is.
        let index = usize::from(mark == MARKS[1]) + 2 * usize::from(mark == MARKS[2]);
        if mark != MARKS[index] {
            return Err(Fault::UnknownTile { tile });
        }
        self.0[index].replace(at).map_or(Ok(()), |_| Err(Fault::Repeated { mark }))
    }

    #[inline]
    fn finish(self, floor: BitGrid, _shaded: BitGrid) -> Result<Maze, Fault> {
        let find = |index: usize| self.0[index].ok_or(Fault::Missing { mark: MARKS[index] });
        Ok(Maze { floor, player: find(0)?, box_at: find(1)?, target: find(2)? })
    }
}

/// What POJ 1475 promises: up to 20 cells a side.
pub fn statement() -> Statement {
    Statement::new(1..=20, false)
}

/// Holds a judge's input to a statement, byte for byte.
pub fn validate(source: impl Read, statement: &Statement) -> Validation<Fault> {
    statement.validate::<Marks>(source)
}

/// Reads mazes from a stream, one at a time. A bad maze ends the stream.
#[derive(Debug)]
pub struct Reader<R>(Framed<R, Marks>);

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffering of its own.
    pub fn new(source: R) -> Self {
        Self::with_tiles(source, Tiles::default())
    }

    /// Reads mazes whose rows are in another alphabet.
    pub fn with_tiles(source: R, tiles: Tiles) -> Self {
        Self(Framed::new(Lines::new(source)).with_tiles(tiles))
    }

    /// Whether the stream is known to be over. After an error, it says that the rest is lost.
    pub fn has_ended(&self) -> bool {
        self.0.has_ended()
    }

    /// Takes back a maze that is done with, so that the next needs no new memory.
    #[inline]
    #[doc(hidden)]
    pub fn recycle(&mut self, maze: Maze) {
        self.0.recycle(maze.floor, BitGrid::default());
    }

    /// Passes over some whole mazes without reading them, so that a reader on another thread can. See
    /// [`Framed::excerpt`].
    #[doc(hidden)]
    pub fn excerpt(&mut self) -> Option<Excerpt> {
        self.0.excerpt()
    }

    /// The warnings since the last call. Text after `0 0` is reported once the mazes have run out;
    /// unless `may_wait`, only if it has already arrived.
    pub fn warnings(&mut self, may_wait: bool) -> Vec<ParseError> {
        self.0.warning().into_iter().chain(self.0.leftover(may_wait)).collect()
    }
}

#[doc(hidden)]
impl From<Excerpt> for Reader<io::Empty> {
    fn from(excerpt: Excerpt) -> Self {
        Self(excerpt.into())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Maze, ParseError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl Maze {
    /// Reads a text that is just a maze: every line is a row, and none is taken for a title.
    pub fn from_rows(text: &str) -> Result<Self, ParseError> {
        read_rows::<Marks>(text)
    }
}

impl FromStr for Maze {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        exactly_one(Reader::new(text.as_bytes()))
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.rows(), self.cols(), |at| {
            match [self.player, self.box_at, self.target].iter().position(|&mark| mark == at) {
                Some(index) => MARKS[index],
                None if self.floor.contains(at) => '.',
                None => '#',
            }
        })
    }
}
