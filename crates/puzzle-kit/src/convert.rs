//! Writing puzzles in another format.

use bloxorz_solver::Stage;
use pushbox_solver::Maze;
use pushbox_solver::sokoban::{Collection, Format, Level};
use serde::Serialize;

use crate::error::Error;
use crate::game::{Game, Puzzle};
use crate::json::{MAX_JSON, write_line};
use crate::reading::Case;

/// A format to write puzzles in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The judges' input: boards, mazes, and levels with one box.
    Judge,
    /// Bloxorz stages.
    Blox,
    /// Sokoban levels with their titles.
    Xsb,
    /// Sokoban levels with their notes and solutions.
    Sok,
    /// Sokoban levels as XML.
    Slc,
    /// An object a line, for any game.
    Json,
}

impl Target {
    /// The formats that a game's puzzles can be written in, its own first.
    pub const fn all(game: Game) -> &'static [Self] {
        match game {
            Game::Bloxorz => &[Self::Judge, Self::Blox, Self::Json],
            Game::Pushbox => &[Self::Judge, Self::Xsb, Self::Sok, Self::Slc, Self::Json],
            Game::Sokoban => &[Self::Xsb, Self::Sok, Self::Slc, Self::Json, Self::Judge],
        }
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["judge", "blox", "xsb", "sok", "slc", "json"][self as usize]
    }

    fn of_levels(self) -> Option<Format> {
        match self {
            Self::Xsb => Some(Format::Xsb),
            Self::Sok => Some(Format::Sok),
            Self::Slc => Some(Format::Slc),
            Self::Judge | Self::Blox | Self::Json => None,
        }
    }
}

/// Puzzles in another format, and what it could not hold.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Converted {
    /// The file.
    pub text: String,
    /// The kinds of thing that were left out.
    pub losses: Vec<&'static str>,
    /// Why some puzzles were left out altogether.
    pub errors: Vec<Error>,
}

/// Writes the cases as one file.
pub fn convert(cases: &[Case], target: Target) -> Converted {
    let (mut out, mut levels) = (Converted::default(), Collection::default());
    for case in cases {
        levels.entries.extend(case.entry().map(|entry| entry.into_owned()));
        if let Err(error) = out.push(case, target, &mut levels) {
            out.errors.push(Error::new(format!("{}: {error}", case.name())));
        }
    }
    match target.of_levels() {
        Some(format) => out.text = levels.convert(format),
        None => out.text.extend((target == Target::Judge).then_some("0 0\n")),
    }
    // JSON and the judge's format lose all that XSB loses.
    out.losses.extend(levels.losses(target.of_levels().unwrap_or(Format::Xsb)));
    out
}

/// Several collections in Sok format as one, in which each level keeps its own title.
#[doc(hidden)]
pub fn join(collections: &[String]) -> String {
    Collection::join(collections)
}

fn require(holds: bool, message: impl std::fmt::Display) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(message)) }
}

impl Converted {
    /// Notes that a kind of thing was left out, if it `is_lost`.
    #[doc(hidden)]
    pub fn lose(&mut self, what: &'static str, is_lost: bool) {
        if is_lost && !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }

    /// Appends a case or, if it becomes a level, adds it to the `levels`.
    fn push(&mut self, case: &Case, target: Target, levels: &mut Collection) -> Result<(), Error> {
        let title = case.title.as_deref();
        match (case.puzzle(), target) {
            (Puzzle::Stage(stage), Target::Judge) => {
                let parts = Parts::of(stage);
                require(stage.is_plain(), "a judge's board cannot have switches or bridges")?;
                self.lose("the stages' properties", !parts.properties.is_empty());
                self.push_judge(title, (stage.rows(), stage.cols()), &parts.body);
                Ok(())
            }
            (Puzzle::Stage(stage), Target::Blox) => self.push_stage(title, stage),
            (Puzzle::Stage(stage), Target::Json) => {
                let Parts { properties, body } = Parts::of(stage);
                let end = if stage.is_plain() && !properties.is_empty() { "---" } else { "" };
                self.push_json(title, &(properties + &body.replace("\n\n", "\n") + end))
            }
            (Puzzle::Stage(_), _) | (_, Target::Blox) => {
                Err(Error::new(format!("it cannot be written as {}", target.name())))
            }
            (puzzle, Target::Json) => self.push_json(title, &puzzle.to_string()),
            (Puzzle::Maze(maze), Target::Judge) => self.push_maze(title, maze),
            (Puzzle::Level(level), Target::Judge) => self.push_maze(title, &Maze::try_from(level).map_err(Error::new)?),
            (Puzzle::Maze(maze), _) => {
                levels
                    .entries
                    .push(Level::try_from(maze).map_err(Error::new)?.with_title(title.map(Into::into)).into());
                Ok(())
            }
            (Puzzle::Level(_), _) => Ok(()),
        }
    }

    fn push_json(&mut self, title: Option<&str>, board: &str) -> Result<(), Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            title: Option<&'a str>,
            board: Vec<&'a str>,
        }
        let mut line = Vec::new();
        write_line(&Record { title, board: board.lines().collect() }, &mut line);
        require(
            line.len() <= MAX_JSON,
            format_args!("it is too large for a line of JSON, where the limit is {MAX_JSON} bytes"),
        )?;
        self.text += &String::from_utf8_lossy(&line);
        Ok(())
    }

    /// Appends a judge's case, which has no place for a title.
    fn push_judge(&mut self, title: Option<&str>, (rows, cols): (usize, usize), board: &str) {
        self.lose("titles", title.is_some());
        self.text += &format!("{rows} {cols}\n{board}");
    }

    fn push_maze(&mut self, title: Option<&str>, maze: &Maze) -> Result<(), Error> {
        let is_hidden = [maze.player(), maze.box_at()].contains(&maze.target());
        require(!is_hidden, "a judge's maze cannot have its target under the player or the box")?;
        self.push_judge(title, (maze.rows(), maze.cols()), &maze.to_string());
        Ok(())
    }

    fn push_stage(&mut self, given_title: Option<&str>, stage: &Stage) -> Result<(), Error> {
        let most = Stage::MAX_LEGEND_SIDE;
        require(stage.rows().max(stage.cols()) <= most, format_args!("a stage may be {most} cells a side"))?;
        let title = given_title.map(|title| title.replace(['\n', '\r', '\0'], " "));
        self.lose("line breaks in titles", title.as_deref() != given_title);
        let Parts { properties, body } = Parts::of(stage);
        let head = title.map_or(String::new(), |title| format!("title: {title}\n")) + &properties;
        self.text += &format!("{head}{}{body}---\n", if head.is_empty() { "" } else { "\n" });
        Ok(())
    }
}

/// A stage as it prints, less its title.
struct Parts {
    properties: String,
    /// The grid, and any legend.
    body: String,
}

impl Parts {
    fn of(stage: &Stage) -> Self {
        let text = stage.to_string();
        let has_properties = text.lines().next().is_some_and(|line| line.contains(':'));
        let (head, body) = text.split_once("\n\n").filter(|_| has_properties).unwrap_or(("", &text));
        let is_title = |line: &str| line.split(':').next().is_some_and(|key| key.eq_ignore_ascii_case("title"));
        let properties = head.lines().filter(|line| !is_title(line)).flat_map(|line| [line, "\n"]).collect();
        Self { properties, body: body.strip_suffix("---\n").unwrap_or(body).into() }
    }
}
