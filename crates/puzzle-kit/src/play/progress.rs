//! What is remembered between sessions: each puzzle's best wins, and its game in progress.

use std::collections::BTreeMap;
use std::fmt;

use grid_core::Goal;
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Player};
use crate::position::Position;
use crate::reading::Case;
use crate::route::Route;

/// The version of the format that is written. Every earlier one must still be read.
const VERSION: u64 = 1;

/// A player's progress in any number of puzzles, each known by its board. It parses from JSON, and prints as that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    puzzles: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    /// The best for the pushes first, and the best for the moves first if that is another.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wins: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assisted_wins: Vec<String>,
    /// The game in progress, and the steps after it that can be redone.
    #[serde(skip_serializing_if = "String::is_empty")]
    route: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    undone: String,
    /// How many of those steps came before the first that the solver played.
    #[serde(skip_serializing_if = "Option::is_none")]
    assisted_from: Option<usize>,
    /// When it was last played: the latest puzzle has the greatest number.
    turn: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u64,
    puzzles: T,
}

/// Why a text cannot be read as progress.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgressError {
    /// It is not progress, or not whole.
    Damaged(String),
    /// A later release wrote it, in this version of the format. It must not be written over.
    Newer(u64),
}

impl fmt::Display for ProgressError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(cause) => write!(f, "it is damaged: {cause}"),
            Self::Newer(version) => write!(f, "a later release wrote it, in version {version} of the format"),
        }
    }
}

impl std::error::Error for ProgressError {}

/// The game's name and a hash of the rows, the legend and any steps before play began. Titles and notes are no part of it.
///
/// It is stored, so it must never change. The hash is 64-bit FNV-1a. A clash would do no harm, as routes are replayed.
fn key(start: &Position) -> String {
    let text = start.puzzle().to_string();
    let is_property = |line: &str| line.split_once(':').is_some_and(|(name, _)| name.len() > 1);
    let lines = text.lines().filter(|&line| !line.is_empty() && line != "---" && !is_property(line));
    let bytes = lines.flat_map(|line| line.bytes().chain([b'\n'])).chain(start.played().letters().bytes());
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{}-{hash:016x}", start.game())
}

/// Those of the `routes` that win.
fn wins<'a>(start: &'a Position, routes: &'a [String]) -> impl Iterator<Item = Route> + 'a {
    let is_win = |letters: &&String| {
        let mut end = start.clone();
        end.play_all(letters).is_ok() && end.is_won()
    };
    routes.iter().filter(is_win).map(|letters| Route::new(start.game(), letters))
}

impl Progress {
    /// Reads what [`to_string`](ToString::to_string) gave. An empty text is no progress.
    pub fn parse(text: &[u8]) -> Result<Self, ProgressError> {
        let damaged = |error: serde_json::Error| ProgressError::Damaged(error.to_string());
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        if text.is_empty() {
            return Ok(Self::default());
        }
        match serde_json::from_slice::<Head>(text).map_err(damaged)?.version {
            ..=VERSION => Ok(Self { puzzles: serde_json::from_slice::<Stored<_>>(text).map_err(damaged)?.puzzles }),
            version => Err(ProgressError::Newer(version)),
        }
    }

    /// Takes in the wins of another player or machine, and its games in progress in the puzzles that have none here.
    pub fn merge(&mut self, other: Self) {
        for (key, theirs) in other.puzzles {
            let mine = self.puzzles.entry(key).or_default();
            for (kept, new) in [(&mut mine.wins, theirs.wins), (&mut mine.assisted_wins, theirs.assisted_wins)] {
                let new: Vec<String> = new.into_iter().filter(|route| !kept.contains(route)).collect();
                kept.extend(new);
            }
            if mine.route.is_empty() && mine.undone.is_empty() {
                (mine.route, mine.undone, mine.assisted_from) = (theirs.route, theirs.undone, theirs.assisted_from);
            }
        }
    }

    /// Saves the wins of a level under it, and says how many were new.
    pub fn add_wins(&self, case: &mut Case) -> usize {
        let start = case.position.restarted();
        let Some(record) = self.puzzles.get(&key(&start)) else { return 0 };
        let own = wins(&start, &record.wins).map(|route| ("played", route));
        let assisted = wins(&start, &record.assisted_wins).map(|route| ("played with the solver's help", route));
        own.chain(assisted).filter(|(remark, route)| case.add_solution(remark, route)).count()
    }

    /// Gives an attempt its wins and its game in progress, and says when it was last played.
    pub(super) fn restore(&self, attempt: &mut Attempt) -> Option<u64> {
        let start = attempt.case().position.clone();
        let record = self.puzzles.get(&key(&start))?;
        attempt.undo(usize::MAX);
        let player = |place: usize| if record.assisted_from == Some(place) { Player::Solver } else { Player::Person };
        let mut steps = record.route.chars().chain(record.undone.chars()).enumerate();
        _ = steps.try_for_each(|(place, step)| attempt.play(step, player(place)));
        attempt.undo(attempt.route().letters().len().saturating_sub(record.route.len()));
        wins(&start, &record.wins).for_each(|route| attempt.count_win(route, false));
        wins(&start, &record.assisted_wins).for_each(|route| attempt.count_win(route, true));
        Some(record.turn)
    }

    /// Takes in an attempt's wins, unless it has better ones. Its game in progress takes the place of any other.
    pub(super) fn keep(&mut self, attempt: &Attempt) {
        let (start, turn) = (&attempt.case().position, self.puzzles.values().map(|record| record.turn).max());
        let record = self.puzzles.entry(key(start)).or_default();
        for (kept, new) in [(&mut record.wins, attempt.win()), (&mut record.assisted_wins, attempt.assisted_win())] {
            let all: Vec<Route> = wins(start, kept).chain(new.cloned()).collect();
            let best = [Goal::PushesMoves, Goal::MovesPushes].map(|goal| Route::best(all.iter().cloned(), goal));
            *kept = best.into_iter().flatten().map(|route| route.to_string()).collect();
            kept.dedup();
        }
        (record.route, record.undone, record.assisted_from) = match attempt.position().is_won() {
            true => Default::default(),
            false => (attempt.route().to_string(), attempt.undone().into(), attempt.first_assisted()),
        };
        record.turn = turn.unwrap_or(0).saturating_add(1);
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stored = Stored { version: VERSION, puzzles: &self.puzzles };
        writeln!(f, "{}", serde_json::to_string_pretty(&stored).map_err(|_| fmt::Error)?)
    }
}
