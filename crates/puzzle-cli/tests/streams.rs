//! What snapshots cannot show: pipes, threads and the judges' protocols.

use std::io::{BufRead, BufReader, Read, Write};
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

#[test]
fn each_help_opens_with_the_line_that_lists_its_command() {
    let list = stdout("--help", "");
    for name in [
        "bloxorz",
        "pushbox",
        "sokoban",
        "analyze",
        "play",
        "check",
        "stress",
        "validate",
        "show",
        "convert",
        "generate",
        "completions",
    ] {
        let help = stdout(&format!("{name} --help"), "");
        assert!(list.contains(help.lines().next().unwrap()), "{help}");
    }
}

#[test]
fn json_with_a_fault_at_its_start_is_told_the_cause() {
    let cases = [
        ("{\"board\": \"SBT\",}\n{\"board\": \"SB.T\"}\n", "bad JSON: trailing comma", "2 pushes"),
        ("[\n\"SBT\",\n]\n", "trailing comma at line 3 column 1", ""),
        ("[\n\"SBT\"\n", "cut short", ""),
        ("```json\n{\"board\": \"SBT\"}\n```\n", "remove the text above line 2", ""),
    ];
    for (input, cause, answer) in cases {
        let output = run("pushbox", input);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(answer), "{output:?}");
    }
}

#[test]
fn threads_change_no_byte() {
    for game in ["bloxorz", "pushbox"] {
        let input = stdout(&format!("generate {game} --count 6000 --threads 1"), "");
        assert_eq!(stdout(&format!("generate {game} --count 6000 --threads 5"), ""), input);
        let answers = stdout(&format!("{game} --threads 1"), input.as_str());
        assert!(answers.contains("Impossible") && answers.lines().count() >= 6000);
        assert_eq!(stdout(&format!("{game} --threads 5"), input), answers);
    }
}

#[test]
fn a_case_is_answered_before_the_next_is_sent() {
    for threads in [1, 3] {
        let mut child = spawn(&format!("bloxorz --threads {threads}"));
        let (mut stdin, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let large = format!("1 9001\nX{}O\n", ".".repeat(8999));
        for (case, answer) in
            [("1 4\nX..O\n", "2"), (&large, "6000"), ("1 3\nX.O\n1 4\nX.", "Impossible"), (".O\n0 0\n", "2")]
        {
            stdin.write_all(case.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        // Standard input is still open: `0 0` alone must end the run.
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn("generate pushbox --count 1000000000");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = command("bloxorz bloxorz/sample.in").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let output = run("bloxorz nowhere.in bloxorz/sample.in", "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"10\n3\n"[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot open nowhere.in"));
}

#[test]
fn utf_16_is_read_in_either_order_with_or_without_its_mark() {
    for text in ["1 4\r\nX..O\r\n", "\u{feff}1 4\r\nX..O\r\n"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(stdout("bloxorz", text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()), "2\n");
        }
    }
}

#[test]
fn a_limit_gives_status_3_and_bad_input_outranks_it() {
    let output = run("sokoban --time-limit 1ns --format json", hard_level());
    assert_eq!(output.status.code(), Some(3));
    assert!(
        String::from_utf8_lossy(&output.stdout).contains(r#""status":"unknown","goal":"pushes-moves","lower_bound":"#)
    );
    assert_eq!(run("sokoban --time-limit 1ns", hard_level() + "\n#@$#\n").status.code(), Some(1));
}

#[test]
fn a_line_of_json_is_answered_before_the_next_is_sent() {
    for (game, board) in [("bloxorz", "X..O"), ("pushbox", "SB.T"), ("sokoban", "6#|#@$-.#|6#")] {
        for threads in [1, 3] {
            let mut child = spawn(&format!("{game} --format json --threads {threads}"));
            let (mut stdin, mut answers) =
                (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
            for index in 1..=3 {
                writeln!(stdin, r#"{{"title": "T{index}", "board": "{board}"}}"#).unwrap();
                let answer = answers.next().unwrap().unwrap();
                assert!(answer.starts_with(&format!(r#"{{"index":{index},"title":"T{index}""#)), "{answer}");
                assert!(answer.contains(r#""moves":2"#), "{answer}");
            }
            drop(stdin);
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_row_of_spaces_is_a_row_if_space_is_a_tile() {
    let solve = |game: &str, input: &str| {
        let output = assert_cmd::Command::from_std(command(game)).args(["--tiles", " =."]).write_stdin(input).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(solve("pushbox", r#"{"board": ["     ", " BS T"]}"#), "1: 3 pushes, 7 moves: nwwsEEE\n");
    assert_eq!(solve("pushbox", "2 5\n     \n BS T\n"), "Maze #1\nnwwsEEE\n\n");
    assert_eq!(solve("bloxorz", "X O \n    \n    \n"), "4\n");
    assert_eq!(solve("bloxorz", "title: T\nX O \n    \n    \n"), "T: 4 moves: DRRU\n");
}

#[test]
fn an_answer_goes_to_the_puzzle_that_its_heading_names() {
    let mut levels = tempfile::NamedTempFile::new().unwrap();
    levels.write_all(b"Alpha\n5#|#@$.#|5#\n\nBeta\n6#|#@-$.#|6#\n\nGamma\n5#|#.$@#|5#\n").unwrap();
    let tally = |answers: &str| {
        let report = run(&format!("check sokoban {} -", levels.path().display()), answers).stdout;
        String::from_utf8(report).unwrap().lines().last().unwrap().to_owned()
    };
    let right = [
        "Level 3: L\nLevel 1: R\nLevel 2: right, right\n",
        "Gamma: L\nAlpha: R\nBeta: rR\n",
        "#3\nL\n***\n#1\nR\n___\n#2\nrR\n",
        "## Level 3: Gamma\nL\nLevel 1 (Alpha)\nR\nMoves: 1\n[Level 2]\nSolution (2 moves):\n**right right**\n",
        "Title: Beta\nrR\nLevel 1.\nAnswer: R\nLevel 3 - Gamma\nL\n",
        "Solution 1\nR\nSolution 2\nrR\nSolution 3\nL\n",
        "1. R\n2. rR\n3. L\n",
        "I push it once.\n<answer>right</answer>\nThis takes two.\n<answer>rR</answer>\n{\"route\": \"<think>x</think>left\"}\n",
    ];
    for answers in right {
        assert_eq!(tally(answers), "3 cases: 3 accepted", "{answers}");
    }
    assert_eq!(tally("Level 1\nR\nrR\nLevel 2\nrR\n"), "3 cases, 4 answers: 2 accepted, 1 illegal, 1 missing");
    assert_eq!(
        tally("Level 1\n<think>hmm\nLevel 2\n<answer>rR</answer>\nL\n"),
        "3 cases, 4 answers: 1 accepted, 1 illegal, 2 missing"
    );
}

#[test]
fn a_title_in_brackets_is_not_json() {
    for title in ["[1]", "{draft}", "[]", "[\"a\"] b", "[Set 1"] {
        assert_eq!(
            stdout("sokoban", format!("{title}\n5#|#@$.#|5#\n")),
            format!("{title}: 1 pushes, 1 moves, optimal: R\n")
        );
    }
}

#[test]
fn check_takes_our_own_collection_as_the_answers_and_as_the_jury() {
    let solved = stdout("sokoban sokoban/goals.xsb sokoban/corner-shop.xsb --format sok", "");
    assert!(stdout("check sokoban - --optimize pushes-moves", solved.as_str()).ends_with("cases: 2 accepted\n"));
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(solved.as_bytes()).unwrap();
    // With no time to search, only the jury's word can decide.
    let check = |jury: &str| {
        run(
            &format!("check sokoban - {} {jury} --optimize pushes-moves --time-limit 1ns", file.path().display()),
            solved.as_str(),
        )
    };
    assert_eq!(
        [check(&file.path().display().to_string()), check("")].map(|output| output.status.code()),
        [Some(0), Some(3)]
    );
}

#[test]
fn check_accepts_all_that_the_solvers_print() {
    let inputs = [
        ("bloxorz", "sample.in"),
        ("bloxorz", "cubes.blox"),
        ("pushbox", "sample.in"),
        ("sokoban", "as-they-come.sok"),
    ];
    for (game, file) in inputs {
        for (format, only) in [("text", ""), ("json", ""), ("text", "--only 2"), ("json", "--only 2")] {
            let answers = stdout(&format!("{game} {game}/{file} --format {format} {only}"), "");
            let report = stdout(&format!("check {game} {game}/{file} - {only}"), answers);
            assert!(report.contains("accepted") && !report.contains(", "), "{report}");
        }
    }
}

#[test]
fn the_kattis_protocol_has_its_own_statuses_and_a_message_file() {
    let feedback = tempfile::tempdir().unwrap();
    let arguments =
        format!("check bloxorz --protocol kattis bloxorz/sample.in check/counts.ans {}", feedback.path().display());
    assert_eq!(run(&arguments, "10\n3\n").status.code(), Some(42));
    assert_eq!(run(&arguments, "10\n\0").status.code(), Some(43));
    assert_eq!(run(&arguments, "10\n5\n").status.code(), Some(43));
    assert!(std::fs::read_to_string(feedback.path().join("judgemessage.txt")).unwrap().starts_with("case 2: wrong"));
}

#[test]
fn a_kattis_problems_own_flags_follow_the_feedback_folder() {
    let feedback = tempfile::tempdir().unwrap();
    let status = |flags: &str, output: &str| {
        let files = format!("bloxorz/sample.in check/counts.ans {}/", feedback.path().display());
        run(&format!("check bloxorz --protocol kattis {files} {flags}"), output).status.code().unwrap()
    };
    for flags in ["", "case_sensitive", "float_tolerance 1e-6 case_sensitive", "theirs -1 --also=theirs -x"] {
        assert_eq!([status(flags, "10 \n3 UUL\n"), status(flags, "10\n4\n")], [42, 43], "{flags}");
    }
    for flags in ["strict", "theirs --strict", "space_change_sensitive", "exact"] {
        assert_eq!([status(flags, "10\n3\n"), status(flags, "10 \n3 UUL\n")], [42, 43], "{flags}");
    }
    assert_eq!(run("check bloxorz --stict --protocol kattis a b c", "").status.code(), Some(3));
}

#[test]
fn testlibs_callers_get_their_report_as_xml_whatever_the_outcome() {
    let report = tempfile::NamedTempFile::new().unwrap();
    let cases = [
        ("- check/counts.ans", "10\n3\n", 0, "accepted\">2 cases: 2 accepted<"),
        ("- check/counts.ans", "10\n4\n", 1, "wrong-answer\">case 2"),
        (
            "- check/counts.ans",
            "10\n<&\n",
            2,
            "presentation-error\">case 2: malformed: not a route: unexpected &apos;&lt;",
        ),
        ("nowhere.out check/counts.ans", "", 2, "presentation-error\">malformed: there is no output file"),
        ("- nowhere.ans", "10\n3\n", 3, "fail\">cannot open nowhere.ans"),
    ];
    for (files, output, status, xml) in cases {
        let arguments = format!(
            "check bloxorz --testset tests --group 2 bloxorz/sample.in {files} {} -appes",
            report.path().display()
        );
        assert_eq!(run(&arguments, output).status.code(), Some(status));
        let written = std::fs::read_to_string(report.path()).unwrap();
        assert!(
            written.contains(&format!("?><result outcome = \"{xml}")) && written.ends_with("</result>\n"),
            "{written}"
        );
    }
}

#[test]
fn what_is_generated_is_valid_and_any_one_change_to_its_layout_is_not() {
    for game in ["bloxorz", "pushbox"] {
        let input = stdout(&format!("generate {game} --size 3x3..20x20 --count 300"), "");
        assert_eq!(run(&format!("validate {game}"), input).status.code(), Some(0));

        let input = stdout(&format!("generate {game} --size 3x4 --count 2"), "");
        for at in 0..input.len() {
            let (before, after) = input.split_at(at);
            for changed in [
                format!("{before}{}", &after[1..]),
                format!("{before} {after}"),
                format!("{before}0{after}"),
                before.into(),
            ] {
                assert_eq!(run(&format!("validate {game}"), changed.as_str()).status.code(), Some(3), "{changed}");
            }
        }
    }
}

#[test]
fn impossible_puzzles_are_impossible_and_distinct_ones_differ() {
    for game in ["bloxorz", "pushbox", "sokoban"] {
        let generate = |threads| {
            stdout(
                &format!("generate {game} --size 3x3..7x7 --count 200 --impossible --distinct --threads {threads}"),
                "",
            )
        };
        let input = generate(1);
        assert_eq!(generate(3), input);
        assert_eq!(stdout(game, input.as_str()).matches("Impossible").count(), 200);
        let boards = stdout(&format!("convert {game} --to json"), input);
        let boards: std::collections::HashSet<&str> =
            boards.lines().map(|line| line.split_once("\"board\"").unwrap().1).collect();
        assert_eq!(boards.len(), 200);
    }
}

#[test]
fn a_generated_title_has_the_command_that_makes_the_level_again() {
    let levels = stdout("generate sokoban --size 6x6..9x9 --count 2 --walls 0.1 --seed 5 --distinct --title", "");
    let answers = stdout("sokoban --only 2", levels.as_str());
    let command = answers.strip_prefix("2 (puzzle ").unwrap().split_once(')').unwrap().0;
    assert_eq!(stdout(&format!("{command} --count 2 --title"), ""), levels);
}

#[test]
fn a_title_stays_text_in_an_svg() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stage.svg");
    stdout(&format!("show bloxorz --output {}", path.display()), "title: <script>&\u{1b}\nX..O\n");
    assert!(std::fs::read_to_string(path).unwrap().contains("<title>&lt;script&gt;&amp;\u{fffd}: 2 moves</title>"));
}

#[test]
fn a_board_too_large_to_draw_gets_a_message() {
    let output = run("show bloxorz", format!("X{}O", ".".repeat(500)));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("too large to draw"));
}

#[test]
fn generated_levels_have_solutions() {
    let levels = stdout("generate sokoban --count 100 --size 7x8", "");
    assert_eq!(stdout("sokoban", levels).matches(", optimal: ").count(), 100);
}

#[test]
fn completions_name_the_options() {
    assert!(stdout("completions bash", "").contains("--time-limit"));
}

#[test]
fn a_bad_case_deep_in_a_file_ends_just_that_file_on_any_number_of_threads() {
    let cases = stdout("generate pushbox --size 5x6 --count 9000", "");
    let mut lines: Vec<&str> = cases.lines().collect();
    lines[6 * 5000 + 2] = "..?...";
    let folder = tempfile::tempdir().unwrap();
    let (bad, good) = (folder.path().join("bad.in"), folder.path().join("good.in"));
    std::fs::write(&bad, lines.join("\n") + "\ntext after the end\n").unwrap();
    std::fs::write(&good, &cases).unwrap();

    let answers = stdout("pushbox --algorithm nested-bfs --only 1-", cases.as_str());
    let expected = answers[..answers.find("Maze #5001").unwrap()].to_owned() + &answers;
    for threads in [1, 2, 8] {
        let output = command(&format!("pushbox --threads {threads}")).args([&bad, &good]).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.stdout == expected.as_bytes() && output.status.code() == Some(1), "{threads}: {errors}");
        assert!(errors.contains("bad.in:30003:3") && errors.matches("-->").count() == 1, "{threads}: {errors}");
    }
}

#[test]
fn a_bad_case_ends_the_run_while_its_pipe_is_still_open() {
    for threads in [1, 2] {
        let mut child = spawn(&format!("bloxorz --threads {threads}"));
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(b"2 5\nX..O#\n#####\n2 5\nX?.O#\n#####\n").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"2\n"[..]));
    }
}
