//! Reading a certificate's lines, word by word.

use std::str::FromStr;

use crate::invalid::{Cause, Invalid};

/// Names a character that would otherwise look like a space, or like nothing at all.
pub(crate) fn check_characters(text: &str) -> Result<(), Invalid> {
    let cause = "a certificate has only printable ASCII, in lines that end in LF or CRLF";
    let stray = |(text, line): (&str, usize)| {
        let index = text.find(|found: char| !found.is_ascii_graphic() && found != ' ' && found != '\t')?;
        Some(Invalid { line, column: index + 1, cause })
    };
    text.lines().zip(1..).find_map(stray).map_or(Ok(()), Err)
}

/// A line, and how much of it has been read.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    number: usize,
    pub(crate) text: &'a str,
    rest: &'a str,
}

/// The lines that are still to be read.
pub(crate) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text.trim_ascii_end(), number: 0 }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next line that is not blank. At the end of the text, it is an empty one.
    pub(crate) fn next_line(&mut self) -> Line<'a> {
        loop {
            let line = self.cut();
            if !line.text.is_empty() || self.is_at_end() {
                return line;
            }
        }
    }

    /// The next line, if it is a row of a board: one that is not blank, and does not begin with a keyword.
    pub(crate) fn next_row(&mut self) -> Option<Line<'a>> {
        let is_row = self.rest.starts_with(|first: char| !first.is_ascii_lowercase());
        is_row.then(|| self.cut()).filter(|line| !line.text.is_empty())
    }

    fn cut(&mut self) -> Line<'a> {
        let (text, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        (self.rest, self.number) = (rest, self.number + 1);
        Line { number: self.number, text: text.trim_ascii_end(), rest: text.trim_ascii() }
    }
}

impl<'a> Line<'a> {
    /// A fault of the whole line.
    pub(crate) fn fault(&self, cause: Cause) -> Invalid {
        Invalid { line: self.number, column: 1, cause }
    }

    /// A fault at the next word.
    pub(crate) fn fault_here(&self, cause: Cause) -> Invalid {
        Invalid { column: self.text.len() - self.rest.len() + 1, ..self.fault(cause) }
    }

    fn peek(&self) -> &'a str {
        self.rest.split_ascii_whitespace().next().unwrap_or_default()
    }

    pub(crate) fn word(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = self.rest[word.len()..].trim_ascii_start();
        word
    }

    /// Reads the next word if it is this one.
    pub(crate) fn take(&mut self, word: &str) -> bool {
        self.peek() == word && self.word() == word
    }

    pub(crate) fn expect(&mut self, word: &str, otherwise: Cause) -> Result<(), Invalid> {
        if self.take(word) { Ok(()) } else { Err(self.fault_here(otherwise)) }
    }

    pub(crate) fn finish(&mut self) -> Result<(), Invalid> {
        self.expect("", "expected the end of the line")
    }

    pub(crate) fn number<T: FromStr>(&mut self) -> Result<T, Invalid> {
        let number = self.peek().parse().map_err(|_| self.fault_here("expected a whole number, of 32 bits at most"))?;
        self.word();
        Ok(number)
    }

    /// Reads the number of one of so `many` things, which are counted from 0.
    pub(crate) fn index(&mut self, many: usize) -> Result<usize, Invalid> {
        let (before, index) = (*self, self.number::<u32>()? as usize);
        if index < many { Ok(index) } else { Err(before.fault_here("nothing so far has this number")) }
    }

    /// Reads items up to the next keyword, or the end of the line.
    pub(crate) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Invalid>) -> Result<Vec<T>, Invalid> {
        let mut items = Vec::new();
        while self.rest.starts_with(|first: char| !first.is_ascii_lowercase()) {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
