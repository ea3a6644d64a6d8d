//! `puzzle play`. The game is a [`Session`], which knows nothing of terminals or threads. This file joins it to both.

mod adviser;
mod attempt;
mod keys;
mod session;
#[cfg(test)]
mod tests;
mod view;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use crossterm::event::Event;
use grid_core::Puzzle;

use crate::args::{PlayArgs, usage_error};
use crate::batch::Allowance;
use crate::game::{Expansion, Plays, Reads, Solves, illegal_step, read_route};
use crate::io::screen::Screen;
use crate::io::{Input, allocator};
use crate::reading::{one_puzzle_only, read_all};
use crate::status;
use adviser::Adviser;
use attempt::{Attempt, Player};
use keys::Command;
use session::Session;
use view::View;

/// How often the loop looks for the solver's replies and for signals.
const POLL: Duration = Duration::from_millis(15);
/// A board is drawn from a table of all its cells.
const MAX_CELLS: usize = 4_000_000;

pub(crate) fn run<G: Reads + Solves + Plays>(game: &G, args: &PlayArgs) -> Result<u8> {
    // 1. Read the puzzles.
    ensure!(
        Screen::is_available(),
        "play needs a terminal, and there is none: for a hint, try `puzzle analyze GAME FILE --after ROUTE`"
    );
    let path = &args.file;
    if Input::file_name(path).is_none() && std::io::stdin().is_terminal() {
        return Err(usage_error("name the FILE of puzzles to play"));
    }
    let (mut input, mut cases) = (Input::open(path, args.reading.encoding)?, Vec::new());
    let expansion = Expansion::within(args.limits.time_limit, args.limits.memory_limit);
    let is_sound =
        read_all::<G>(&mut input, &args.reading, expansion, &mut |case, notes| cases.push((case, notes))).is_sound;
    let mut attempts: Vec<Attempt<G>> = Vec::new();
    for (case, notes) in &cases {
        let name = case.heading(G::PLURAL);
        ensure!(G::cells(&case.puzzle) <= MAX_CELLS, "{name} is too large to play: the limit is {MAX_CELLS} cells");
        attempts.push(Attempt::new(case, &G::saved_routes(notes), game.goal(), expansion));
    }
    let Some(first) = attempts.first_mut() else { return Ok(status::of_run(is_sound, false)) };
    if let Some(text) = &args.after {
        one_puzzle_only::<G>("--after takes", cases.len())?;
        resume(first, text, expansion).map_err(|cause| anyhow!("--after: {cause}"))?;
    }

    // 2. Play. One solver seeks each puzzle's best, and the other answers about the position at hand.
    allocator::return_large_blocks();
    allocator::stop_huge_pages();
    let limits = args.limits.limits();
    let (time, memory) = (limits.time(), Allowance::new(limits, args.limits.memory_limit).shares().0 / 2);
    let mut session = Session::new(attempts, args.warn);
    let signal = std::thread::scope(|scope| {
        let mut advisers = [Adviser::start(scope, game, time, memory)?, Adviser::start(scope, game, time, memory)?];
        let mut screen = Screen::open()?;
        let played = play(&mut session, &mut screen, &mut advisers, Duration::from_secs_f64(1.0 / args.speed));
        screen.part_with(session.record());
        let signal = screen.signal();
        screen.close().and(if signal.is_some() { Ok(()) } else { played }).map(|()| signal)
    })?;
    Ok(signal.unwrap_or(status::of_run(is_sound, false)))
}

fn resume<G: Plays>(attempt: &mut Attempt<G>, text: &str, mut expansion: Expansion) -> Result<(), String> {
    let route = read_route(attempt.position(), text, &mut expansion)?;
    let steps = G::Puzzle::steps(&route);
    let play = |(index, &step)| {
        attempt.play(step, Player::Person).map_err(|cause| illegal_step::<G::Puzzle>(steps, index, &cause))
    };
    steps.iter().enumerate().try_for_each(play)
}

/// Runs until the player quits, or a signal comes.
fn play<'a, G: Solves + Plays>(
    session: &mut Session<'a, G>,
    screen: &mut Screen,
    advisers: &mut [Adviser<'a, G>; 2],
    pace: Duration,
) -> Result<()> {
    let (mut view, mut last_step, mut has_changed) = (View::default(), Instant::now(), true);
    while screen.signal().is_none() {
        // 1. Hear the solvers, and tell them what is wanted now.
        for adviser in advisers.iter_mut() {
            while let Some((question, outcome)) = adviser.reply() {
                session.hear(&question, outcome);
                has_changed = true;
            }
        }
        if session.is_solving() && last_step.elapsed() >= pace {
            (has_changed, last_step) = (session.step_on() || has_changed, Instant::now());
        }
        if std::mem::take(&mut has_changed) {
            advisers.iter_mut().zip(session.questions()).for_each(|(adviser, question)| adviser.ask(question));
            screen.part_with(session.record());
            screen.draw(view.render(session, screen.size()))?;
        }

        // 2. Take all the keys that have come.
        let mut wait = if session.is_solving() { POLL.min(pace) } else { POLL };
        while let Some(event) = screen.event(wait)? {
            (has_changed, wait) = (true, Duration::ZERO);
            let Event::Key(key) = event else { continue };
            match Command::of(key) {
                Some(Command::Quit) => return Ok(()),
                Some(command) => session.obey(command),
                None => {}
            }
        }
    }
    Ok(())
}
