//! The command line's own parsers: the encodings, the answers that `check` reads, and `--only`.
#![no_main]
#![allow(dead_code)]

#[path = "../../../crates/puzzle-cli/src/answers/read.rs"]
mod answers;
#[path = "../../../crates/puzzle-cli/src/io/decode.rs"]
mod decode;
#[path = "../../../crates/puzzle-cli/src/args/selection.rs"]
mod selection;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = answers::read(decode::Decoded::new(bytes), bytes.len() % 7);
    _ = String::from_utf8_lossy(bytes).parse::<selection::Selection>();
});
