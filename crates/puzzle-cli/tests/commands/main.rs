//! What snapshots cannot show: pipes, threads, files that are written, and one command held to another.

mod certificates;
mod check;
mod generate;
mod help;
mod input;
mod output;
mod show;
mod streams;

use std::process::{Child, Command, Output, Stdio};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.current_dir(FIXTURES).args(arguments.split_whitespace());
    command
}

fn spawn(arguments: &str) -> Child {
    command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Output {
    assert_cmd::Command::from_std(command(arguments)).write_stdin(input).output().unwrap()
}

fn stdout(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// A level whose fewest moves cannot be proved in any time that a test would wait.
fn hard_level() -> String {
    "-8#|##2-.3-##|#-$-*$$.-#|#-.$-#-*-#|##-*-.$.-#|#2-$.$-*##|#-.-$-.@#|9#\n".into()
}
