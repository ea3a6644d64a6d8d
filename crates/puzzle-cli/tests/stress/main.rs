//! `puzzle stress` on programs with the usual mistakes, and on some that misbehave.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

const PUZZLE: &str = env!("CARGO_BIN_EXE_puzzle");

fn compiled(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .arg(&program)
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    program
}

/// The exit status, the input that was found, and the report.
fn stress(options: &str, command: &[&str]) -> (i32, String, String) {
    let output = Command::new(PUZZLE).arg("stress").args(options.split(' ')).arg("--").args(command).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn contestant(options: &str, mistake: &str) -> (i32, String, String) {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| compiled("tests/stress/contestant.rs"));
    stress(options, &[PROGRAM.to_str().unwrap(), options.split(' ').next().unwrap(), mistake])
}

/// The cells of each case of an input, which must be valid.
fn cells(game: &str, input: &str) -> Vec<usize> {
    assert_cmd::Command::new(PUZZLE).args(["validate", game]).write_stdin(input).assert().success();
    let cells = |line: &str| line.split(' ').map(|side| side.parse::<usize>().ok()).product::<Option<usize>>();
    input.lines().filter_map(cells).filter(|&cells| cells > 0).collect()
}

#[test]
fn each_usual_mistake_is_found_shrunk_and_named() {
    let mistakes = [
        ("bloxorz", "not-cleared", 2, 20, "not reset between cases"),
        ("bloxorz", "firm", 1, 28, "lets the block stand on a fragile tile"),
        ("bloxorz", "small-array", 1, 1500, "too small: it takes 500x3 to fail"),
        ("bloxorz --time-limit 500ms", "endless", 1, 12, "never ends when there is no route"),
        ("pushbox", "lower-case", 1, 3, "the case of its letters is wrong"),
        ("pushbox", "ghost", 1, 4, "walks through a box"),
        ("pushbox --exact", "no-gap", 1, 3, "a missing empty line"),
    ];
    for (options, mistake, count, most_cells, words) in mistakes {
        let (status, input, report) = contestant(&format!("{options} --duration 5m"), mistake);
        let cells = cells(options.split(' ').next().unwrap(), &input);
        assert!(status == 1 && cells.len() == count && cells.iter().all(|&cells| cells <= most_cells), "{report}");
        assert!(report.contains(words) && report.contains("each passes alone") == (count > 1), "{report}");
    }
}

#[test]
fn the_docs_wrong_programs_are_found_under_any_seed_and_the_same_under_one() {
    for (game, name, most_cells) in [("pushbox", "box_cell_only", 12), ("bloxorz", "standing_start", 20)] {
        let program = compiled(&format!("../../docs/wrong/{name}.rs"));
        let inputs = [1, 2, 3, 4, 1]
            .map(|seed| stress(&format!("{game} --duration 5m --seed {seed}"), &[program.to_str().unwrap()]).1);
        assert!(
            inputs.iter().all(|input| matches!(cells(game, input)[..], [cells] if cells <= most_cells)),
            "{inputs:?}"
        );
        assert_eq!(inputs[0], inputs[4]);
    }
}

#[test]
fn a_mistake_with_no_known_shape_is_not_taken_for_one() {
    for seed in 1..=6 {
        let (status, _, report) = contestant(&format!("bloxorz --duration 5m --seed {seed}"), "never-left");
        assert!(status == 1 && report.contains("Likely cause: it misses a way"), "{report}");
    }
}

#[test]
fn a_right_program_passes_however_it_breaks_ties() {
    for (game, mistake) in [("bloxorz", "none"), ("pushbox", "none"), ("pushbox", "no-gap")] {
        let (status, input, report) = contestant(&format!("{game} --strict --duration 500ms --time-limit 1m"), mistake);
        assert!((status, input.as_str()) == (0, "") && report.contains("The slowest input took"), "{report}");
    }
    assert!(contestant("pushbox --exact --duration 5m", "none").2.contains("a tie"));
    assert_eq!(stress("sokoban --optimize pushes --duration 500ms --time-limit 1m", &[PUZZLE, "sokoban"]).0, 0);
}

#[test]
fn a_level_shrinks_to_one_that_still_has_a_solution() {
    let (status, level, report) = stress("sokoban --optimize moves-pushes --duration 5m", &["echo", "Impossible"]);
    assert!(
        status == 1 && ["#####\n", "###\n"].iter().any(|top| level.starts_with(top)) && level.len() <= 20,
        "{report}"
    );
}

#[test]
fn each_way_to_misbehave_has_its_name() {
    let scripts = [
        ("exit 7", "a non-zero exit status: 7"),
        ("false", "it fails on every input"),
        ("echo oh no >&2; kill -SEGV $$", "SIGSEGV"),
        ("yes", "a flood of output"),
        ("yes >&2", "hang"),
        ("true", "no answer"),
        ("cat > /dev/null", "it prints nothing"),
        ("echo Impossible.", "expected `Maze #1`"),
        ("echo 'Maze #0'; echo Impossible.", "expected `Maze #1`, not `Maze #0`"),
        ("printf '\\033[31m\\377'", "malformed"),
    ];
    for (script, words) in scripts {
        let (status, input, report) = stress("pushbox --time-limit 300ms", &["sh", "-c", script]);
        assert!(status == 1 && cells("pushbox", &input) == [3] && report.contains(words), "{report}");
        assert!(!report.contains('\u{1b}'));
    }
    assert_eq!(stress("pushbox", &["./no such program"]).0, 3);
    assert_eq!(["bloxorz --size 2x2", "sokoban --size 4x4"].map(|options| stress(options, &["true"]).0), [3, 3]);
}

#[test]
fn a_program_that_takes_too_much_memory_is_stopped() {
    let script = "exec awk 'BEGIN { s = \"x\"; for (i = 0; i < 26; i++) s = s s; while (1) n++ }'";
    let (status, _, report) =
        stress("pushbox --memory-limit 30MB --time-limit 1m --size 1x3 --max-cases 1", &["sh", "-c", script]);
    assert!(status == 1 && report.contains("too much memory"), "{report}");
}

#[test]
fn a_program_that_takes_too_much_memory_for_a_moment_is_found_out() {
    let script = "dd if=/dev/zero of=/dev/null bs=50000000 count=1; exec \"$0\" pushbox";
    let status = |limit: &str| {
        let options = format!("pushbox --memory-limit {limit} --duration 1ms --size 1x3 --max-cases 1");
        stress(&options, &["sh", "-c", script, PUZZLE]).0
    };
    assert_eq!([status("40MB"), status("90MB")], [1, 0]);
}

#[test]
fn a_slow_program_still_meets_the_largest_size() {
    let (status, _, report) =
        stress("bloxorz --duration 300ms", &["sh", "-c", "sleep 0.2; exec \"$0\" bloxorz", PUZZLE]);
    assert!(status == 0 && report.contains("to 500x500"), "{report}");
}

#[test]
fn no_child_is_left_after_a_hang_or_a_signal() {
    // The tests may be run with SIGHUP ignored. A signal that is caught here has its default action in the child.
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGHUP, std::sync::Arc::new(true.into()))
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, limit) in [("hang", "200ms"), ("signal", "1m")] {
        // The grandchild holds a pipe open, so reading that to its end waits for it to be gone.
        let pipe = folder.path().join(name);
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut command = Command::new(PUZZLE);
        command.args([
            "stress",
            "pushbox",
            "--size",
            "1x3",
            "--time-limit",
            limit,
            "--",
            "bash",
            "-c",
            "set -m; sleep 600 > \"$0\" & wait",
        ]);
        let mut stress = command.arg(&pipe).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut held = std::fs::File::open(&pipe).unwrap();
        if name == "signal" {
            assert!(Command::new("sh").args(["-c", &format!("kill -HUP {}", stress.id())]).status().unwrap().success());
        }
        assert_eq!(stress.wait().unwrap().code(), Some(if name == "signal" { 129 } else { 1 }));
        let (sender, gone) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::io::read_to_string(&mut held).unwrap()));
        assert_eq!(gone.recv_timeout(Duration::from_secs(60)), Ok(String::new()));
    }
}
