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

use super::signals;
use super::streams::{is_dumb_terminal, write_stdout};

/// The rows and columns of a terminal that does not say.
const USUAL_SIZE: (usize, usize) = (24, 80);

/// What is to be printed when the terminal is given back. It is `None` once that is done.
static PARTING: Mutex<Option<Vec<u8>>> = Mutex::new(None);

pub(crate) struct Screen {
    events: Receiver<io::Result<Event>>,
    /// The shell's status for the signal that came, or 0.
    signalled: Arc<AtomicUsize>,
    /// The same for a signal that stops the process, or lets it go on.
    #[cfg_attr(not(unix), allow(dead_code))]
    job_control: Arc<AtomicUsize>,
    has_colour: bool,
    /// The lines that it shows.
    shown: Vec<String>,
}

/// Standard output, unless that goes elsewhere.
fn output() -> Box<dyn Write> {
    if io::stdout().is_terminal() { Box::new(io::stdout()) } else { Box::new(io::stderr()) }
}

fn enter() -> Result<()> {
    terminal::enable_raw_mode().context("there is no terminal to read keys from")?;
    Ok(execute!(output(), EnterAlternateScreen, Hide, DisableLineWrap)?)
}

/// It cannot fail, as the terminal may be gone, and what follows must still be done.
fn leave() {
    _ = execute!(output(), EnableLineWrap, Show, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
}

/// Restores the terminal and prints the parting text, the first time that it is called.
fn give_back() -> Result<()> {
    let Some(text) = PARTING.lock().unwrap_or_else(PoisonError::into_inner).take() else { return Ok(()) };
    leave();
    write_stdout(&text)
}

impl Screen {
    /// Whether there is a terminal to draw on.
    pub(crate) fn is_available() -> bool {
        !is_dumb_terminal() && (io::stdout().is_terminal() || io::stderr().is_terminal())
    }

    pub(crate) fn open() -> Result<Self> {
        let signalled = Arc::new(AtomicUsize::new(0));
        signals::catch(signals::ENDING, &signalled)?;
        let job_control = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        signals::catch(&[libc::SIGTSTP, libc::SIGCONT], &job_control)?;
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

        *PARTING.lock().unwrap_or_else(PoisonError::into_inner) = Some(Vec::new());
        let (sender, events) = mpsc::channel();
        let screen = Self {
            events,
            signalled,
            job_control,
            has_colour: choice != anstream::ColorChoice::Never,
            shown: Vec::new(),
        };
        enter()?;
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
            Ok(event) => Some(event.context("cannot read the keys")?),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("cannot read the keys"),
        };
        #[cfg(unix)]
        let event = self.obey_job_control(event)?;
        if matches!(event, Some(Event::Resize(..))) {
            self.shown.clear();
        }
        Ok(event)
    }

    /// Hands the terminal to the shell for Ctrl-Z or SIGTSTP, and takes it again after any stop. All must then be drawn
    /// afresh, as after a change of size. Any other event is passed on.
    #[cfg(unix)]
    fn obey_job_control(&mut self, event: Option<Event>) -> Result<Option<Event>> {
        use event::{KeyCode, KeyEvent, KeyModifiers};

        let is_ctrl_z = event == Some(Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL)));
        let status = self.job_control.load(SeqCst);
        if !is_ctrl_z && (event.is_some() || status == 0) {
            return Ok(event);
        }
        leave();
        if is_ctrl_z || status == 128 + libc::SIGTSTP as usize {
            signals::stop(is_ctrl_z);
        }
        enter()?;
        self.job_control.store(0, SeqCst);
        Ok(Some(Event::Resize(0, 0)))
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
