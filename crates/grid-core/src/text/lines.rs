//! Lines from a stream, whatever ends them.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use super::{Diagnostic, TextFault};

/// Bytes kept readable past the end of the data, so that a vector load may overrun a row.
pub(super) const OVERRUN: usize = 64;
/// The most that one read asks for: small enough to stay in the cache.
const CHUNK: usize = 64 << 10;

/// Bytes as text: UTF-8 where they are valid as that. Otherwise they are Latin-1 or, with the `encoding`
/// feature, Windows-1252, which has quotes and dashes where Latin-1 has control characters.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "encoding")]
    let fallback = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
    #[cfg(not(feature = "encoding"))]
    let fallback = |_| bytes.iter().copied().map(char::from).collect();
    str::from_utf8(bytes).map_or_else(fallback, Cow::Borrowed)
}

/// Whether a character leaves no trace in an editor. Ctrl-Z ends some DOS files.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// One line, without its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    number: usize,
    text: String,
}

impl Line {
    /// The line `number`, counted from 1.
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into() }
    }

    /// The lines of a text, from the first that can be seen to the last.
    #[doc(hidden)]
    pub fn all_visible(text: &str) -> Vec<Self> {
        let lines = text.split('\n').zip(1..).map(|(row, number)| Self::new(number, row));
        let mut lines: Vec<Self> = lines.skip_while(|line| line.content().is_empty()).collect();
        while lines.pop_if(|last| last.content().is_empty()).is_some() {}
        lines
    }

    /// Its number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// All of its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text without the invisible characters at either end.
    pub fn content(&self) -> &str {
        self.text.trim_matches(is_invisible)
    }

    /// How many invisible characters precede the content.
    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|&character| is_invisible(character)).count()
    }

    /// Points at the character `offset` places into the content.
    pub fn point<C>(&self, offset: usize, cause: impl Into<C>) -> Diagnostic<C> {
        Diagnostic::new(cause.into(), self.number, self.indent() + offset + 1, &self.text)
    }
}

/// A place to come back to: see [`Lines::mark`].
#[derive(Debug)]
pub struct Mark {
    offset: usize,
    number: usize,
    after_cr: bool,
}

/// Splits a stream at LF, CRLF or CR, and never reads further than the line that was asked for needs.
#[derive(Debug)]
pub struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    /// The unread data is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// How many bytes of the stream precede the buffer.
    dropped: usize,
    /// The offset in the stream from which data must be kept for a mark.
    kept: Option<usize>,
    number: usize,
    /// The last line ended in CR, so an LF that comes next is part of that end.
    after_cr: bool,
    exhausted: bool,
    has_fallen_back: bool,
    /// The first line that was not UTF-8, until it is reported.
    warning: Option<Diagnostic<TextFault>>,
}

impl Lines<io::Empty> {
    /// Reads a `text` that comes after so many lines.
    pub(super) fn resume(mut text: Vec<u8>, lines_before: usize) -> Self {
        let end = text.len();
        text.resize(end + OVERRUN, 0);
        Self { buffer: text, end, number: lines_before, exhausted: true, ..Self::new(io::empty()) }
    }
}

impl<R: Read> Lines<R> {
    /// The longest line accepted, in bytes.
    pub const MAX_LINE: usize = 16 << 20;
    /// The most text accepted between puzzles, in bytes.
    pub const MAX_FILLER: usize = 4 << 20;

    /// Reads from `source`, which needs no buffering of its own.
    pub fn new(source: R) -> Self {
        let buffer = vec![0; OVERRUN];
        Self {
            source,
            buffer,
            start: 0,
            end: 0,
            dropped: 0,
            kept: None,
            number: 0,
            after_cr: false,
            exhausted: false,
            has_fallen_back: false,
            warning: None,
        }
    }

    /// The next line, less any byte-order mark, or `None` at the end.
    pub fn next_line<F: From<TextFault>>(&mut self) -> Result<Option<Line>, Diagnostic<F>> {
        let mut searched = 0;
        let length = loop {
            self.finish_crlf();
            let unread = &self.buffer[self.start..self.end];
            if let Some(found) = memchr::memchr3(b'\n', b'\r', 0, &unread[searched..]) {
                break searched + found;
            }
            searched = unread.len();
            if searched > Self::MAX_LINE {
                return Err(self.fault(TextFault::LongLine { limit: Self::MAX_LINE }));
            }
            if !self.refill().map_err(|fault| self.fault(fault))? {
                break searched;
            }
        };
        let (bytes, rest) = self.buffer[self.start..self.end].split_at(length);
        match rest.first() {
            None if bytes.is_empty() => return Ok(None),
            Some(0) => return Err(self.fault(TextFault::Binary)),
            ending => self.after_cr = ending == Some(&b'\r'),
        }
        self.start += length + rest.len().min(1);
        self.number += 1;
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        let text = decode(bytes);
        if matches!(text, Cow::Owned(_)) && !std::mem::replace(&mut self.has_fallen_back, true) {
            let column = bytes.iter().take_while(|byte| byte.is_ascii()).count() + 1;
            self.warning = Some(Diagnostic::new(TextFault::NotUtf8, self.number, column, &text));
        }
        Ok(Some(Line::new(self.number, text)))
    }

    /// Passes over a line that could not be read, however long it is.
    #[doc(hidden)]
    pub fn skip_line<F: From<TextFault>>(&mut self) -> Result<(), Diagnostic<F>> {
        loop {
            if let Some(length) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.end]) {
                self.after_cr = self.buffer[self.start + length] == b'\r';
                self.start += length + 1;
                break;
            }
            self.start = self.end;
            if !self.refill().map_err(|fault| self.fault(fault))? {
                break;
            }
        }
        self.number += 1;
        Ok(())
    }

    /// A warning at the first line that was not UTF-8. It is given once.
    pub fn warning<F: From<TextFault>>(&mut self) -> Option<Diagnostic<F>> {
        self.warning.take().map(|warning| warning.map(F::from))
    }

    /// The next line that is not empty to the eye, or `None` at the end.
    pub fn next_visible<F: From<TextFault>>(&mut self) -> Result<Option<Line>, Diagnostic<F>> {
        self.next_unless(|line| line.content().is_empty())
    }

    /// The next line, after any that are filler.
    pub(super) fn next_unless<F: From<TextFault>>(
        &mut self,
        is_filler: impl Fn(&Line) -> bool,
    ) -> Result<Option<Line>, Diagnostic<F>> {
        let began = self.offset();
        loop {
            match self.next_line()? {
                Some(line) if is_filler(&line) => self.limit_filler(began)?,
                line => return Ok(line),
            }
        }
    }

    /// Fails if more than [`MAX_FILLER`](Self::MAX_FILLER) bytes were read since the offset `began`.
    pub fn limit_filler<F: From<TextFault>>(&self, began: usize) -> Result<(), Diagnostic<F>> {
        if self.offset() - began <= Self::MAX_FILLER {
            return Ok(());
        }
        Err(Diagnostic::new(TextFault::TooMuchText { limit: Self::MAX_FILLER }.into(), self.number, 1, ""))
    }

    /// How many bytes the lines so far took up.
    pub fn offset(&self) -> usize {
        self.dropped + self.start
    }

    /// Keeps all that is read from here on, until [`rewind`](Self::rewind). Marks do not nest.
    pub fn mark(&mut self) -> Mark {
        self.kept = Some(self.offset());
        Mark { offset: self.offset(), number: self.number, after_cr: self.after_cr }
    }

    /// Goes back to the latest mark, to read the same lines again.
    pub fn rewind(&mut self, mark: Mark) {
        (self.start, self.number, self.after_cr) = (mark.offset - self.dropped, mark.number, mark.after_cr);
        self.kept = None;
    }

    /// Makes the input end with what has already been read from the source.
    pub(super) fn stop_reading(&mut self) {
        self.exhausted = true;
    }

    /// Whether a line has not been UTF-8.
    pub(super) fn has_fallen_back(&self) -> bool {
        self.has_fallen_back
    }

    /// The number of the last line read.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// The unread bytes followed by [`OVERRUN`] meaningless ones, and the count of the former.
    #[inline]
    pub(super) fn window(&mut self) -> (&[u8], usize) {
        self.finish_crlf();
        (&self.buffer[self.start..self.end + OVERRUN], self.end - self.start)
    }

    /// Passes over whole lines that the caller read in the [`window`](Self::window).
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines;
    }

    #[inline]
    fn finish_crlf(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    fn fault<F: From<TextFault>>(&self, fault: TextFault) -> Diagnostic<F> {
        Diagnostic::new(fault.into(), self.number + 1, 1, "")
    }

    /// Reads more, and says whether there was any.
    fn refill(&mut self) -> Result<bool, TextFault> {
        if self.exhausted {
            return Ok(false);
        }
        let spent = self.kept.map_or(self.start, |offset| offset - self.dropped);
        if spent > 0 {
            self.buffer.copy_within(spent..self.end, 0);
            (self.start, self.end, self.dropped) = (self.start - spent, self.end - spent, self.dropped + spent);
        }
        // Reads start small, so that a short input touches little memory.
        let wanted = (4 * (self.dropped + self.end)).clamp(4 << 10, CHUNK);
        if self.buffer.len() < self.end + wanted + OVERRUN {
            self.buffer.resize(self.end + wanted + OVERRUN, 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..][..wanted]) {
                Ok(count) => {
                    self.end += count;
                    self.exhausted = count == 0;
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(TextFault::Io(error.to_string())),
            }
        }
    }
}
