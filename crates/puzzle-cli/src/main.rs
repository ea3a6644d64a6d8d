//! The `puzzle` command: arguments, files, threads and the terminal, round `puzzle-kit`.

mod answering;
mod args;
mod batch;
mod commands;
mod io;
mod progress_file;
mod reading;
mod status;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use puzzle_kit::{Game, Solver};

use answering::Service;
use args::Command;
use commands::{
    analyze, check, completions, convert, generate, man, play, rate, show, solve, stress, validate, verify,
};
use status::verdict::FAILURE;
use status::{BAD_INPUT, BAD_USAGE, DONE};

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
            let service = solve::service(Game::Bloxorz, &batch, format.into(), &limits);
            answering::run(
                Service { prints_route: print_route, ..service },
                Solver::new().with_algorithm(algorithm.into()),
            )
        }
        Command::Pushbox { batch, format, algorithm, limits } => {
            let service = solve::service(Game::Pushbox, &batch, format.into(), &limits);
            answering::run(service, Solver::new().with_algorithm(algorithm.into()))
        }
        Command::Sokoban { batch, format, optimize, seed, certificates, known, limits } => {
            let certificates = certificates.as_deref();
            certificates.map(|folder| solve::prepare_certificates(folder, &batch)).transpose()?;
            let service =
                Service { known: Some(&known), certificates, ..solve::service(Game::Sokoban, &batch, format, &limits) };
            answering::run(service, Solver::new().with_goal(optimize.into()).with_seed(seed))
        }
        Command::Analyze(args) => analyze::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Completions { shell } => completions::run(shell),
        Command::Man => man::run(),
    }
}
