//! Run-length text, as in `3r2(uL)` or `R2,D,R3`.

/// Why a route cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RouteError {
    #[error("unexpected {found:?} at character {column}")]
    Unexpected { found: char, column: usize },
    #[error("a count or a `(` is left hanging at the end")]
    Unfinished,
    #[error("it expands to more than {limit} characters")]
    TooLong { limit: usize },
}

/// The most steps in a route that is read.
const MAX_STEPS: usize = 50_000_000;

/// Expands counts that precede a symbol or a bracketed group, up to `limit` symbols.
///
/// `symbol` reads any other character, and `None` from it is an error.
pub fn expand_runs<T: Copy>(
    text: &str,
    limit: usize,
    symbol: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, RouteError> {
    expand(text.chars().zip(1..), false, limit, symbol)
}

/// Reads a route whose letters `step` knows. Spaces, line breaks and commas only separate.
///
/// A count precedes its letter or group (`2R`, `3(ul)`), unless the route starts with a letter and
/// some count ends the route or an item of a comma-separated list (`R2,D,R3`); then all counts follow.
pub fn parse_route<T: Copy>(text: &str, step: impl Fn(char) -> Option<T>) -> Result<Vec<T>, RouteError> {
    let is_digit = |character: char| character.is_ascii_digit();
    let counts_follow =
        text.split(',').any(|item| item.trim_end().ends_with(is_digit)) && !text.trim_start().starts_with(is_digit);
    let letters = text.chars().zip(1..).filter(|&(letter, _)| letter != ',' && !letter.is_whitespace());
    // Steps of no size take no memory, so a fault after a huge count is found before that is expanded.
    if text.contains(is_digit) {
        expand(letters.clone(), counts_follow, MAX_STEPS, |letter| step(letter).map(drop))?;
    }
    expand(letters, counts_follow, MAX_STEPS, step)
}

fn expand<T: Copy>(
    characters: impl Iterator<Item = (char, usize)>,
    counts_follow: bool,
    limit: usize,
    symbol: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, RouteError> {
    let mut characters = characters.peekable();
    let mut expanded: Vec<T> = Vec::new();
    // Where each open group starts, and the count before it.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    while characters.peek().is_some() {
        let before = if counts_follow { 1 } else { count(&mut characters)? };
        let (found, column) = characters.next().ok_or(RouteError::Unfinished)?;
        let unexpected = RouteError::Unexpected { found, column };
        let (start, before) = match found {
            '(' => {
                groups.push((expanded.len(), before));
                continue;
            }
            ')' if before == 1 => groups.pop().ok_or(unexpected)?,
            _ => {
                expanded.push(symbol(found).ok_or(unexpected)?);
                (expanded.len() - 1, before)
            }
        };
        let times = if counts_follow { count(&mut characters)? } else { before };
        let end = (expanded.len() - start).saturating_mul(times).saturating_add(start);
        if end > limit {
            return Err(RouteError::TooLong { limit });
        }
        while expanded.len() < end {
            expanded.extend_from_within(start..expanded.len().min(start + end - expanded.len()));
        }
    }
    if groups.is_empty() { Ok(expanded) } else { Err(RouteError::Unfinished) }
}

/// The number that comes next, or 1 if none does.
fn count(characters: &mut std::iter::Peekable<impl Iterator<Item = (char, usize)>>) -> Result<usize, RouteError> {
    let mut value: usize = 0;
    while let Some((digit, column)) = characters.next_if(|(character, _)| character.is_ascii_digit()) {
        value = value.saturating_mul(10).saturating_add(digit as usize - '0' as usize);
        if value == 0 {
            return Err(RouteError::Unexpected { found: digit, column });
        }
    }
    Ok(value.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(text: &str) -> Result<String, RouteError> {
        parse_route(text, |letter| letter.is_alphabetic().then_some(letter)).map(String::from_iter)
    }

    #[test]
    fn counts_may_precede_or_follow() {
        assert_eq!(route("3r2(u2L)d").unwrap(), "rrruLLuLLd");
        assert_eq!(route("r2uL").unwrap(), "ruuL");
        assert_eq!(route("R2,D,R3,D").unwrap(), "RRDRRRD");
        assert_eq!(route("R2 D (UL)2").unwrap(), "RRDULUL");
        assert_eq!(route("2R, D,\n3R").unwrap(), "RRDRRR");
    }

    #[test]
    fn broken_runs_are_refused() {
        assert_eq!(route("2r3"), Err(RouteError::Unfinished));
        assert_eq!(route("2(r"), Err(RouteError::Unfinished));
        assert_eq!(route("r)"), Err(RouteError::Unexpected { found: ')', column: 2 }));
        assert_eq!(route("r ?"), Err(RouteError::Unexpected { found: '?', column: 3 }));
        assert_eq!(route("0r"), Err(RouteError::Unexpected { found: '0', column: 1 }));
    }

    #[test]
    fn a_bomb_is_refused_and_an_empty_one_is_harmless() {
        assert_eq!(route("9999(9999(9999r))"), Err(RouteError::TooLong { limit: MAX_STEPS }));
        assert_eq!(route("99999999999999999999999()").unwrap(), "");
    }
}
