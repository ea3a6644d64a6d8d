//! The answers that `check` reads: a judge's, JSON, words under headings, and saved solutions.
#![no_main]

use std::time::Duration;

use puzzle_kit::judging::{Judging, Strictness};
use puzzle_kit::reading::{Input, ReadOptions, read};
use puzzle_kit::submission::Sheet;
use puzzle_kit::{Expansion, Game, Limits, Solver};

const INPUTS: [(Game, &str); 5] = [
    (Game::Bloxorz, "3 6\n######\n#X..O#\n######\n3 4\n####\n#XO#\n####\n0 0\n"),
    (Game::Bloxorz, "title: One\nX..O\n---\ntitle: 2\nXO\n"),
    (Game::Pushbox, "1 4\nSB.T\n1 3\nBST\n0 0\n"),
    (Game::Pushbox, r#"{"title": "One", "board": ["SB.T"]}"#),
    (Game::Sokoban, "One\n#####\n#@$.#\n#####\n\n2\n######\n#@$ .#\n######\n"),
];

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let ((game, input), options) = (INPUTS[text.len() % INPUTS.len()], ReadOptions::default());
    let cases = read(game, Input::undecoded("", input.as_bytes()), &options).cases;
    let mut scoring = puzzle_kit::Scoring::default();
    (scoring.bumps, scoring.actions) = (text.len() % 2 == 1, (text.len() % 3 == 1).then(|| "-udlr".parse().unwrap()));
    let sheet = Sheet::read(game, Input::new("", text, None), &cases, &options, &scoring).unwrap();
    assert!(sheet.answers.keys().all(|&index| (1..=cases.len()).contains(&index)));

    let strictness = Strictness { strict: text.len().is_multiple_of(2), ..Strictness::default() };
    let expansion = Expansion::within(Duration::ZERO, None);
    let judging = Judging { cases: &cases, sheet: &sheet, jury: &Sheet::default(), strictness, scoring: &scoring, expansion };
    for case in &cases {
        assert!(!judging.judge(&Solver::new(), case, &Limits::default()).judgements.is_empty());
    }
});
