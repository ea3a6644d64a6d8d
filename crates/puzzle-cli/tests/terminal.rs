//! `play` on a terminal of its own, under job control.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

fn wait_for(terminal: &mut File, text: &str) {
    let mut shown = Vec::new();
    while !shown.ends_with(text.as_bytes()) {
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
}

#[test]
fn the_shell_gets_its_terminal_back_at_a_stop_and_the_game_goes_on_afterwards() {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut terminal = File::from(pty::openpt(flags).unwrap());
    pty::unlockpt(&terminal).unwrap();
    let device = || Stdio::from(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap());
    let mut maze = tempfile::NamedTempFile::new().unwrap();
    maze.write_all(b"S.B.T").unwrap();
    // The tests may be run with SIGTSTP ignored. A signal that is caught here has its default action in the child.
    signal_hook::flag::register_conditional_default(Signal::TSTP.as_raw(), std::sync::Arc::new(true.into())).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.args(["play", "pushbox", "--no-progress"]).arg(maze.path()).env("TERM", "xterm").process_group(0);
    let game = command.stdin(device()).stderr(device()).stdout(Stdio::piped()).spawn().unwrap();
    drop(command);

    let is_raw = |terminal: &File| !tcgetattr(terminal).unwrap().local_modes.contains(LocalModes::ICANON);
    let pid = Pid::from_child(&game);
    wait_for(&mut terminal, "maze 1");
    for by_key in [true, false] {
        match by_key {
            true => terminal.write_all(b"l\x1a").unwrap(),
            false => kill_process(pid, Signal::TSTP).unwrap(),
        }
        assert!(waitpid(Some(pid), WaitOptions::UNTRACED).unwrap().unwrap().1.stopped() && !is_raw(&terminal));
        wait_for(&mut terminal, "\x1b[?1049l");
        kill_process(pid, Signal::CONT).unwrap();
        wait_for(&mut terminal, "maze 1");
        assert!(is_raw(&terminal));
    }
    terminal.write_all(b"llq").unwrap();
    assert!(String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap().contains(r#""route":"eEE""#));
}
