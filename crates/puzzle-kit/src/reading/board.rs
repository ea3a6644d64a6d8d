//! A text that is one puzzle and nothing else, as the `board` of a line of JSON is.

use bloxorz_solver::Stage;
use grid_core::text::{Line, exactly_one, parse_header};
use pushbox_solver::Maze;
use pushbox_solver::sokoban::Level;

use super::input::Input;
use super::notice::{Problem, Warning, problem, warnings};
use super::options::ReadOptions;
use crate::game::{Game, Puzzle};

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
