//! The line `R C` above a board.

use super::error::{self, TextFault};
use super::marks::Marks;
use super::rows::Ending;

/// The two numbers of a header line. A number too large for `usize` saturates.
pub fn parse_header(text: &str) -> Option<(usize, usize)> {
    if !text.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let mut numbers = text
        .split_whitespace()
        .map(|word| word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX)));
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

/// The rows, the columns and the length of a header at the start of `bytes`, if it is just digits, a space, digits
/// and its end, and of a legal size.
#[inline(always)]
pub(super) fn clean_header<M: Marks>(bytes: &[u8]) -> Option<(usize, usize, usize)> {
    let (rows, rest) = number(bytes)?;
    let (cols, rest) = number(rest.strip_prefix(b" ")?)?;
    let length = bytes.len() - rest.len() + Ending::at(rest)? as usize;
    check_size::<M>(rows, cols).is_ok().then_some((rows, cols, length))
}

/// The number at the start of `bytes`, unless it is 0, and what follows it. It takes up to seven digits, with no
/// branch on how many there are.
#[inline(always)]
fn number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let others = (digits | digits.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length = (others | 0x80 << 56).trailing_zeros() / 8;
    let digits = digits << 8 << (56 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul(10_000) + (fours >> 32)) as u32;
    (value > 0).then_some((value as usize, &bytes[length as usize..]))
}

#[inline]
pub(super) fn check_size<M: Marks>(rows: usize, cols: usize) -> Result<(), TextFault> {
    error::check_size(rows, cols, M::MAX_SIDE, M::MAX_CELLS)
}
