//! Sets of bridges, a bit each.

/// A set of bridges. There can be 23, so that a set and two cells fit in one word.
pub(crate) type Bridges = u32;

/// For each capital. `E`, `O` and `X` are tiles, and get no bit.
const BITS: [Bridges; 26] = {
    let (mut bits, mut index, mut next) = ([0; 26], 0, 1);
    while index < bits.len() {
        if !matches!(b'A' + index as u8, b'E' | b'O' | b'X') {
            bits[index] = next;
            next <<= 1;
        }
        index += 1;
    }
    bits
};

/// The set of just this bridge. It is empty for a character that cannot name one.
#[inline]
pub(crate) fn bridge_bit(letter: char) -> Bridges {
    BITS.get((letter as usize).wrapping_sub('A' as usize)).copied().unwrap_or(0)
}
