//! Opening an input file, or standard input.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail};
use puzzle_kit::reading::{Encoding, Input};

use super::interrupt;

/// Whether the path is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path as text, unless it stands for standard input.
pub(crate) fn file_name(path: &Path) -> Option<String> {
    (!is_standard_stream(path)).then(|| path.display().to_string())
}

/// What messages call it.
pub(crate) fn name(path: &Path) -> String {
    file_name(path).unwrap_or_else(|| "<stdin>".into())
}

/// The length in bytes, if it is a regular file. Reading one of those never waits for anyone.
pub(crate) fn size(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(if is_standard_stream(path) { Path::new("/dev/stdin") } else { path }).ok()?;
    metadata.is_file().then_some(metadata.len())
}

/// A regular file that several threads can read at once. Standard input begins where it stood when this was opened.
pub(crate) struct SharedFile {
    file: File,
    start: u64,
    pub(crate) size: u64,
}

impl SharedFile {
    pub(crate) fn open(path: &Path) -> Option<Self> {
        let size = size(path)?;
        let mut file = match file_name(path) {
            Some(_) => File::open(path).ok()?,
            #[cfg(unix)]
            None => std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok()?.into(),
            #[cfg(not(unix))]
            None => return None,
        };
        let start = file.stream_position().ok()?;
        Some(Self { file, start, size: size.saturating_sub(start) })
    }

    pub(crate) fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(&self.file, buffer, self.start.saturating_add(offset));
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(&self.file, buffer, self.start.saturating_add(offset));
    }

    /// Leaves nothing for the next program that has the same standard input.
    pub(crate) fn use_up(mut self) {
        _ = self.file.seek(SeekFrom::End(0));
    }
}

/// An input that is open, and not yet decoded.
pub(crate) struct Bytes<'a> {
    name: String,
    source: Box<dyn Read>,
    pub(crate) is_regular: bool,
    before_read: &'a dyn Fn(usize),
    last_count: usize,
}

pub(crate) fn open(path: &Path) -> Result<Bytes<'static>> {
    let source: Box<dyn Read> = match file_name(path) {
        Some(name) if path.is_dir() => bail!("{name} is a folder: name the files in it"),
        Some(name) => Box::new(File::open(path).with_context(|| format!("cannot open {name}"))?),
        None => Box::new(io::stdin()),
    };
    Ok(Bytes { name: name(path), source, is_regular: size(path).is_some(), before_read: &|_| {}, last_count: 0 })
}

impl<'a> Bytes<'a> {
    /// Calls `hook` before each read, with the length of the last one.
    pub(crate) fn before_read(self, hook: &'a dyn Fn(usize)) -> Self {
        Self { before_read: hook, ..self }
    }

    pub(crate) fn decoded(self, encoding: Option<&'static Encoding>) -> Input<'a> {
        let is_regular = self.is_regular;
        Input::new(self.name.clone(), self, encoding).interactive(!is_regular)
    }

    pub(crate) fn undecoded(self) -> Input<'a> {
        Input::undecoded(self.name.clone(), self)
    }
}

impl Read for Bytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)(self.last_count);
        self.last_count = match self.is_regular {
            true => self.source.read(buffer)?,
            false => interrupt::waiting_for_input(|| self.source.read(buffer))?,
        };
        Ok(self.last_count)
    }
}
