//! An input file, or standard input.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use super::decode::decoded;
use super::interrupt;

/// How much of an input's start is kept, and how much more a look ahead reads at a time.
const HEAD: usize = 4096;

/// An input as UTF-8, but for lines in an encoding that nobody named.
pub(crate) struct Input<'a> {
    name: String,
    /// Whether it is a regular file, so that reading on never waits for anyone.
    pub(crate) is_regular: bool,
    pub(crate) is_utf_16: bool,
    source: Box<dyn Read + 'a>,
    /// What was looked at ahead, and is still to be read.
    ahead: Cursor<Vec<u8>>,
    before_read: Option<&'a dyn Fn(&Input)>,
    last_count: usize,
    /// Its first bytes, to guess its game by.
    head: Vec<u8>,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let input = Self::raw(path)?;
        let (source, is_utf_16) = decoded(input.source, encoding);
        Ok(Self { source, is_utf_16, ..input })
    }

    /// The bytes as they are.
    pub(crate) fn raw(path: &Path) -> Result<Self> {
        let name = Self::file_name(path);
        let source: Box<dyn Read> = match &name {
            Some(name) if path.is_dir() => bail!("{name} is a folder: name the files in it"),
            Some(name) => Box::new(File::open(path).with_context(|| format!("cannot open {name}"))?),
            None => Box::new(io::stdin()),
        };
        let input = Self::new(name.unwrap_or_else(|| "<stdin>".into()), source);
        Ok(Self { is_regular: Self::size(path).is_some(), ..input })
    }

    /// Text that is already decoded.
    pub(crate) fn new(name: String, source: Box<dyn Read + 'a>) -> Self {
        Self {
            name,
            is_regular: true,
            is_utf_16: false,
            source,
            ahead: Cursor::default(),
            before_read: None,
            last_count: 0,
            head: Vec::new(),
        }
    }

    /// The path as text, unless it stands for standard input.
    pub(crate) fn file_name(path: &Path) -> Option<String> {
        (path.as_os_str() != "-").then(|| path.display().to_string())
    }

    /// The length in bytes, if it is a regular file.
    pub(crate) fn size(path: &Path) -> Option<u64> {
        let metadata = fs::metadata(if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path }).ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Calls `hook` before each read, which may block unless the input is regular.
    pub(crate) fn before_read(self, hook: &'a dyn Fn(&Input)) -> Self {
        Self { before_read: Some(hook), ..self }
    }

    /// The length of the last read.
    pub(crate) fn last_count(&self) -> usize {
        self.last_count
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn head(&self) -> &[u8] {
        &self.head
    }

    /// The byte at `offset`, before any has been read. It is not used up. An error is left to recur.
    pub(crate) fn peek(&mut self, offset: usize) -> Option<u8> {
        while self.ahead.get_ref().len() <= offset {
            let mut chunk = [0; HEAD];
            let count = self.source.read(&mut chunk).ok().filter(|&count| count > 0)?;
            self.ahead.get_mut().extend_from_slice(&chunk[..count]);
        }
        Some(self.ahead.get_ref()[offset])
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.before_read.inspect(|hook| hook(self));
        self.last_count = match self.ahead.read(buffer)? {
            0 if self.is_regular => self.source.read(buffer)?,
            0 => interrupt::waiting_for_input(|| self.source.read(buffer))?,
            count => count,
        };
        self.head.extend_from_slice(&buffer[..self.last_count.min(HEAD - self.head.len())]);
        Ok(self.last_count)
    }
}
