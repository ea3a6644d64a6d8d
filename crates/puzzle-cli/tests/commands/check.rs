//! `check`, and the judges' protocols.

use std::io::Write;

use crate::{command, run, stdout};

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
fn the_report_never_overwrites_a_test() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["1.in", "2.in", "1.out", "2.out", "1.ans", "2.ans", "report.txt"] {
        std::fs::write(folder.path().join(name), if name.ends_with("in") { "1 4\nX..O\n0 0\n" } else { "2\n" })
            .unwrap();
    }
    let is_kept = |files: &str| {
        let report = folder.path().join(files.rsplit(' ').next().unwrap());
        let before = std::fs::read(&report).unwrap();
        let output = command(&format!("check bloxorz {files}")).current_dir(&folder).output().unwrap();
        (std::fs::read(&report).unwrap() == before, output.status.code().unwrap())
    };
    for files in
        ["1.ans 1.in 2.ans 2.in", "1.in 1.out 2.in 2.out", "1.in 1.out 1.ans 2.ans", "1.in 1.out 1.ans ./1.out"]
    {
        assert_eq!(is_kept(files), (true, 3), "{files}");
    }
    let unnamed =
        [("01", "1 4\nX..O\n0 0\n"), ("a.txt", "#####\n#@$.#\n#####\n"), ("b.jsonl", "{\"route\": \"RR\"}\n")];
    for (name, text) in unnamed {
        std::fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(is_kept(&format!("1.in 1.out 1.ans {name}")), (true, 3), "{name}");
    }
    // The report of a wrong answer has the board in it, and is still overwritten.
    std::fs::write(folder.path().join("wrong.out"), "3\n").unwrap();
    for (files, status) in [("1.in wrong.out 1.ans report.txt", 1), ("1.in 1.out 1.ans report.txt", 0)] {
        assert_eq!(is_kept(files), (false, status), "{files}");
    }
}

#[test]
fn answers_are_read_as_models_and_players_write_them() {
    let mut level = tempfile::NamedTempFile::new().unwrap();
    level.write_all(b"6#|#@$-.#|6#").unwrap();
    let thoughts = format!("<think>\n{}</think>\nRR", "hmm\n".repeat(500_000));
    for answer in ["[rr]LL", "→→", "Right || Right", "\\boxed{RR}", "Two pushes do it.\nSo: $\\boxed{RR}$", &thoughts]
    {
        assert_eq!(stdout(&format!("check sokoban {} -", level.path().display()), answer), "1 case: 1 accepted\n");
    }
}

#[test]
fn a_saved_solution_answers_a_question_about_a_position_on_it() {
    let mut questions = tempfile::NamedTempFile::new().unwrap();
    ["r", "rRl"]
        .iter()
        .for_each(|after| writeln!(questions, r#"{{"board": "7#|#@-$-.#|7#", "after": "{after}"}}"#).unwrap());
    let path = questions.path().display();
    let solved = stdout(&format!("sokoban {path} --format sok"), "");
    assert_eq!(stdout(&format!("check sokoban {path} - --optimize moves"), solved), "2 cases: 2 accepted\n");
}

#[test]
fn exact_means_the_very_bytes() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for answers in ["\u{feff}10\n3\n".into(), utf_16("10\n3\n"), utf_16("\u{feff}10\n3\n")] {
        let status =
            |option: &str| run(&format!("check bloxorz bloxorz/sample.in - {option}"), &*answers).status.code();
        assert_eq!([status(""), status("--exact")], [Some(0), Some(2)]);
    }
}

#[test]
fn a_validators_own_arguments_are_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        ("max_n=20 --testOverviewLogFileName stderr", 0),
        ("--protocol kattis max_n=20 small 0.5 --max_m 20 --k=3", 42),
        ("--protocol kattis missing.in", 3),
        ("missing", 3),
    ];
    for (arguments, status) in runs {
        let mut validate = assert_cmd::Command::from_std(command(&format!("validate pushbox {arguments}")));
        validate.current_dir(&folder).write_stdin("1 3\nSBT\n0 0\n").assert().code(status);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}
