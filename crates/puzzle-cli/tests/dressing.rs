//! The board that is solved is the board that was meant: however a random board is written, it comes back exactly.

use bloxorz_solver::{Block, Device, Stage, Tile};
use grid_core::random::{Dice, Recipe};
use grid_core::{BitGrid, Direction, Grid, Pos, Rules};
use pushbox_solver::sokoban::{self, Level};
use serde_json::{Value, json};

const SEPARATORS: [&str; 7] = ["", "", " ", ",", "\t", ", ", ";"];
const MARGINS: [&str; 4] = ["", " ", "    ", "\t"];

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// The rows with a margin, and perhaps with a separator between their cells.
fn dressed(dice: &mut Dice, rows: &[String], separator: &str) -> Vec<String> {
    let (margin, has_empty_fields) = (pick(dice, &MARGINS), separator.contains([',', '\t']) && dice.chance(0.5));
    let field = |cell: char| if cell == ' ' && has_empty_fields { String::new() } else { cell.into() };
    rows.iter().map(|row| margin.to_owned() + &row.chars().map(field).collect::<Vec<_>>().join(separator)).collect()
}

/// The rows of each puzzle in an input, as `puzzle` has read them.
fn read_back(game: &str, input: &str) -> Vec<Vec<String>> {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("puzzle");
    let output = command.args(["convert", game, "--to", "json"]).write_stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let board = |line: &str| serde_json::from_value(serde_json::from_str::<Value>(line).unwrap()["board"].take());
    String::from_utf8(output.stdout).unwrap().lines().map(|line| board(line).unwrap()).collect()
}

fn rows(board: &impl ToString) -> Vec<String> {
    board.to_string().lines().map(Into::into).collect()
}

/// A line of JSON with the rows as a list, or as one string.
fn as_json(dice: &mut Dice, rows: &[String]) -> String {
    format!("{}\n", if dice.chance(0.5) { json!({ "board": rows }) } else { json!({ "board": rows.join("\n") }) })
}

/// A level with only the walls that touch its floor, so that its rows have margins of their own.
fn trimmed_level(index: u64) -> Level {
    let level = sokoban::generate(&Recipe::new(7, 9), 2, 1, index).unwrap();
    let (start, mut inside) = (level.start(), level.interior());
    start.boxes().chain(level.goals()).for_each(|at| inside.set(at, true));
    let touches = |at: Pos| Direction::ALL.into_iter().any(|toward| inside.contains(at.step(toward)));
    let floor = BitGrid::from_fn(level.rows(), level.cols(), |at| inside.contains(at) || !touches(at));
    let bare = Level::new(floor, start.player(), start.boxes(), level.goals()).unwrap();
    Level::from_rows(&bare.to_string().replace('-', " ")).unwrap()
}

#[test]
fn a_level_comes_back_from_text_and_json_with_any_margin_and_separator_or_in_one_line() {
    let (mut dice, mut expected) = (Dice::new(1, 0), Vec::new());
    let (mut text, mut lines, mut indented) = (String::new(), String::new(), 0);
    for index in 0..1500 {
        let plain = rows(&trimmed_level(index));
        indented += usize::from(plain[0].starts_with(' '));
        let separator = pick(&mut dice, &SEPARATORS[..6]);
        let written = match dice.chance(0.3) {
            true => vec![plain.join("|")],
            false => dressed(&mut dice, &plain, separator),
        };
        text += &format!("{}\n{}\n", pick(&mut dice, &["", "\n12", "1.1b", "\nLevel 3\n", "=="]), written.join("\n"));
        lines += &as_json(&mut dice, &written);
        expected.push(plain);
    }
    assert!(indented > 1000, "{indented}");
    for input in [text, lines] {
        let read = read_back("sokoban", &input);
        read.iter().zip(&expected).for_each(|(read, expected)| assert_eq!(read, expected));
        assert_eq!(read.len(), expected.len());
    }
}

#[test]
fn a_level_in_one_line_is_never_another_board_whatever_stands_before_it() {
    for index in 0..500 {
        let level = trimmed_level(index);
        for margin in ["", "  ", "\t", "> ", "\t  "] {
            let read: Level = format!("{margin}{}", rows(&level).join("|")).parse().unwrap();
            assert_eq!(
                (read.start(), read.interior().iter().collect::<Vec<_>>()),
                (level.start(), level.interior().iter().collect())
            );
        }
    }
}

#[test]
fn a_level_that_is_stretched_or_staggered_is_refused() {
    for index in 0..500 {
        let plain = rows(&trimmed_level(index));
        let stretched = |separator: &str, stagger: usize| {
            let row = |(number, row): (usize, &String)| {
                " ".repeat(number % 2 * stagger) + &row.chars().map(String::from).collect::<Vec<_>>().join(separator)
            };
            plain.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
        };
        let spelled = |text: String| text.lines().map(|row| format!("{row:19}\n").replace(' ', "-")).collect();
        let texts = [stretched(" ", 1), stretched("  ", 0), stretched("   ", 0), stretched("-", 0), stretched("|", 0)];
        for text in texts.into_iter().chain([spelled(stretched(" ", 1)), spelled(stretched(" ", 0))]) {
            assert!(Level::from_rows(&text).is_err() && text.parse::<Level>().is_err(), "\n{text}");
        }
    }
}

/// A stage whose floor touches every side, and whose rows all have some.
fn stage(dice: &mut Dice, has_legend: bool) -> Stage {
    let (rows, cols) = (3 + dice.below(4), 4 + dice.below(6));
    let ground = [Tile::Void, Tile::Void, Tile::Floor, Tile::Floor, Tile::Fragile];
    let letters = if has_legend { &[Tile::Letter('a'), Tile::Letter('A')][..] } else { &[] };
    let mut tiles = Grid::from_fn(rows, cols, |_| pick(dice, &[&ground[..], letters].concat()));
    let (middle, spine) = (dice.below(rows) as i32, 1 + dice.below(cols - 2) as i32);
    Pos::all(rows, cols).filter(|at| at.row == middle || at.col == spine).for_each(|at| {
        tiles[at] = if tiles[at] == Tile::Void { Tile::Fragile } else { tiles[at] };
    });
    let (block, hole) = (Pos::new(0, spine), Pos::new(middle, 0));
    (tiles[block], tiles[hole]) = (Tile::Floor, Tile::Hole);
    let legend = [('A', Device::Bridge { on: true }), ('a', Device::Soft(vec![(bloxorz_solver::Action::Close, 'A')]))];
    Stage::new(&tiles, Block::standing(block), legend.into_iter().filter(|_| has_legend)).unwrap()
}

#[test]
fn a_stage_comes_back_with_spaces_for_void_short_rows_and_any_margin_and_separator() {
    let (mut dice, mut lines, mut expected) = (Dice::new(2, 0), String::new(), Vec::new());
    for _ in 0..3000 {
        let has_legend = dice.chance(0.5);
        let stage = stage(&mut dice, has_legend);
        let mut grid = rows(&stage);
        let legend = grid.split_off(stage.rows());
        if dice.chance(0.7) {
            grid.iter_mut().for_each(|row| *row = row.replace('#', " "));
        }
        let separator = pick(&mut dice, &SEPARATORS);
        let written = [dressed(&mut dice, &grid, separator), legend.clone()].concat();
        lines += &as_json(&mut dice, &written);
        expected.push(rows(&stage).into_iter().filter(|row| !row.is_empty()).collect::<Vec<_>>());

        grid.iter_mut().for_each(|row| row.truncate(row.trim_end_matches([' ', '#']).len()));
        let head = pick(&mut dice, &["", "The first stage\n", "title: T\n\n", "My stages\ntitle: T\n"]);
        let text = format!("{head}{}\n{}", dressed(&mut dice, &grid, separator).join("\n"), legend.join("\n"));
        let read = text.parse::<Stage>().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(read.to_string().trim_start_matches("title: T\n\n"), stage.to_string(), "\n{text}");
    }
    assert_eq!(read_back("bloxorz", &lines), expected);
}

#[test]
fn a_judges_case_comes_back_with_any_margin_and_separator() {
    let (mut dice, recipe) = (Dice::new(3, 0), Recipe::new(5, 6));
    for game in ["bloxorz", "pushbox"] {
        let (mut text, mut lines, mut expected) = (String::new(), String::new(), Vec::new());
        for index in 0..500 {
            let plain = match game {
                "bloxorz" => rows(&bloxorz_solver::generate(&recipe, 1, index).unwrap()),
                _ => rows(&pushbox_solver::generate(&recipe, 1, index).unwrap()),
            };
            let separator = pick(&mut dice, &SEPARATORS);
            let written = dressed(&mut dice, &plain, separator);
            // The first has no header.
            text += &format!("{}{}\n", if index == 0 { "" } else { "5 6\n" }, written.join("\n"));
            lines += &as_json(&mut dice, &written);
            expected.push(plain);
        }
        assert_eq!([read_back(game, &text), read_back(game, &lines)], [expected.clone(), expected]);
    }
}

#[test]
fn a_grid_whose_spaces_are_in_doubt_is_refused() {
    for text in ["X  .  .  O\n.  .  .  .", "X . . O\n . . . .", "X...\n\n  ..\n  .O", "\tX..O\n    ...."] {
        assert!(text.parse::<Stage>().is_err() && format!("title: T\n{text}").parse::<Stage>().is_err(), "{text}");
    }
    assert!("S.B.\n  ...T".parse::<pushbox_solver::Maze>().is_err());
}
