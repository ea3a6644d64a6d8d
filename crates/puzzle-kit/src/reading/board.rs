//! A text that is one puzzle and nothing else, as the `board` of a line of JSON is.

use bloxorz_solver::Stage;
use grid_core::text::{Line, exactly_one, parse_header};
use pushbox_solver::Maze;
use pushbox_solver::sokoban::Level;

use super::case::Case;
use super::cases;
use super::input::Input;
use super::notice::{Notice, Problem, Warning, problem, warnings};
use super::options::ReadOptions;
use crate::game::{Game, Puzzle};
use crate::position::Position;

impl Puzzle {
    /// Reads a text that is one puzzle and nothing else.
    pub fn parse(game: Game, board: &str) -> Result<Self, Problem> {
        Self::parse_with(game, board, &ReadOptions::default()).map(|(puzzle, _)| puzzle)
    }

    /// The same in any alphabet, with the warnings about it.
    pub fn parse_with(game: Game, board: &str, options: &ReadOptions) -> Result<(Self, Vec<Problem>), Problem> {
        let (puzzle, warnings) = read(game, &board.replace("\r\n", "\n").replace('\r', "\n"), options)?;
        Ok((puzzle, warnings.into_iter().map(|warning| warning.problem).collect()))
    }
}

impl Case {
    /// Reads a text with one puzzle, which may have all round it that a file may: a title, notes and solutions.
    pub fn parse(game: Game, text: &str, options: &ReadOptions) -> Result<Self, Problem> {
        let mut reading = cases::read(game, Input::undecoded("", text.as_bytes()), options);
        if reading.is_sound() && reading.cases.len() == 1 {
            return Ok(reading.cases.remove(0));
        }
        // A board alone needs no header, and what is wrong with one is best told of that board.
        let (puzzle, warnings) = Puzzle::parse_with(game, text, options).map_err(|of_board| {
            let of_file = reading.notices.into_iter().find_map(|notice| match notice {
                Notice::Invalid(invalid) if game == Game::Sokoban => Some(invalid.problem),
                _ => None,
            });
            of_file.unwrap_or(of_board)
        })?;
        Ok(Self {
            warnings: warnings.iter().map(ToString::to_string).collect(),
            ..Self::new(1, Position::start(puzzle))
        })
    }
}

pub(super) fn read(game: Game, board: &str, options: &ReadOptions) -> Result<(Puzzle, Vec<Warning>), Problem> {
    let &ReadOptions { ref tiles, vocabulary, .. } = options;
    let has_header =
        || board.lines().find(|line| !line.trim().is_empty()).is_some_and(|line| parse_header(line).is_some());
    let rows =
        || board.lines().map(|row| tiles.translate(&Line::new(0, row)).text().to_owned() + "\n").collect::<String>();
    let input = || Input::undecoded("", board.as_bytes());
    Ok(match game {
        // A stage's legend and properties come in its board, after or before its rows.
        Game::Bloxorz if has_header() || (board.contains(':') && tiles.get(':').is_none()) => {
            let mut input = input();
            let mut reader = bloxorz_solver::Reader::with_tiles(&mut input, tiles.clone());
            let stage = exactly_one(&mut reader).map_err(|fault| problem(fault, vocabulary))?;
            (Puzzle::Stage(stage), warnings(reader.warnings(true), vocabulary))
        }
        Game::Pushbox if has_header() => {
            let mut input = input();
            let mut reader = pushbox_solver::Reader::with_tiles(&mut input, tiles.clone());
            let maze = exactly_one(&mut reader).map_err(|fault| problem(fault, vocabulary))?;
            (Puzzle::Maze(maze), warnings(reader.warnings(true), vocabulary))
        }
        Game::Bloxorz => {
            (Puzzle::Stage(Stage::from_rows(&rows()).map_err(|fault| problem(fault, vocabulary))?), Vec::new())
        }
        Game::Pushbox => {
            (Puzzle::Maze(Maze::from_rows(&rows()).map_err(|fault| problem(fault, vocabulary))?), Vec::new())
        }
        Game::Sokoban => {
            let (level, gap) = Level::from_rows_with_tiles(board, tiles).map_err(|fault| problem(fault, vocabulary))?;
            (Puzzle::Level(level), warnings(gap, vocabulary))
        }
    })
}
