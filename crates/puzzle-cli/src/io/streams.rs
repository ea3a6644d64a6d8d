//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use puzzle_kit::text::printable;
use same_file::Handle;

pub(crate) fn write_stdout(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write the output")
}

/// The same, but a closed pipe is no error. It is for the commands whose verdict is their exit status.
pub(crate) fn write_stdout_if_open(bytes: &[u8]) -> Result<()> {
    write_stdout(bytes).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// A user's text, with no control characters but a newline after each line.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}

/// Writes a file's worth of text. It keeps its control characters, unless it is going to a terminal.
pub(super) fn write_document(bytes: &[u8]) -> Result<()> {
    if !io::stdout().is_terminal() {
        return write_stdout(bytes);
    }
    write_stdout(printable_lines(&String::from_utf8_lossy(bytes)).as_bytes())
}

/// Writes text to standard output, with its styles only if that is a terminal that wants them.
pub(crate) fn write_styled(text: &str) -> Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => write_stdout(anstream::adapter::strip_str(text).to_string().as_bytes()),
        _ => write_stdout(text.as_bytes()),
    }
}

/// Writes text that may be styled. If even this fails, there is nowhere left to say so.
pub(crate) fn write_stderr(text: &str) {
    if !text.is_empty() {
        _ = anstream::stderr().write_all(text.as_bytes());
    }
}

/// Whether standard output and standard error lead to the same file, pipe or terminal.
pub(crate) fn streams_are_one() -> bool {
    Handle::stdout().is_ok_and(|stdout| Handle::stderr().is_ok_and(|stderr| stdout == stderr))
        || (io::stdout().is_terminal() && io::stderr().is_terminal())
}

/// Whether the terminal says that it cannot move its cursor.
pub(crate) fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
