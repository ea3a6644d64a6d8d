//! Errors and warnings that point at their place in the input.

use std::fmt;

/// A cause `C` and the place in the input that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic<C>(Box<Details<C>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details<C> {
    cause: C,
    line: usize,
    column: usize,
    excerpt: String,
    caret: usize,
    title: Option<String>,
}

impl<C> Diagnostic<C> {
    /// Points at `column` of `text`, which is the input's line `line`. Both count from 1.
    #[cold]
    pub fn new(cause: C, line: usize, column: usize, text: &str) -> Self {
        const WIDTH: usize = 100;
        let before = column.saturating_sub(1);
        let skipped = if before < WIDTH { 0 } else { before - WIDTH / 2 };
        let excerpt = text.chars().skip(skipped).take(WIDTH).collect();
        Self(Box::new(Details { cause, line, column, excerpt, caret: before - skipped, title: None }))
    }

    /// Names the puzzle that it is about.
    #[must_use]
    pub fn with_title(mut self, title: Option<String>) -> Self {
        self.0.title = title;
        self
    }

    /// The same place, with the cause converted.
    pub fn map<D>(self, convert: impl FnOnce(C) -> D) -> Diagnostic<D> {
        let Details { cause, line, column, excerpt, caret, title } = *self.0;
        Diagnostic(Box::new(Details { cause: convert(cause), line, column, excerpt, caret, title }))
    }

    /// What is wrong.
    pub fn cause(&self) -> &C {
        &self.0.cause
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The line, cut to the part round the column, and how many of its characters precede the column.
    pub fn excerpt(&self) -> (&str, usize) {
        (&self.0.excerpt, self.0.caret)
    }

    /// The title of the puzzle, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }
}

impl<C: fmt::Display> fmt::Display for Diagnostic<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.cause())
    }
}

impl<C: fmt::Debug + fmt::Display> std::error::Error for Diagnostic<C> {}

const FALLBACK_ENCODING: &str = if cfg!(feature = "encoding") { "Windows-1252" } else { "Latin-1" };

/// What can be wrong with an input, whatever the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TextFault {
    #[error("cannot read: {0}")]
    Io(String),
    #[error("this is a binary file, not text")]
    Binary,
    #[error("the line is longer than {limit} bytes")]
    LongLine { limit: usize },
    #[error("more than {limit} bytes of text that is no part of a puzzle")]
    TooMuchText { limit: usize },
    #[error("no puzzle in the input")]
    NoPuzzle,
    #[error("more than one puzzle, where one was expected")]
    ManyPuzzles,
    #[error("expected a header `ROWS COLUMNS` of two positive numbers, or `0 0`")]
    BadHeader,
    #[error("the board is too large: the limit is {side} cells a side and {cells} cells in all")]
    TooLarge { side: usize, cells: usize },
    #[error("the row is too short: it has {found} cells, not {expected}")]
    ShortRow { found: usize, expected: usize },
    #[error("the row is too long: it has {found} cells, not {expected}")]
    LongRow { found: usize, expected: usize },
    #[error(
        "the row has {rows} cells, not {cols}: is the header swapped? It is `ROWS COLUMNS`, so try `{cols} {rows}`"
    )]
    SwappedHeader { rows: usize, cols: usize },
    #[error("too few rows: the header promises {expected}, but the board ends after {found}")]
    TooFewRows { found: usize, expected: usize },
    #[error("too many rows, or a missing header: the board above was to end after row {expected}")]
    TooManyRows { expected: usize },
    #[error("nearly all the cells stand apart: put just one space, comma or tab between all of them, or none")]
    CellsApart,
    #[error("the empty line above this row may or may not be a row of void: remove it, or write it as `#`")]
    EmptyRow,
    #[error("the text after `0 0` is ignored")]
    TextAfterEnd,
    #[error("this line is not UTF-8, so lines like it are read as {FALLBACK_ENCODING}")]
    NotUtf8,
    #[error("{count} {side}, but there must be from {least} to {most}")]
    SizeOutOfRange { count: usize, side: &'static str, least: usize, most: usize },
    #[error("the header must be just `{rows} {cols}`")]
    UntidyHeader { rows: usize, cols: usize },
    #[error("{}", stray(*character))]
    Stray { character: char },
    #[error("an empty line")]
    EmptyLine,
    #[error("the first and last rows and columns must be all `#`")]
    GapInBorder,
    #[error("the last line does not end with a newline")]
    NoNewline,
    #[error("the input does not end with `0 0`")]
    NoEnd,
    #[error("nothing may follow `0 0`")]
    PastEnd,
    #[error("too many cases: the most is {most}")]
    TooManyCases { most: usize },
}

fn stray(character: char) -> String {
    match character {
        '\r' => "a carriage return: lines must end in LF alone, here and in any later line".into(),
        '\u{feff}' => "a byte-order mark: save the file without one".into(),
        '\0' => "a zero byte: the file must be plain ASCII, not UTF-16".into(),
        char::REPLACEMENT_CHARACTER => "a byte that is not ASCII".into(),
        _ => format!("a stray character {character:?}"),
    }
}

/// Refuses a board that is past a game's limits on a `side` or on its `cells` in all.
#[inline]
pub fn check_size(rows: usize, cols: usize, side: usize, cells: usize) -> Result<(), TextFault> {
    let fits = rows.max(cols) <= side && rows.saturating_mul(cols) <= cells;
    if fits { Ok(()) } else { Err(TextFault::TooLarge { side, cells }) }
}

/// The only puzzle that a reader yields: the core of each puzzle's `FromStr`.
pub fn exactly_one<P, F: From<TextFault>>(
    mut puzzles: impl Iterator<Item = Result<P, Diagnostic<F>>>,
) -> Result<P, Diagnostic<F>> {
    let fail = |fault: TextFault| Err(Diagnostic::new(fault.into(), 1, 1, ""));
    let puzzle = puzzles.next().unwrap_or_else(|| fail(TextFault::NoPuzzle))?;
    match puzzles.next() {
        Some(next) => next.and_then(|_| fail(TextFault::ManyPuzzles)),
        None => Ok(puzzle),
    }
}
