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

/// A set is stored as the letters of its bridges.
#[cfg(feature = "serde")]
pub(crate) mod as_letters {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Bridges, bridge_bit};

    pub(crate) fn serialize<S: Serializer>(bridges: &Bridges, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&('A'..='Z').filter(|&letter| bridges & bridge_bit(letter) != 0).collect::<String>())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bridges, D::Error> {
        String::deserialize(deserializer)?.chars().try_fold(0, |bridges, letter| match bridge_bit(letter) {
            0 => Err(D::Error::custom(format!("{letter:?} names no bridge"))),
            bit => Ok(bridges | bit),
        })
    }
}
