//! Boards in an alphabet that nobody named. They cannot be read, but they must keep their numbers.

use std::ops::Range;

use super::extent::MAX_SEARCH;
use super::scan::{Kind, Scanned};
use super::window::Lookahead;
use crate::sokoban::fault::ParseError;

/// The fewest rows of a walled board. Fewer lines with no player or box are an ornament.
const MIN_ROWS: usize = 3;
/// The most letters in capitals that are more likely pieces than a word.
const MAX_PIECES_IN_A_RUN: usize = 4;

/// Tells a level from a banner, among lines with `#` walls and no player that can be read.
///
/// A level has a box, or far more lines of pieces than of words, or letters that can be pieces in a frame that is no
/// plain rectangle. Under a judge's header, letters that stand together are another game's.
pub(super) fn is_meant_for_level(lines: &[&Scanned], is_under_header: bool) -> bool {
    let count = |holds: &dyn Fn(&Scanned) -> bool| lines.iter().filter(|line| holds(line)).count();
    let is_words = |line: &Scanned| line.is_prose() && (is_under_header || !is_scrambled(line));
    let is_foreign_row = |line: &Scanned| line.kind == Kind::Foreign && line.is_framed();
    let rows = count(&|line| !is_words(line) && (line.has_walled_piece() || is_foreign_row(line)));
    let has_box = count(&|line| line.has_walled('$') && !line.has_word()) > 0;
    let is_shaped = count(&|line| line.row().content().trim_matches('#').contains('#')) > 0;
    let may_all_be_pieces = count(&|line| is_words(line) && !(line.is_framed() && is_short_capitals(line))) == 0;
    let has_pieces = !is_under_header && may_all_be_pieces && count(&is_foreign_row) > 0 && (is_shaped || rows > 0);
    has_box || (lines.len() >= MIN_ROWS && (rows > 2 * count(&is_words) || has_pieces))
}

fn runs(line: &Scanned) -> impl Iterator<Item = &str> {
    line.row().content().split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty())
}

/// Whether the line has letters that stand together, but none that could be a word: `GpCC` and `SBT` are none.
fn is_scrambled(line: &Scanned) -> bool {
    let is_word = |run: &str| {
        let later_capitals = run.chars().skip(1).filter(char::is_ascii_uppercase).count();
        let has_word_case = later_capitals == 0 || !run.contains(char::is_lowercase) || 4 * later_capitals < run.len();
        let has_vowel = run.contains(|c: char| "aeiouy".contains(c.to_ascii_lowercase()));
        !run.chars().all(|c| c.is_ascii_alphabetic()) || (run.len() > 2 && has_word_case && has_vowel)
    };
    line.has_word() && !runs(line).any(is_word)
}

fn is_short_capitals(line: &Scanned) -> bool {
    runs(line).all(|run| run.len() <= MAX_PIECES_IN_A_RUN && run.chars().all(|c| c.is_ascii_uppercase()))
}

/// The lines of a board that starts at `top` and has walls of another character than `#`, and that character.
pub(super) fn with_other_walls(
    window: &mut dyn Lookahead,
    top: usize,
) -> Result<Option<(Range<usize>, char)>, ParseError> {
    let Some(wall) = window.get(top)?.and_then(solid_wall) else { return Ok(None) };
    let mut bottom = top;
    for index in top + 1..top + MAX_SEARCH {
        let is_walled = |content: &str| {
            let content = content.trim_matches(is_filler);
            content.starts_with(wall) && content.ends_with(wall)
        };
        match window.get(index)?.filter(|line| line.kind != Kind::Remark && is_walled(line.row().content())) {
            Some(line) if solid_wall(line).is_some() => bottom = index,
            Some(_) => {}
            None => break,
        }
    }
    let inside = || (top..bottom).map(|index| window.known(index));
    let marks = || inside().flat_map(|line| line.row().content().chars()).filter(|&c| c != wall && !is_filler(c));
    let has_pieces = match wall.is_ascii_punctuation() {
        // Banners are drawn with these too.
        true => ['@', '$'].iter().all(|&piece| marks().any(|mark| mark == piece)) && !inside().any(Scanned::has_word),
        false => marks().any(|mark| Some(mark) != marks().next()) && !inside().any(has_spaced_word),
    };
    Ok(has_pieces.then_some((top..bottom + 1, wall)))
}

/// Whether a character is floor or a separator.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '-' | '_')
}

/// The character that a line is made of, unless that is `#` or a letter of a route.
fn solid_wall(line: &Scanned) -> Option<char> {
    let tiles = || line.row().content().chars().filter(|&c| !is_filler(c));
    let wall = tiles().next().filter(|&wall| line.kind != Kind::Remark && !"#lurdLURD".contains(wall))?;
    (tiles().all(|tile| tile == wall) && tiles().count() >= MIN_ROWS).then_some(wall)
}

/// Whether a line has a word that stands free of its frame, as in `X  Part two  X`.
fn has_spaced_word(line: &Scanned) -> bool {
    let is_word = |part: &str| part.chars().count() > 2 && part.chars().skip(1).all(char::is_lowercase);
    let parts: Vec<&str> = line.row().content().split_whitespace().collect();
    matches!(&parts[..], [_, inside @ .., _] if inside.iter().any(|part| is_word(part)))
}
