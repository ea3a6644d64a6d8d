#![doc = include_str!("../README.md")]

mod allowance;
mod board;
mod bound;
mod detours;
mod invalid;
mod lemma;
mod lone_box;
mod proof;
mod search;
mod set;
mod text;

use board::{Board, MAX_SIDE};
use bound::Bound;
pub use invalid::Invalid;
use invalid::require;
use proof::Proof;
use text::{Line, Lines};

/// The most bytes that a certificate may have.
pub const MAX_BYTES: usize = 32 << 20;

/// What a valid certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// The rows of the level that it is about.
    pub board: Vec<String>,
    /// What is true of that level.
    pub claim: Claim,
}

/// What a certificate says of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// No route wins.
    Impossible,
    /// A route wins with this many pushes, and none with fewer.
    LeastPushes(u32),
}

/// Checks a certificate. Whatever the text, it ends within a fixed amount of work and memory.
pub fn verify(text: &str) -> Result<Theorem, Invalid> {
    if text.len() > MAX_BYTES {
        return Err(Invalid { line: 1, column: 1, cause: "it is longer than 32 MiB" });
    }
    text::check_characters(text)?;
    let mut lines = Lines::new(text);
    let mut first = lines.next_line();
    first.expect("pushbox-certificate", "expected `pushbox-certificate`, with which a certificate begins")?;
    first.expect("1", "this checker knows only version 1 of the format")?;
    first.finish()?;
    let (rows, board) = read_board(&mut lines)?;
    let claim = read_claim(&mut lines, &board)?;

    // Each push moves a box to the other colour of the chessboard, and all wins leave the boxes on the same cells. So the
    // pushes of any two wins differ by an even number, and it is enough that each has at least the claim less one.
    let target = match claim {
        Claim::Impossible => Bound::Lost,
        Claim::LeastPushes(pushes) => Bound::AtLeast(i64::from(pushes) - 1),
    };
    if target <= Bound::ZERO || board.is_cut_off {
        lines.next_line().expect("", "expected the end of the certificate, as this claim needs no proof")?;
    } else {
        let mut proof = Proof::new(&board, lines.next_line())?;
        let mut line = lines.next_line();
        while !lines.is_at_end() {
            proof.add(line)?;
            line = lines.next_line();
        }
        proof.conclude(line, target)?;
    }
    Ok(Theorem { board: rows.into_iter().map(String::from).collect(), claim })
}

fn read_board<'a>(lines: &mut Lines<'a>) -> Result<(Vec<&'a str>, Board), Invalid> {
    let (mut heading, mut rows) = (lines.next_line(), Vec::new());
    heading.expect("board", "expected `board`")?;
    heading.finish()?;
    while let Some(row @ Line { text, .. }) = lines.next_row() {
        if let Some(index) = text.find(|tile| !"#@+$*. -".contains(tile)) {
            return Err(Invalid {
                column: index + 1,
                ..row.fault("a board has only the tiles # @ + $ * . - and space")
            });
        }
        let fits = rows.len() < MAX_SIDE && text.len() <= MAX_SIDE;
        require(fits, "a board has at most 100 rows and 100 columns").map_err(|cause| row.fault(cause))?;
        rows.push(text);
    }
    let board = Board::new(&rows).map_err(|cause| heading.fault(cause))?;
    Ok((rows, board))
}

/// Reads the claim. If it has a route, that is replayed, which proves one half of it.
fn read_claim(lines: &mut Lines, board: &Board) -> Result<Claim, Invalid> {
    let mut line = lines.next_line();
    if line.take("impossible") {
        return line.finish().map(|()| Claim::Impossible);
    }
    line.expect("least-pushes", "expected `least-pushes` or `impossible`")?;
    let claimed = line.number()?;
    line.finish()?;

    let mut line = lines.next_line();
    line.expect("route", "expected `route`")?;
    let pushes = board.replay(line.word()).map_err(|cause| line.fault(cause))?;
    require(pushes == claimed, "the route does not have the pushes that are claimed")
        .map_err(|cause| line.fault(cause))?;
    line.finish().map(|()| Claim::LeastPushes(claimed))
}
