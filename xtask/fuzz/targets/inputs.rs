//! Puzzles as the front ends read them: in any encoding and alphabet, in JSON, and with an `after`.
//! Whatever is read comes back the same as a line of JSON.
#![no_main]

use std::ops::ControlFlow;

use puzzle_kit::Game;
use puzzle_kit::reading::{Case, Input, Item, ReadOptions, encoding, read_each};

fn read(game: Game, input: Input, options: &ReadOptions) -> Vec<Case> {
    let mut cases = Vec::new();
    _ = read_each(game, input, options, true, true, &mut |item| {
        match item {
            Item::Case(case) => cases.push(case),
            Item::Chunk(chunk) if chunk.read(&mut |_| {}).is_err() => return ControlFlow::Break(()),
            Item::Chunk(_) | Item::Notice(_) => {}
        }
        ControlFlow::Continue(())
    });
    cases
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.tiles = if bytes.len().is_multiple_of(3) { "o-1 é=.#X#$".parse().unwrap() } else { options.tiles };
    let encoding = encoding("shift_jis").ok().filter(|_| bytes.len().is_multiple_of(5));
    for &game in Game::ALL {
        for case in read(game, Input::new("", bytes, encoding), &options).into_iter().take(3) {
            assert_eq!(case.position.restarted().after(case.position.played()).as_ref(), Ok(&case.position));
            let line = serde_json::json!({ "board": case.puzzle().to_string() }).to_string();
            let again = read(game, Input::new("", line.as_bytes(), None), &ReadOptions::default());
            assert_eq!(again.len(), 1, "{line}");
            // An empty margin round a level is read as indentation.
            let visible = |case: &Case| case.puzzle().to_string().replace([' ', '-', '\n'], "");
            assert_eq!(visible(&again[0]), visible(&case));
        }
    }
});
