//! Input that is awkward to keep in a fixture.

use crate::{command, run, stdout};

#[test]
fn json_with_a_fault_at_its_start_is_told_the_cause() {
    let cases = [
        (
            "{\"board\": \"SBT\",}\n{\"board\": \"SB.T\"}\n",
            "bad JSON: trailing comma",
            "1: invalid\n2: 2 pushes, 2 moves: EE\n",
        ),
        ("[\n\"SBT\",\n]\n", "trailing comma at line 3 column 1", ""),
        ("[\n\"SBT\"\n", "cut short", ""),
        ("```json\n{\"board\": \"SBT\"}\n```\n", "remove the text above line 2", ""),
    ];
    for (input, cause, answers) in cases {
        let output = run("pushbox", input);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), answers);
    }
}

#[test]
fn a_line_of_json_that_cannot_be_read_is_one_invalid_line() {
    let good = "{\"board\": \"SBT\"}";
    for bad in ["{\"board\": \"S\0BT\"}".into(), format!("{{\"board\": \"{}\"}}", ".".repeat(17 << 20))] {
        let output = run("pushbox --format json", [&bad, good, &bad, good, &bad].join("\r\n"));
        let answers = String::from_utf8(output.stdout).unwrap();
        let lines: Vec<&str> = answers.lines().collect();
        assert!(lines.len() == 5 && lines[3].contains("solved") && lines[4].contains("\"line\":5"), "{answers}");
    }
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
fn a_title_in_brackets_is_not_json() {
    for title in ["[1]", "{draft}", "[]", "[\"a\"] b", "[Set 1"] {
        assert_eq!(
            stdout("sokoban", format!("{title}\n5#|#@$.#|5#\n")),
            format!("{title}: 1 pushes, 1 moves, optimal: R\n")
        );
    }
}
