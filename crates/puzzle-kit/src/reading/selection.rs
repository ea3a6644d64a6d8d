//! Some of a file's puzzles, as in `3,7-9`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::Error;

/// Some puzzles of a file, by their numbers from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// In rising order, and apart.
    ranges: Vec<RangeInclusive<usize>>,
}

impl Selection {
    /// Whether this puzzle is selected.
    pub fn contains(&self, index: usize) -> bool {
        let place = self.ranges.partition_point(|range| *range.end() < index);
        self.ranges.get(place).is_some_and(|range| range.contains(&index))
    }

    /// Whether nothing after this puzzle is selected.
    pub(super) fn ends_by(&self, index: usize) -> bool {
        self.ranges.last().is_none_or(|range| *range.end() <= index)
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let first: usize = first.trim().parse().ok()?;
            let last = if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            (last >= first.max(1)).then_some(first..=last)
        };
        let explain =
            |item: &str| Error::new(format!("{item:?} is not a number from 1, or a rising range such as 7-9"));
        let mut ranges: Vec<_> =
            text.split(',').map(|item| range(item).ok_or_else(|| explain(item))).collect::<Result<_, _>>()?;
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        Ok(Self { ranges })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_ranges_mix() {
        let only: Selection = "8, 7-9, 3, 7-8".parse().unwrap();
        assert_eq!((1..12).filter(|&index| only.contains(index)).collect::<Vec<_>>(), [3, 7, 8, 9]);
        assert!(only.ends_by(9) && !only.ends_by(8));
        assert!("5-".parse::<Selection>().unwrap().contains(1 << 30));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0", "9-7", "a", "1,,2", "-3", "1-2-3"] {
            assert!(text.parse::<Selection>().is_err(), "{text}");
        }
    }
}
