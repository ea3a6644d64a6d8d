//! What pipes, threads and failed I/O do to the answers.

use std::io::{BufRead, BufReader, Read, Write};

use crate::{command, hard_level, run, spawn, stdout};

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
fn a_line_with_its_own_route_is_judged_before_the_next_is_sent() {
    for (game, board, threads) in [("sokoban", "#####|#@$.#|#####", 1), ("pushbox", "SBT", 3), ("bloxorz", "XXO", 1)] {
        let mut child = spawn(&format!("check {game} --format json --actions udlr --threads {threads}"));
        let (mut stdin, mut verdicts) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let lines = [(board, "[3]", "accepted"), ("?", "[3]", "undecided"), (board, "\"0\"", "illegal")];
        for ((board, route, verdict), index) in lines.into_iter().zip(1..) {
            writeln!(stdin, r#"{{"id": "n{index}", "board": "{board}", "route": {route}}}"#).unwrap();
            let (line, start) = (verdicts.next().unwrap().unwrap(), format!(r#"{{"index":{index},"id":"n{index}","#));
            assert!(line.starts_with(&format!(r#"{start}"verdict":"{verdict}""#)), "{line}");
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(3));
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
fn a_file_that_is_read_in_parts_gives_what_a_pipe_does() {
    let folder = tempfile::tempdir().unwrap();
    for (game, small, large) in [("bloxorz", "7x9", "170x200"), ("pushbox", "5x6", "190x180")] {
        let make =
            |size, count| stdout(&format!("generate {game} --size {size} --count {count}"), "").replace("0 0\n", "");
        let (small, large) = (make(small, 2000), make(large, 3));
        let cut_short = &large[..large.len() - 300];
        let flaws = [
            "",
            "\n\n",
            "0 0\n",
            "0 0\nnotes\n",
            "12 apples\n",
            "3 3\n",
            "\u{feff}",
            cut_short,
            "90000 90000\n",
            "3\r3\n",
        ];
        for (flaw, number) in flaws.into_iter().zip(0..) {
            let text = match number % 3 {
                0 => [&small, &large, flaw, &large, &small].concat(),
                1 => [&large, &small, &small, flaw].concat().replace('\n', "\r\n"),
                _ => [&large, flaw, &large, &small, "0 0"].concat(),
            };
            let path = folder.path().join("cases.in");
            std::fs::write(&path, &text).unwrap();
            let piped = run(&format!("{game} --only 1-"), text);
            for threads in [1, 3] {
                let mut file = std::fs::File::open(&path).unwrap();
                let output =
                    command(&format!("{game} --threads {threads}")).stdin(file.try_clone().unwrap()).output().unwrap();
                assert!(!output.stderr.is_empty() || file.read(&mut [0]).unwrap() == 0, "{game}: input is left");
                assert!(output.stdout == piped.stdout && output.status == piped.status, "{game}, flaw {number}");
                assert_eq!(output.stderr.is_empty(), !matches!(number, 2..=5 | 7..), "{game}, flaw {number}");
            }
        }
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
