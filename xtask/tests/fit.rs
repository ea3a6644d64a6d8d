//! `cargo xtask fit`, on a record whose answer is known.

use std::io::Write;
use std::process::Command;

use pushbox_solver::Limits;
use pushbox_solver::sokoban::{Level, rate};
use serde_json::json;

#[test]
fn it_finds_the_weights_that_a_record_was_made_with() {
    let mut record = tempfile::NamedTempFile::new().unwrap();
    for (width, boxes) in (6..14).flat_map(|width| ["-$", "-$$", "--$$$"].map(|boxes| (width, boxes))) {
        let goals = boxes.replace('$', ".");
        let (wall, rows) = ("#".repeat(width + 2), ["@", boxes, "", &goals].map(|row| format!("#{row:-<width$}#")));
        let board = [&[wall.clone()][..], &rows, &[wall]].concat();
        let level: Level = board.join("\n").parse().unwrap();
        let rating = rate(&level, level.solve().route().unwrap(), &Limits::default());
        let failed = 0.1
            + 0.2 * (rating.runs.unwrap() as f64).ln()
            + 0.3 * rating.dead.unwrap()
            + 0.05 * (rating.moves as f64).ln();
        writeln!(record, "{}", json!({"board": board, "played": 1, "solved": 1.0 - failed})).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("fit").arg(record.path()).output().unwrap();
    assert!(output.stdout.starts_with(b"24 levels; weights [0.100, 0.200, 0.300, 0.050]"), "{output:?}");
}
