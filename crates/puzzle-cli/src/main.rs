//! The `puzzle` command: arguments, files, the batch loop, diagnostics and drawing.

mod answering;
mod args;
mod batch;
mod commands;
mod draw;
mod game;
mod io;
mod judging;
mod reading;
mod report;
mod status;
mod submission;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use grid_core::Goal;

use args::{Command, GameName};
use commands::{analyze, check, completions, convert, generate, man, play, show, solve, stress, validate};
use game::{Bloxorz, Pushbox, Sokoban};
use status::verdict::FAILURE;
use status::{BAD_INPUT, BAD_USAGE, DONE};

/// Runs `$body` with `$game` bound to the game that the command line names.
macro_rules! with_game {
    ($name:expr, $goal:expr, $game:ident => $body:expr) => {
        match $name {
            GameName::Bloxorz => {
                let $game = Bloxorz::default();
                $body
            }
            GameName::Pushbox => {
                let $game = Pushbox::default();
                $body
            }
            GameName::Sokoban => {
                let $game = Sokoban::new($goal);
                $body
            }
        }
    };
}

fn main() -> ExitCode {
    // On Windows, a program expands `*.in` for itself, and asks the console to obey escapes.
    let words: Vec<OsString> = wild::args_os().collect();
    anstyle_query::windows::enable_ansi_colors();
    // These commands' own failures must not read as a verdict, which 1 and 2 would.
    let gives_verdict = words.get(1).is_some_and(|word| word == "check" || word == "stress" || word == "validate");
    let failure = if gives_verdict { FAILURE } else { BAD_INPUT };
    io::allocator::fail_with(failure);
    let status = match args::parse(&words).and_then(|cli| run(cli.command)) {
        Ok(status) => status,
        Err(error) if io::is_closed_pipe(&error) => DONE,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => {
                _ = usage.print();
                match (usage.use_stderr(), gives_verdict) {
                    (false, _) => DONE,
                    (true, true) => FAILURE,
                    (true, false) => BAD_USAGE,
                }
            }
            Err(error) => {
                io::write_stderr(&io::diagnostic::error(&format!("{error:#}")));
                failure
            }
        },
    };
    ExitCode::from(io::interrupt::status().unwrap_or(status))
}

fn run(command: Command) -> Result<u8> {
    match command {
        Command::Bloxorz { batch, format, algorithm, print_route, limits } => {
            let game = Bloxorz { algorithm: algorithm.into(), prints_route: print_route };
            solve::run(&game, &batch, format.into(), &limits, None)
        }
        Command::Pushbox { batch, format, algorithm, limits } => {
            solve::run(&Pushbox { algorithm: algorithm.into() }, &batch, format.into(), &limits, None)
        }
        Command::Sokoban { batch, format, optimize, known, limits } => {
            solve::run(&Sokoban::new(optimize.into()), &batch, format, &limits, Some(&known))
        }
        Command::Analyze(args) => {
            let goal = args::sokoban_goal(args.game, args.optimize, Goal::default())?;
            with_game!(args.game, goal, game => analyze::run(&game, &args))
        }
        Command::Play(args) => {
            let goal = args::sokoban_goal(args.game, args.optimize, Goal::default())?;
            with_game!(args.game, goal, game => play::run(&game, &args))
        }
        Command::Check(args) => {
            let goal = args::sokoban_goal(args.game, args.optimize, Goal::Any)?;
            with_game!(args.game, goal, game => check::run(&game, &args))
        }
        Command::Stress(args) => {
            let goal = args::sokoban_goal(args.game, args.optimize, Goal::Any)?;
            with_game!(args.game, goal, game => stress::run(&game, &args))
        }
        Command::Validate(args) => match args.game {
            GameName::Bloxorz => validate::run::<Bloxorz>(&args),
            GameName::Pushbox => validate::run::<Pushbox>(&args),
            GameName::Sokoban => validate::run::<Sokoban>(&args),
        },
        Command::Show(args) if args.visited => match args.game {
            GameName::Bloxorz => show::visited::run(&args),
            _ => Err(args::usage_error("--visited is for bloxorz only")),
        },
        Command::Show(args) => {
            let goal = args::sokoban_goal(args.game, args.optimize, Goal::default())?;
            with_game!(args.game, goal, game => show::run(&game, &args))
        }
        Command::Convert(args) => match args.game {
            GameName::Bloxorz => convert::run::<Bloxorz>(&args),
            GameName::Pushbox => convert::run::<Pushbox>(&args),
            GameName::Sokoban => convert::run::<Sokoban>(&args),
        },
        Command::Generate(args) => match args.game {
            GameName::Bloxorz => generate::run::<Bloxorz>(&args),
            GameName::Pushbox => generate::run::<Pushbox>(&args),
            GameName::Sokoban => generate::run::<Sokoban>(&args),
        },
        Command::Completions { shell } => completions::run(shell),
        Command::Man => man::run(),
    }
}
