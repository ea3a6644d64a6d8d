//! `show`.

use crate::{run, stdout};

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
