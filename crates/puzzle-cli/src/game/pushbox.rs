//! Pushing Boxes for the commands.

use std::io::Read;

use grid_core::random::{GenerateError, Recipe};
use grid_core::text::{Excerpt, Statement, TextFault, Tiles, exactly_one};
use grid_core::{Direction, Goal, Grid, Limit, Limits, Pos, Position, Solution};
use pushbox_solver::sokoban::{Collection, Level};
use pushbox_solver::{Algorithm, Fault, Illegal, Maze, Reader, Route, Solver, State, Step};

use super::boxes::{self, push_maze};
use super::case::Case;
use super::conversion::{Converted, level_format, no_such_target};
use super::guess::{self, Signs};
use super::source::{Advised, Source, Warning, has_header, problem, problems, translated, warning};
use super::traits::{Converts, Draws, Game, Generates, JudgeFormat, Plays, Reads, Solves, Stresses, Terrain};
use crate::args::Target;
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};
use crate::io::Input;
use crate::io::diagnostic::Problem;

#[derive(Debug, Default)]
pub(crate) struct Pushbox {
    pub(crate) algorithm: Algorithm,
}

impl Game for Pushbox {
    const PLURAL: &'static str = "mazes";
    // A word cannot tell a walk from a push, and the judge wants to be told.
    const HAS_WORDS: bool = false;
    const HAS_JUDGE: bool = true;

    type Puzzle = Maze;

    fn size(maze: &Maze) -> (usize, usize) {
        (maze.rows(), maze.cols())
    }
}

impl Reads for Pushbox {
    const SIGNS: &'static Signs = guess::PUSHBOX;

    type Notes = ();

    fn read(source: impl Read, tiles: Tiles) -> impl Source<Puzzle = Maze, Notes = ()> {
        Reader::with_tiles(source, tiles)
    }

    fn read_excerpt(excerpt: Excerpt) -> impl Source<Puzzle = Maze> {
        Reader::from(excerpt)
    }

    fn statement() -> Option<Statement> {
        Some(pushbox_solver::statement())
    }

    fn validate(source: &mut dyn Read, statement: &Statement) -> (usize, Vec<Problem>) {
        problems(pushbox_solver::validate(source, statement))
    }

    fn from_board(board: &str, tiles: &Tiles) -> Result<(Maze, Vec<Warning>), Problem> {
        if has_header(board) {
            let mut input = Input::new(String::new(), Box::new(board.as_bytes()));
            let mut reader = Reader::with_tiles(&mut input, tiles.clone());
            return Ok((exactly_one(&mut reader).map_err(problem)?, Source::warnings(&mut reader, true)));
        }
        Ok((Maze::from_rows(&translated(board, tiles)).map_err(problem)?, Vec::new()))
    }
}

impl Advised for Fault {
    fn is_unknown_tile(&self) -> bool {
        matches!(self, Self::UnknownTile { .. })
    }

    fn text_fault(&self) -> Option<&TextFault> {
        if let Self::Text(fault) = self { Some(fault) } else { None }
    }
}

impl<R: Read> Source for Reader<R> {
    type Puzzle = Maze;
    type Notes = ();

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<Result<Maze, Problem>> {
        Some(self.next()?.map_err(problem))
    }

    #[inline]
    fn recycle(&mut self, puzzle: Maze) {
        self.recycle(puzzle);
    }

    fn excerpt(&mut self) -> Option<Excerpt> {
        self.excerpt()
    }

    fn warnings(&mut self, may_wait: bool) -> Vec<Warning> {
        self.warnings(may_wait).into_iter().map(warning).collect()
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }

    fn is_judge(&self) -> bool {
        true
    }
}

impl Solves for Pushbox {
    const JUDGE_FORMAT: Option<JudgeFormat> = Some(JudgeFormat {
        heading: Some("Maze #"),
        impossible: "Impossible.",
        solved: "a route",
        alphabet: "NSEWnsew",
    });

    type Solver = Solver;

    fn goal(&self) -> Goal {
        Goal::PushesMoves
    }

    fn solver(&self, _limits: &Limits) -> Solver {
        Solver::new().with_algorithm(self.algorithm)
    }

    fn may_be_slow(_maze: &Maze) -> bool {
        false
    }

    #[inline]
    fn write_for_judge(&self, index: usize, best: Option<&Solution<Route>>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Maze #");
        out.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
        out.push(b'\n');
        match best.and_then(|best| best.route.as_ref()) {
            Some(route) => out.extend(route.letters().map(|letter| letter as u8)),
            None => out.extend_from_slice(b"Impossible."),
        }
        out.extend_from_slice(b"\n\n");
    }
}

impl Draws for Pushbox {
    const HEAT: [&'static str; 2] = ["the fewest pushes to each cell", "They count until the box is on the cell."];

    fn scene(maze: &Maze) -> Scene {
        Scene::of(Grid::from_fn(maze.rows(), maze.cols(), |at| match maze.floor().contains(at) {
            _ if at == maze.target() => (Ground::Goal, 'T'),
            true => (Ground::Floor, '.'),
            false => (Ground::Wall, '#'),
        }))
    }

    fn frame(maze: &Maze, state: &State) -> Frame {
        let shape = |at| if at == maze.target() { Shape::PackedBox } else { Shape::Box };
        let player = Sprite { at: state.player(), shape: Shape::Player, glyph: 'S' };
        Frame::of([player].into_iter().chain(state.boxes().map(|at| Sprite { at, shape: shape(at), glyph: 'B' })))
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        boxes::ends_panel(step, next)
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        boxes::obstacle(illegal)
    }

    fn heat(position: &Position<Maze>, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(&position.into()))
    }
}

impl Plays for Pushbox {
    fn step_toward(state: &State, toward: Direction) -> Step {
        boxes::step_toward(state, toward)
    }

    fn describe(step: Step) -> (&'static str, Option<Direction>) {
        boxes::describe(step)
    }
}

impl Generates for Pushbox {
    const MAX_SIZE: (usize, usize) = (Maze::MAX_SIDE, Maze::MAX_CELLS);

    fn generate(recipe: &Recipe, _boxes: usize, seed: u64, index: u64) -> Result<Maze, GenerateError> {
        pushbox_solver::generate(recipe, seed, index)
    }
}

impl Stresses for Pushbox {
    const TERRAIN: Terrain = Terrain { floor: b'.', fragile: None, target: b'T', border: 0, spares: &[] };
    const MISSES_ROUTES: &'static str = "it misses a way: it may refuse a legal step, as at an edge, \
         or leave the player's side of the box out of a state";

    fn blame(maze: &Maze, route: &Route, illegal: &Illegal) -> Option<&'static str> {
        boxes::blame(maze, route.steps(), illegal)
    }
}

impl Converts for Pushbox {
    fn convert(cases: &[(Case<Maze>, ())], target: Target) -> anyhow::Result<Converted> {
        Ok(match (target, level_format(target)) {
            (Target::Judge, _) => {
                Converted::each(cases, |case, out| push_maze(out, case.title.as_deref(), &case.puzzle)).end_judge()
            }
            (Target::Json, _) => {
                Converted::each(cases, |case, out| out.push_json(case.title.as_deref(), &case.puzzle.to_string()))
            }
            (_, Some(format)) => {
                let mut collection = Collection::default();
                let mut converted = Converted::each(cases, |case, _| {
                    let level = Level::try_from(&case.puzzle)?.with_title(case.title.as_deref().map(Into::into));
                    collection.entries.push(level.into());
                    Ok(())
                });
                converted.push_collection(&collection, format);
                converted
            }
            (_, None) => return Err(no_such_target("mazes", "judge, xsb, sok, slc or json")),
        })
    }
}
