//! Cutting a judge's file into parts without reading it, so that each thread can read its own.
//!
//! No row begins with a digit, so the next header can be found from anywhere. Each part is read as an input of its own, with
//! a `0 0` after it. If none has a fault or a warning, they hold just the cases of the whole file. A cut that is wrong, or a
//! `0 0` that is early, always causes one.

use std::io::{self, Read};

use grid_core::text::parse_header;

/// What is read at a time to find a header, and the room that one may take.
const PROBE: usize = 4096;
const HEADER: usize = 64;
/// Probes overlap, so that each header is whole in one.
const STRIDE: u64 = (PROBE - HEADER) as u64;
/// A board of so many bytes is passed over by its size. Smaller ones are passed over in bulk.
const LARGE_BOARD: u64 = 32 << 10;

/// Fills some of a buffer from an offset in a file, as `pread` does.
pub type ReadAt<'a> = dyn Fn(&mut [u8], u64) -> io::Result<usize> + Sync + 'a;

/// The bytes from one header to another, or to the end of the file.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    file: &'a ReadAt<'a>,
    start: u64,
    end: Option<u64>,
}

/// Where a header is, and about how many bytes its board has.
#[derive(Clone, Copy)]
struct Header {
    offset: u64,
    board: u64,
}

impl Header {
    /// The one that `text` begins with, if its line ends there.
    fn at(offset: u64, text: &[u8]) -> Option<Self> {
        text.first().filter(|first| first.is_ascii_digit())?;
        let length = text.iter().take(HEADER).position(|byte| matches!(byte, b'\n' | b'\r'))?;
        let (rows @ 1.., cols @ 1..) = parse_header(str::from_utf8(&text[..length]).ok()?)? else { return None };
        Some(Self { offset, board: (rows as u64).saturating_mul(cols as u64).saturating_add(rows as u64) })
    }

    /// Those that begin a line of some `text`, which is at this `offset`.
    fn all_in(text: &[u8], offset: u64) -> impl DoubleEndedIterator<Item = Self> {
        let starts = (1..text.len()).filter(|&start| text[start - 1] == b'\n');
        starts.filter_map(move |start| Self::at(offset + start as u64, &text[start..]))
    }

    /// The next header.
    fn next(self, file: &ReadAt) -> Option<Self> {
        let (mut buffer, mut offset) = ([0; PROBE], self.offset.saturating_add(self.board));
        loop {
            let count = file(&mut buffer, offset).ok().filter(|&count| count > 0)?;
            if let Some(header) = Self::all_in(&buffer[..count], offset).next() {
                return Some(header);
            }
            offset += STRIDE;
        }
    }

    /// A later header, about so many `bytes` on. It looks back from there, so that no answer waits for a huge board after it.
    fn later(self, file: &ReadAt, bytes: u64) -> Option<Self> {
        let mut buffer = [0; PROBE];
        (0..bytes / STRIDE).rev().map(|probes| self.offset + probes * STRIDE).find_map(|offset| {
            let count = file(&mut buffer, offset).ok()?;
            Self::all_in(&buffer[..count], offset).next_back()
        })
    }
}

impl<'a> Part<'a> {
    /// The parts of a file, each one board or at most about so many `bytes`. There are none unless it begins with a header.
    pub fn all(file: &'a ReadAt<'a>, bytes: u64) -> impl Iterator<Item = Self> {
        let mut head = [0; HEADER];
        let mut next = file(&mut head, 0).ok().and_then(|count| Header::at(0, &head[..count]));
        std::iter::from_fn(move || {
            let first = next?;
            let later = (first.board < LARGE_BOARD).then(|| first.later(file, bytes)).flatten();
            next = later.or_else(|| first.next(file));
            // Each part takes some setting up, so large boards go together while they fit.
            let fits = |header: &Header| header.offset.saturating_add(header.board) <= first.offset + bytes;
            while let Some(header) = next.filter(|header| header.board >= LARGE_BOARD && fits(header)) {
                next = header.next(file);
            }
            Some(Self { file, start: first.offset, end: next.map(|header| header.offset) })
        })
    }

    /// Its length, in a file of this `size`.
    pub fn bytes(&self, size: u64) -> u64 {
        self.end.unwrap_or(size).saturating_sub(self.start)
    }

    /// Its text, as a whole input.
    pub(crate) fn text(self) -> impl Read {
        let last_line = if self.end.is_some() { &b"0 0\n"[..] } else { b"" };
        Rest(self.file, self.start).take(self.bytes(u64::MAX)).chain(last_line)
    }
}

/// A file from an offset on.
struct Rest<'a>(&'a ReadAt<'a>, u64);

impl Read for Rest<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(file, offset) = self;
        file(buffer, *offset).inspect(|&count| *offset += count as u64)
    }
}
