//! `puzzle-bindgen WASM FOLDER`, a step of `cargo xtask web`.
//!
//! It does the job of the `wasm-bindgen` program, but its version is locked together with that of the library.

use std::env;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let (wasm, folder) =
        env::args_os().nth(1).zip(env::args_os().nth(2)).context("usage: puzzle-bindgen WASM FOLDER")?;
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
