//! How hard a puzzle is for a person.

use std::fmt;

use crate::goal::Metrics;

/// A puzzle's difficulty, and the measures behind it. Each game has some of those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Rating {
    /// From 0 to 100.
    pub difficulty: f64,
    /// Whether some measure had to be guessed from one route.
    pub estimated: bool,
    /// The moves of the best route.
    pub moves: u64,
    /// Its pushes, in a game with boxes.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub pushes: Option<u64>,
    /// Sokoban: the fewest runs in any solution, where a run is a stretch of pushes that moves one box only.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub runs: Option<u64>,
    /// Sokoban: the share of the positions that have no solution, of those with no box on a dead cell.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub dead: Option<f64>,
    /// Bloxorz and mazes: the moves or pushes above those that the distance to the goal accounts for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub detour: Option<u64>,
    /// Bloxorz: the moves that change a bridge or split the block.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub presses: Option<u64>,
    /// Mazes: how often the box changes its direction.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub turns: Option<u64>,
}

impl Rating {
    /// Turns a `score` by a game's own formula into a difficulty. The caller fills in the game's measures.
    ///
    /// The scale is a logistic curve, so no score is too large for it. It passes through 35 at the score where the medium
    /// puzzles begin, and through 75 where the expert ones do.
    #[doc(hidden)]
    pub fn new(score: f64, [medium, expert]: [f64; 2], Metrics { moves, pushes }: Metrics) -> Self {
        let [low, high] = [35.0_f64 / 65.0, 75.0 / 25.0].map(f64::ln);
        let log_odds = low + (high - low) * (score - medium) / (expert - medium);
        Self { difficulty: (1000.0 / (1.0 + (-log_odds).exp())).round() / 10.0, moves, pushes, ..Self::default() }
    }
}

/// A band of the scale of difficulty, which runs from 0 to 100 in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Tier {
    /// Below 35.
    Easy,
    /// From 35.
    Medium,
    /// From 55.
    Hard,
    /// From 75.
    Expert,
}

impl Tier {
    /// Every tier, the easiest first.
    const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The tier that a difficulty is in.
    pub fn of(difficulty: f64) -> Self {
        Self::ALL[[35.0, 55.0, 75.0].iter().filter(|&&least| difficulty >= least).count()]
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_passes_through_its_two_marks_and_keeps_its_bounds() {
        let difficulties =
            [-1e9, 2.0, 4.0, 6.0, 1e9].map(|score| Rating::new(score, [2.0, 6.0], Metrics::new(0, None)).difficulty);
        assert_eq!(difficulties, [0.0, 35.0, 56.0, 75.0, 100.0]);
        assert_eq!(difficulties.map(Tier::of), [Tier::Easy, Tier::Medium, Tier::Hard, Tier::Expert, Tier::Expert]);
    }
}
