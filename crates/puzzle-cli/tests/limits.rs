//! Limits and signals: the run keeps within them, and loses nothing.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

const EASY: &str = "5#|#@$.#|5#\n\n";

/// A level whose fewest moves cannot be proved in any time that a test would wait.
fn hard_level() -> String {
    format!("18#|#@15-#|{}18#\n\n", "#-3($2-.-)#|#16-#|".repeat(5))
}

fn spawn(arguments: &str) -> Child {
    // The tests may be run with SIGINT ignored. A signal that is caught here has its default action in the child.
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// Starts a run whose standard input is written from another thread.
fn feed(arguments: &str, input: String) -> Child {
    let mut child = spawn(arguments);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    child
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[test]
fn a_limit_on_work_gives_the_same_unproved_answer_on_any_number_of_threads() {
    let answer = |threads: usize, work: &str| {
        let arguments = format!("sokoban --optimize moves --format json --threads {threads} --work-limit {work}");
        String::from_utf8(feed(&arguments, hard_level()).wait_with_output().unwrap().stdout).unwrap()
    };
    let alone = answer(1, "3e6");
    assert!(alone.contains(r#""limit":"work""#), "{alone}");
    assert_eq!(answer(4, "3e6"), alone);
    assert_ne!(answer(1, "1"), alone);
}

#[test]
fn ctrl_c_loses_no_finished_level() {
    let mut child = feed("sokoban --optimize moves --threads 2", format!("{EASY}{}5#|#.$@#|5#\n", hard_level()));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("1: 1 pushes"));
    // The third level is done long before this, but its answer waits behind the second's.
    std::thread::sleep(Duration::from_secs(2));
    signal(&child, "INT");
    let rest: Vec<String> = lines.map(Result::unwrap).collect();
    assert!(rest[0].starts_with("2: ") && !rest[0].contains("optimal"), "{rest:?}");
    assert_eq!(rest[1], "3: 1 pushes, 1 moves, optimal: L");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_signal_leaves_the_whole_collection_however_slowly_it_is_read() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        let mut child = feed(
            "sokoban --optimize moves --threads 1 --format sok",
            format!("{EASY}{}{}", hard_level(), EASY.repeat(30_000)),
        );
        let (mut stdout, mut text) = (child.stdout.take().unwrap(), String::new());
        stdout.read_exact(&mut [0]).unwrap();
        signal(&child, name);
        std::thread::sleep(Duration::from_secs(1));
        stdout.read_to_string(&mut text).unwrap();
        assert!(text.starts_with("#|#@$.#|5#\n\nSolution"), "{}", &text[..50]);
        assert_eq!((text.matches("#@$.#").count(), child.wait().unwrap().code()), (30_001, Some(status)));
    }
}

#[test]
fn a_signal_ends_a_run_that_is_waiting_for_input() {
    let mut child = spawn("sokoban");
    child.stdin.as_mut().unwrap().write_all(b"{\"board\": \"5#|#@$.#|5#\"}\n").unwrap();
    let _stdin = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn check_prints_each_verdict_as_it_comes_and_keeps_them_at_a_signal() {
    let mut answers = tempfile::NamedTempFile::new().unwrap();
    answers.write_all(b"L\nImpossible\nR\n").unwrap();
    let arguments = format!("check sokoban - {} --optimize moves --threads 1", answers.path().display());
    let mut child = feed(&arguments, format!("{EASY}{}{EASY}", hard_level()));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("case 1: illegal"));
    signal(&child, "TERM");
    let tally = lines.last().unwrap();
    assert!(tally.contains("0 accepted, 1 illegal") && !tally.starts_with("3 cases"), "{tally}");
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_signal_that_is_ignored_stays_so() {
    let script =
        "trap '' HUP; exec \"$0\" stress pushbox --duration 200ms -- sh -c \"kill -HUP $$; exec '$0' pushbox\"";
    let output = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_puzzle")]).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{output:?}");
}

/// A file of a hundred tiny mazes, and then an open one of this size.
fn mazes_before_a_large_one(side: usize) -> tempfile::NamedTempFile {
    let (mut file, row) = (tempfile::NamedTempFile::new().unwrap(), ".".repeat(side) + "\n");
    let (first, last) = (format!("S.{}.B{}", &row[2..], &row[2..]), format!("{}T\n", &row[..side - 1]));
    write!(file, "{}{side} {side}\n{first}{}{last}", "1 3\nSBT\n".repeat(100), row.repeat(side - 3)).unwrap();
    file
}

#[test]
fn a_judges_answers_do_not_wait_for_a_large_case() {
    let file = mazes_before_a_large_one(1500);
    let mut child = spawn(&format!("pushbox --threads 1 --algorithm nested-bfs {}", file.path().display()));
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    assert_eq!(stdout.by_ref().lines().nth(297).unwrap().unwrap(), "Maze #100");
    signal(&child, "TERM");
    assert!(!std::io::read_to_string(stdout).unwrap().contains("Maze") && !child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_that_is_too_large_for_the_memory_is_an_error_after_the_answers() {
    let file = mazes_before_a_large_one(3000);
    for threads in [1, 2] {
        let script = format!("ulimit -v 60000; exec \"$0\" pushbox --threads {threads} \"$1\"");
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle")]).arg(file.path()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("out of memory"), "{:?}", output.status);
        assert!(output.stdout.ends_with(b"Maze #100\nE\n\n") && output.status.code() == Some(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_route_with_huge_counts_is_not_expanded_past_the_limits() {
    let level = "6#|#@-$.#|#4-#|6#";
    let saved = format!("{level}\nSolution\n24999999(du)rR\nSolution\n24999999(du)rRr2\n");
    let runs = [
        ("sokoban", saved.clone(), 0),
        ("check sokoban -", saved, 2),
        ("sokoban", serde_json::json!({ "board": level, "after": "24999999(du)" }).to_string(), 1),
        ("sokoban --improve '24999999(du)rR'", level.into(), 1),
    ];
    for limit in ["--memory-limit 32MiB", "--time-limit 1"] {
        for (arguments, input, status) in &runs {
            let script = format!("ulimit -v 90000; exec \"$0\" {arguments} {limit} --threads 1 2>&1");
            let mut shell = assert_cmd::Command::new("sh");
            let run = shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle")]).write_stdin(input.as_str());
            let printed = run.assert().code(*status).get_output().stdout.clone();
            assert!(String::from_utf8(printed).unwrap().contains("is too long for the time or memory limit"));
        }
    }
}

/// The most memory that a run ever held, in MiB. Its input is kept open, so that it is still there to be asked. Each
/// answer must have the `expected` text.
#[cfg(target_os = "linux")]
fn peak(arguments: &str, board: &str, count: usize, expected: &str) -> usize {
    let mut child = spawn(arguments);
    let (mut stdin, line) = (child.stdin.take().unwrap(), format!("{}\n", serde_json::json!({ "board": board })));
    let writer = std::thread::spawn(move || stdin.write_all(line.repeat(count).as_bytes()).map(|()| stdin));
    let answers = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(count);
    assert_eq!(answers.filter(|answer| answer.as_ref().unwrap().contains(expected)).count(), count);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(writer.join());
    child.wait().unwrap();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    kibibytes.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_on_many_threads() {
    let idle = peak("sokoban", "5#|#@$.#|5#", 1, "optimal");
    let level = format!("100#|#@97-#|{}100#", "#-10(-$7-)7-#|#-10(5-.3-)7-#|7(#98-#|)".repeat(10));
    let peak_of_levels = peak("sokoban --memory-limit 30MiB --time-limit 0.3 --threads 16", &level, 16, ": ");
    // Two cubes on a wide floor. The hole is near while the bridge is on, but the only way to it turns that off.
    let floor = format!("{}#####\n", ".".repeat(150)).repeat(149);
    let stage = format!("X..a{}b.A.O\n{floor}A: bridge on\na: split 9,9 20,20\nb: soft close A", ".".repeat(146));
    let peak_of_stages = peak("bloxorz --memory-limit 30MiB --threads 4", &stage, 4, "at the memory limit");
    assert!(
        peak_of_levels.max(peak_of_stages) <= idle + 33,
        "{peak_of_levels} and {peak_of_stages} MiB; {idle} when idle"
    );
}
