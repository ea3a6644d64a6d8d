//! What `stress` has tried, for its summary when it finds no failure.

use std::time::Duration;

use puzzle_kit::report::Difference;
use puzzle_kit::text::counted;
use puzzle_kit::{Game, Size};

use super::board::Board;
use super::cases::Scope;
use super::report::{MAX_LINES, section, shortened};
use super::trial::{Trial, input};
use crate::args::StressArgs;

/// All that the program has passed.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    pub(super) runs: u64,
    cases: u64,
    impossible: u64,
    most_cases: usize,
    most_moves: u64,
    /// The cases with the fewest cells, and with the most.
    extremes: Option<[Size; 2]>,
    difference: Option<Difference>,
    /// The longest run's time and what it had, and its input.
    pub(super) slowest: Option<((Duration, String), String)>,
}

impl Coverage {
    pub(super) fn add(&mut self, game: Game, boards: &[Board], trial: Trial) {
        self.runs += 1;
        self.cases += boards.len() as u64;
        self.impossible += trial.moves.iter().filter(|moves| moves.is_none()).count() as u64;
        self.most_cases = self.most_cases.max(boards.len());
        self.most_moves = trial.moves.iter().flatten().copied().fold(self.most_moves, u64::max);
        let cells = |size: &Size| size.0 * size.1;
        let sizes = || boards.iter().map(Board::size);
        let all = || self.extremes.into_iter().flatten().chain(sizes());
        self.extremes = all().min_by_key(cells).zip(all().max_by_key(cells)).map(Into::into);
        if !matches!(self.difference, Some(Difference::Layout(_))) {
            self.difference = trial.difference.or(self.difference.take());
        }
        if self.slowest.as_ref().is_none_or(|((time, _), _)| trial.time > *time) {
            let (rows, cols) = sizes().max_by_key(cells).unwrap_or_default();
            let what = format!("{} of up to {rows}x{cols}", counted(boards.len() as u64, game.plural()));
            self.slowest = Some(((trial.time, what), input(game, boards)));
        }
    }

    pub(super) fn has_largest(&self, scope: &Scope) -> bool {
        self.extremes.is_some_and(|[_, (rows, cols)]| rows * cols >= scope.rows.end() * scope.cols.end())
    }

    pub(super) fn describe(&self, args: &StressArgs, scope: &Scope) -> String {
        let (Some([least, most]), Some(((time, what), input))) = (self.extremes, &self.slowest) else {
            return "No run was finished.\n".into();
        };
        let mut text = format!("Found no failure in {}, with seed {}.\n", counted(self.runs, "runs"), args.seed);
        text += &format!(
            "It was given {} from {}x{} to {}x{}, up to {} in one input. {} were impossible, and the longest route had {}.\n",
            counted(self.cases, Game::from(args.game).plural()),
            least.0,
            least.1,
            most.0,
            most.1,
            self.most_cases,
            self.impossible,
            counted(self.most_moves, "moves"),
        );
        if !self.has_largest(scope) {
            text += "The largest size was not reached.\n";
        }
        text += &format!("The slowest input took {:.3} s, and had {what}.", time.as_secs_f64());
        text += &match args.slowest {
            None if input.lines().count() <= MAX_LINES => section("It was", input, MAX_LINES),
            None => " --slowest FILE saves it.\n".into(),
            Some(_) => "\n".into(),
        };
        text.extend(self.difference.as_ref().map(|difference| match difference {
            Difference::Layout(cause) => {
                format!("Its output is not laid out as the judge's: {}. A judge that compares bytes rejects that: see --exact.\n", shortened(cause))
            }
            Difference::Tie(_) => {
                "It breaks ties in another order than judges that compare bytes: see --exact.\n".into()
            }
        }));
        text
    }
}
