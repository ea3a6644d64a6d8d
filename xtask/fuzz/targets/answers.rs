//! The answers that `check` reads: a judge's, JSON, words under headings, and saved solutions.
#![no_main]
#![allow(dead_code, unused_imports)]

include!("cli.rs");

use game::{Bloxorz, Pushbox, Reads, Sokoban, Solves};
use submission::{Headings, Sheet, first_difference, from_saved, stray_from};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let selected: Vec<usize> = (1..=text.len() % 4).collect();
    let games = [Headings::new::<Bloxorz>, Headings::new::<Pushbox>, Headings::new::<Sokoban>];
    let headings = games[text.len() % 3]([(1, "One"), (2, "2")].into_iter());
    let boards = [(1, "#####\n#@$.#\n#####\n".to_owned())];
    let saved = from_saved(Sokoban::saved(text, Default::default()), &boards, true);
    assert!(saved.answers.keys().all(|&index| index == 1));

    for headings in [None, Some(&headings)] {
        for (index, answers) in Sheet::read("", text, &selected, None, headings).answers {
            assert!(selected.contains(&index));
            for answer in answers {
                first_difference(&answer, "Maze #1\nEE\n\n");
                for format in [Bloxorz::JUDGE_FORMAT, Pushbox::JUDGE_FORMAT].into_iter().flatten() {
                    stray_from(format, &answer, index);
                }
            }
        }
    }
});
