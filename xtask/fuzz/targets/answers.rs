//! The command line's own parsers: encodings, JSON puzzles, the answers that `check` reads, and `--only`.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../../crates/puzzle-cli/src/submission/mod.rs"]
mod submission;
#[path = "../../../crates/puzzle-cli/src/args/mod.rs"]
mod args;
#[path = "../../../crates/puzzle-cli/src/draw/mod.rs"]
mod draw;
#[path = "../../../crates/puzzle-cli/src/game/mod.rs"]
mod game;
#[path = "../../../crates/puzzle-cli/src/io/mod.rs"]
mod io;
#[path = "../../../crates/puzzle-cli/src/reading/mod.rs"]
mod reading;

use std::ops::ControlFlow;

use submission::{Headings, Sheet, read_whole};
use game::{Bloxorz, Pushbox, Reads, Sokoban};
use reading::{Portion, read_cases};

fn read<G: Reads>(text: &[u8], reading: &args::Reading) {
    let mut input = io::Input::new(String::new(), Box::new(text));
    let mut take_portion = |portion: Portion| match portion.read::<G>(|_| {}) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    _ = read_cases::<G>(&mut input, reading, true, &mut |_, _| ControlFlow::Continue(()), Some(&mut take_portion));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = read_whole(&mut io::Input::new(String::new(), io::decode::decoded(bytes, None)), 1) else { return };
    let selected: Vec<usize> = (1..=bytes.len() % 4).collect();
    let headings = Headings::new([(1, "One"), (2, "2")].into_iter(), false);
    for headings in [None, Some(&headings)] {
        Sheet::read("", &text, &selected, None, headings);
    }
    _ = String::from_utf8_lossy(bytes).parse::<args::Selection>();

    let tiles = bytes.len().is_multiple_of(3).then(|| "o-1 é=.#X#$".parse().unwrap());
    let reading = args::Reading { only: None, encoding: None, tiles };
    read::<Bloxorz>(&text, &reading);
    read::<Pushbox>(&text, &reading);
    read::<Sokoban>(&text, &reading);
});
