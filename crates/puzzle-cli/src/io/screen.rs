//! The whole terminal, taken over for a while. It is given back however the process ends, short of a kill.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::interrupt::ENDING_SIGNALS;
use super::streams::write_stdout;

/// The rows and columns of a terminal that does not say.
const USUAL_SIZE: (usize, usize) = (24, 80);

/// What is to be printed when the terminal is given back. It is `None` once that is done.
static PARTING: Mutex<Option<Vec<u8>>> = Mutex::new(None);

pub(crate) struct Screen {
    events: Receiver<io::Result<Event>>,
    /// The shell's status for the signal that came, or 0.
    signalled: Arc<AtomicUsize>,
    has_colour: bool,
    /// The lines that it shows.
    shown: Vec<String>,
}

/// Standard output, unless that goes elsewhere.
fn output() -> Box<dyn Write> {
    if io::stdout().is_terminal() { Box::new(io::stdout()) } else { Box::new(io::stderr()) }
}

/// Restores the terminal and prints the parting text, the first time that it is called.
fn give_back() -> Result<()> {
    let Some(text) = PARTING.lock().unwrap_or_else(PoisonError::into_inner).take() else { return Ok(()) };
    // The terminal may be gone, and the text must still be written.
    _ = execute!(output(), EnableLineWrap, Show, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
    write_stdout(&text)
}

impl Screen {
    /// Whether there is a terminal to draw on.
    pub(crate) fn is_available() -> bool {
        let is_able = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        is_able && (io::stdout().is_terminal() || io::stderr().is_terminal())
    }

    pub(crate) fn open() -> Result<Self> {
        let signalled = Arc::new(AtomicUsize::new(0));
        for &signal in ENDING_SIGNALS {
            signal_hook::flag::register_usize(signal, Arc::clone(&signalled), 128 + signal as usize)?;
        }
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            _ = give_back();
            report(panic);
            std::process::exit(101);
        }));
        let choice = match io::stdout().is_terminal() {
            true => anstream::AutoStream::choice(&io::stdout()),
            false => anstream::AutoStream::choice(&io::stderr()),
        };

        terminal::enable_raw_mode().context("there is no terminal to read keys from")?;
        *PARTING.lock().unwrap_or_else(PoisonError::into_inner) = Some(Vec::new());
        let (sender, events) = mpsc::channel();
        let screen = Self { events, signalled, has_colour: choice != anstream::ColorChoice::Never, shown: Vec::new() };
        execute!(output(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        // A read never returns once the terminal is gone, so it has a thread that nothing waits for.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(screen)
    }

    /// Rows and columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        let size = terminal::size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0);
        size.map_or(USUAL_SIZE, |(cols, rows)| (rows.into(), cols.into()))
    }

    /// The exit status, if a signal has come.
    pub(crate) fn signal(&self) -> Option<u8> {
        Some(self.signalled.load(SeqCst) as u8).filter(|&status| status != 0)
    }

    /// The next key or change of size, if one comes within `wait`.
    pub(crate) fn event(&mut self, wait: Duration) -> Result<Option<Event>> {
        let event = match self.events.recv_timeout(wait) {
            Ok(event) => event.context("cannot read the keys")?,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("cannot read the keys"),
        };
        if matches!(event, Event::Resize(..)) {
            self.shown.clear();
        }
        Ok(Some(event))
    }

    /// Shows a line on each row. Only those that have changed are written.
    pub(crate) fn draw(&mut self, lines: Vec<String>) -> Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in lines.iter().enumerate().filter(|&(row, line)| self.shown.get(row) != Some(line)) {
            let text = if self.has_colour { line.clone() } else { anstream::adapter::strip_str(line).to_string() };
            queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine), Print(text))?;
        }
        self.shown = lines;
        let mut output = output();
        output.write_all(&bytes).and_then(|()| output.flush()).context("cannot write to the terminal")
    }

    /// Sets what goes to standard output when the terminal is given back, as it is even in a panic.
    pub(crate) fn part_with(&self, text: Vec<u8>) {
        if let Some(parting) = &mut *PARTING.lock().unwrap_or_else(PoisonError::into_inner) {
            *parting = text;
        }
    }

    pub(crate) fn close(self) -> Result<()> {
        give_back()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = give_back();
    }
}
