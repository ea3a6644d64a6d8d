//! Puzzles as the command line reads them: in any encoding and alphabet, in JSON, and with an `after`.
//! Whatever is read comes back the same as a line of JSON.
#![no_main]
#![allow(dead_code, unused_imports)]

include!("cli.rs");

use std::io::Read;
use std::ops::ControlFlow;

use args::Reading;
use game::{Bloxorz, Case, Pushbox, Reads, Sokoban};
use reading::{Portion, read_cases};

fn read<G: Reads>(source: impl Read, reading: &Reading) -> Vec<Case<G::Puzzle>> {
    let mut input = io::Input::new(String::new(), io::decode::decoded(source, reading.encoding).0);
    let mut cases = Vec::new();
    let mut take = |item: Result<_, _>, _| {
        cases.extend(item.ok());
        ControlFlow::Continue(())
    };
    let mut take_portion =
        |portion: Portion| portion.read::<G>(|_| {}).map_or(ControlFlow::Break(()), ControlFlow::Continue);
    _ = read_cases::<G>(&mut input, reading, Default::default(), true, &mut take, Some(&mut take_portion));
    cases
}

fn read_twice<G: Reads>(bytes: &[u8], reading: &Reading) {
    for case in read::<G>(bytes, reading).into_iter().take(3) {
        // This fails unless the `after` was legal.
        case.position();
        let line = serde_json::json!({ "board": case.puzzle.to_string() }).to_string();
        let again = read::<G>(line.as_bytes(), &Reading { only: None, encoding: None, tiles: None });
        assert_eq!(again.len(), 1, "{line}");
        // An empty margin round a level is read as indentation.
        let visible = |case: &Case<G::Puzzle>| case.puzzle.to_string().replace([' ', '-', '\n'], "");
        assert_eq!(visible(&again[0]), visible(&case));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tiles = bytes.len().is_multiple_of(3).then(|| "o-1 é=.#X#$".parse().unwrap());
    let encoding = bytes.len().is_multiple_of(5).then_some(encoding_rs::SHIFT_JIS);
    let reading = Reading { only: None, encoding, tiles };
    read_twice::<Bloxorz>(bytes, &reading);
    read_twice::<Pushbox>(bytes, &reading);
    read_twice::<Sokoban>(bytes, &reading);
});
