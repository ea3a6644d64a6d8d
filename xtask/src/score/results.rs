//! What a run came to, level by level: kept in a file, summed up, and set beside another run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// What one level came to.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) struct Score {
    /// Absent if no route was found.
    pub(super) pushes: Option<u64>,
    pub(super) is_proved: bool,
    pub(super) states: u64,
    pub(super) seconds: f64,
}

/// The scores, by each level's number in its collection.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Results(pub(super) BTreeMap<usize, Score>);

impl Results {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        serde_json::from_str(&text).with_context(|| format!("{} was not written by --keep", path.display()))
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        fs::write(path, serde_json::to_string(self)?).with_context(|| format!("cannot write {}", path.display()))
    }

    /// The levels whose score passes a test.
    pub(super) fn levels(&self, test: impl Fn(&Score) -> bool) -> Vec<usize> {
        self.0.iter().filter(|(_, score)| test(score)).map(|(&level, _)| level).collect()
    }

    pub(super) fn summary(&self) -> String {
        let (solved, proved) = (self.levels(|score| score.pushes.is_some()), self.levels(|score| score.is_proved));
        let pushes: u64 = self.0.values().filter_map(|score| score.pushes).sum();
        let seconds: f64 = self.0.values().map(|score| score.seconds).sum();
        let count = self.0.len();
        format!("{} solved and {} proved of {count}, {pushes} pushes, {seconds:.2} s", solved.len(), proved.len())
    }

    /// What has changed since an `earlier` run, on the levels that both have.
    pub(super) fn changes(&self, earlier: &Self) -> String {
        let pairs = || self.0.iter().filter_map(|(&level, now)| Some((level, earlier.0.get(&level)?, now)));
        let turned = |has: fn(&Score) -> bool, to: bool| -> Vec<usize> {
            pairs().filter(|(_, then, now)| has(then) != to && has(now) == to).map(|(level, ..)| level).collect()
        };
        let is_solved = |score: &Score| score.pushes.is_some();
        let both: Vec<_> = pairs().filter(|(_, then, now)| is_solved(then) && is_solved(now)).collect();
        let sums = |figure: fn(&Score) -> f64, decimals: usize| -> String {
            let (then, now) =
                both.iter().fold((0.0, 0.0), |sum, pair| (sum.0 + figure(pair.1), sum.1 + figure(pair.2)));
            format!("{then:.decimals$} to {now:.decimals$}")
        };
        [
            format!("routes gained: {:?}", turned(is_solved, true)),
            format!("routes lost: {:?}", turned(is_solved, false)),
            format!("proofs gained: {:?}", turned(|score| score.is_proved, true)),
            format!("proofs lost: {:?}", turned(|score| score.is_proved, false)),
            format!(
                "on the {} solved by both: {} pushes, {} states, {} s",
                both.len(),
                sums(|score| score.pushes.unwrap_or(0) as f64, 0),
                sums(|score| score.states as f64, 0),
                sums(|score| score.seconds, 2),
            ),
        ]
        .join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(scores: &[(usize, Option<u64>, bool)]) -> Results {
        let score = |pushes, is_proved| Score { pushes, is_proved, states: 10, seconds: 0.25 };
        Results(scores.iter().map(|&(level, pushes, is_proved)| (level, score(pushes, is_proved))).collect())
    }

    #[test]
    fn a_kept_run_is_compared_on_the_levels_that_both_have() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let earlier = results(&[(1, Some(9), false), (2, None, false), (3, Some(5), true), (4, Some(1), true)]);
        earlier.write(file.path()).unwrap();
        let now = results(&[(1, Some(7), true), (2, Some(30), false), (3, None, false), (5, Some(2), true)]);
        assert_eq!(now.summary(), "3 solved and 2 proved of 4, 39 pushes, 1.00 s");
        assert_eq!(
            now.changes(&Results::read(file.path()).unwrap()),
            "routes gained: [2]\nroutes lost: [3]\nproofs gained: [1]\nproofs lost: [3]\n\
             on the 1 solved by both: 9 to 7 pushes, 10 to 10 states, 0.25 to 0.25 s"
        );
    }
}
