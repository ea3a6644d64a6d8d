//! Routes as people and models write them: `up, left`, `[Right, Right]` or `<answer>left</answer>`.

const WORDS: [(&str, char); 9] = [
    ("up", 'u'),
    ("down", 'd'),
    ("left", 'l'),
    ("right", 'r'),
    ("north", 'u'),
    ("south", 'd'),
    ("west", 'l'),
    ("east", 'r'),
    ("swap", 's'),
];

/// What is inside the last `<answer>` tag or, if there is none, what follows any `<think>` block.
pub(crate) fn untagged(text: &str) -> &str {
    let text = text.rsplit("</think>").next().unwrap_or(text);
    let inside = text.rsplit_once("<answer>").map(|(_, rest)| rest.split("</answer>").next().unwrap_or(rest));
    inside.map_or(text, str::trim)
}

fn letter(word: &str) -> Option<char> {
    WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, letter)| letter)
}

/// How many words for steps the text has.
pub(crate) fn count_words(text: &str) -> usize {
    text.split(|c: char| !c.is_alphabetic()).filter_map(letter).count()
}

/// The route without its tags, and with spaces for the punctuation of a list.
pub(crate) fn unwrapped(text: &str) -> String {
    untagged(text).trim_end_matches('.').replace("->", "  ").replace(['[', ']', '"', '\'', '`', ';', '*', '→'], " ")
}

/// The same, with a letter for each word.
pub(crate) fn in_letters(text: &str) -> String {
    let text = unwrapped(text);
    let mut letters = String::with_capacity(text.len());
    for part in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = part.trim_end_matches(|c: char| !c.is_alphabetic());
        match letter(word) {
            Some(letter) => letters.extend([letter].into_iter().chain(part[word.len()..].chars())),
            None => letters += part,
        }
    }
    letters
}

/// Whether the text could be an answer: a route in letters or words, a count, or `Impossible`.
pub(crate) fn is_like_route(text: &str) -> bool {
    let is_step = |c: char| "lurdsLURDS0123456789(),* ".contains(c);
    let letters = in_letters(text);
    let is_route = letters.contains(char::is_alphanumeric) && letters.chars().all(is_step);
    is_route || letters.trim_matches([' ', '*', '!']).eq_ignore_ascii_case("impossible")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_become_letters_and_letters_stay() {
        let route = |text| in_letters(text).replace(' ', "");
        assert_eq!(route("up, Left, DOWN."), "u,l,d");
        assert_eq!(route("['Right', 'swap']"), "r,s");
        assert_eq!(route("Going up fails. <answer>left -> left</answer> Done"), "ll");
        assert_eq!(route("right 2, up"), "r2,u");
        assert_eq!(route("2r3(uL)"), "2r3(uL)");
        assert_eq!(route("upright"), "upright");
    }
}
