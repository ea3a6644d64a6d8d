//! A command line, with a word on each line: selections, sizes, alphabets, limits, and what a judge passes.
#![no_main]
#![allow(dead_code, unused_imports)]

// The command line has no library, so its own files are included.
#[path = "../../../crates/puzzle-cli/src/args/mod.rs"]
mod args;

use std::ffi::OsString;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let words: Vec<OsString> = ["puzzle"].into_iter().chain(text.lines().take(30)).map(Into::into).collect();
    if let Err(error) = args::parse(&words) {
        assert!(!error.to_string().is_empty());
    }
});
