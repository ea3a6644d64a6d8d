//! The stored progress, which is in the format of the command line's file.

use puzzle_kit::play::{Progress, ProgressError};
use wasm_bindgen::prelude::*;

use crate::{Result, message};

pub(crate) fn parse(text: &str) -> Result<Progress> {
    Progress::parse(text.as_bytes()).map_err(message)
}

/// `sound`, `damaged` or `newer`.
#[wasm_bindgen]
pub fn progress_condition(text: &str) -> String {
    match Progress::parse(text.as_bytes()) {
        Ok(_) => "sound",
        Err(ProgressError::Newer(_)) => "newer",
        Err(_) => "damaged",
    }
    .into()
}

/// The stored progress with that of a file added.
#[wasm_bindgen]
pub fn merge_progress(stored: &str, imported: &str) -> Result<String> {
    let mut progress = parse(stored)?;
    progress.merge(parse(imported)?);
    Ok(progress.to_string())
}
