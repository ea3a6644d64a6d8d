//! `puzzle convert`.

use anyhow::Result;

use crate::args::ConvertArgs;
use crate::game::{Converts, Expansion};
use crate::io::{Destination, Input, diagnostic, write_stderr};
use crate::reading::read_all;
use crate::status;

pub(crate) fn run<G: Converts>(args: &ConvertArgs) -> Result<u8> {
    // A format that the game does not have is refused before any input is waited for.
    G::convert(&[], args.to)?;
    let mut destination = Destination::open(args.output.as_deref(), &args.files)?;
    let (mut cases, mut unread, mut is_sound) = (Vec::new(), Vec::new(), true);
    for path in &args.files {
        match Input::open(path, args.reading.encoding) {
            Ok(mut input) => {
                let review = read_all::<G>(&mut input, &args.reading, Expansion::default(), &mut |case, notes| {
                    cases.push((case, notes))
                });
                is_sound &= review.is_sound;
                unread.extend(review.unread);
            }
            Err(error) => {
                is_sound = false;
                write_stderr(&diagnostic::error(&format!("{error:#}")));
            }
        }
    }
    let mut converted = G::convert(&cases, args.to)?;
    unread.into_iter().for_each(|what| converted.lose(what, true));
    destination.write_document(&converted.text)?;
    for error in &converted.errors {
        write_stderr(&diagnostic::error(&format!("{error:#}")));
    }
    if !converted.losses.is_empty() {
        write_stderr(&diagnostic::warning(&format!("the conversion leaves out {}", converted.losses.join(", "))));
    }
    let is_whole = is_sound && converted.errors.is_empty();
    destination.finish(is_whole).map(|()| status::of_run(is_whole, false))
}
