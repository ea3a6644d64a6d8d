//! `puzzle play`. The game is a [`Session`], which knows nothing of terminals or threads. This file joins it to both.

mod adviser;
mod console;
mod keys;
mod list;
mod saver;
#[cfg(test)]
mod tests;
mod view;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use crossterm::event::Event;
use puzzle_kit::Goal;
use puzzle_kit::play::{Attempt, Session, Wish};

use crate::args::{self, PlayArgs, usage_error};
use crate::batch::Allowance;
use crate::io::screen::Screen;
use crate::io::{allocator, diagnostic, input, write_stderr};
use crate::reading::{one_puzzle_only, read_file};
use crate::status;
use adviser::Adviser;
use console::Console;
use saver::Saver;

/// How often the loop looks for the solver's replies and for signals.
const POLL: Duration = Duration::from_millis(15);
/// A board is drawn from a table of all its cells.
const MAX_CELLS: usize = 4_000_000;

pub(crate) fn run(args: &PlayArgs) -> Result<u8> {
    let (game, solver) = (args.game.into(), args::solver(args.game, args.optimize, Goal::default())?);

    // 1. Read the puzzles.
    ensure!(
        Screen::is_available(),
        "play needs a terminal, and there is none: for a hint, try `puzzle analyze GAME FILE --after ROUTE`"
    );
    let path = &args.file;
    if input::file_name(path).is_none() && std::io::stdin().is_terminal() {
        return Err(usage_error("name the FILE of puzzles to play"));
    }
    let expansion = args.limits.expansion();
    let reading = read_file(game, path, &args.reading, expansion)?;
    let (is_sound, mut attempts) = (reading.is_sound(), Vec::new());
    for case in reading.cases {
        let name = case.heading();
        ensure!(case.puzzle().cells() <= MAX_CELLS, "{name} is too large to play: the limit is {MAX_CELLS} cells");
        attempts.push(Attempt::new(case, solver.goal(game), expansion));
    }
    let Some(mut session) = Session::new(attempts, args.warn) else { return Ok(status::of_run(is_sound, false)) };
    let (mut saver, progress) = Saver::open(args)?;
    session.restore(&progress);
    if let Some(text) = &args.after {
        one_puzzle_only(game, "--after takes", session.attempts().len())?;
        session.resume(text, expansion).map_err(|cause| anyhow!("--after: {cause}"))?;
    }

    // 2. Play. One solver seeks each puzzle's best, and the other answers about the position at hand.
    allocator::return_large_blocks(args.limits.memory_limit);
    allocator::stop_huge_pages();
    let memory = Allowance::new(args.limits.limits(), args.limits.memory_limit).shares().0 / 2;
    let limits = || args.limits.limits().with_memory(memory);
    let signal = std::thread::scope(|scope| {
        let mut advisers = [Adviser::start(scope, solver.fresh(), &limits)?, Adviser::start(scope, solver, &limits)?];
        let mut screen = Screen::open()?;
        let played =
            play(&mut session, &mut screen, &mut advisers, &mut saver, Duration::from_secs_f64(1.0 / args.speed));
        saver.save(&mut session);
        screen.part_with(session.record());
        let signal = screen.signal();
        screen.close().and(if signal.is_some() { Ok(()) } else { played }).map(|()| signal)
    });
    saver.warnings().for_each(|warning| write_stderr(&diagnostic::warning(&warning)));
    Ok(signal?.unwrap_or(status::of_run(is_sound, false)))
}

/// Runs until the player quits, or a signal comes.
fn play(
    session: &mut Session,
    screen: &mut Screen,
    advisers: &mut [Adviser; 2],
    saver: &mut Saver,
    pace: Duration,
) -> Result<()> {
    let (mut console, mut last_step, mut has_changed) = (Console::default(), Instant::now(), true);
    while screen.signal().is_none() {
        // 1. Hear the solvers, and tell them what is wanted now.
        for adviser in advisers.iter_mut() {
            while let Some((question, answer)) = adviser.reply() {
                session.hear(&question, &answer);
                has_changed = true;
            }
        }
        if session.wish() == Wish::Solve && last_step.elapsed() >= pace {
            (has_changed, last_step) = (session.step_on() || has_changed, Instant::now());
        }
        saver.tend(session);
        if std::mem::take(&mut has_changed) {
            advisers.iter_mut().zip(session.questions()).for_each(|(adviser, question)| adviser.ask(question));
            screen.part_with(session.record());
            let mut lines = console.render(session, screen.size());
            if let Some((last, notice)) = lines.last_mut().filter(|line| line.is_empty()).zip(saver.notice()) {
                *last = notice.into();
            }
            screen.draw(lines)?;
        }

        // 2. Take all the keys that have come.
        let mut wait = if session.wish() == Wish::Solve { POLL.min(pace) } else { POLL };
        while let Some(event) = screen.event(wait)? {
            (has_changed, wait) = (true, Duration::ZERO);
            if matches!(event, Event::Key(key) if !console.press(key, session)) {
                return Ok(());
            }
            saver.tend(session);
        }
    }
    Ok(())
}
