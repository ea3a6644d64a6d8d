// The command line's own readers, and the modules that they use. It has no library, so a target includes them.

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
#[path = "../../../crates/puzzle-cli/src/submission/mod.rs"]
mod submission;
