//! Pushing Boxes for the commands.

use std::io::Read;

use anyhow::ensure;
use grid_core::random::{GenerateError, Recipe};
use grid_core::text::{Excerpt, Statement, TextFault, Tiles, exactly_one};
use grid_core::{Direction, Goal, Grid, Limit, Limits, Metric, Pos, Position, Rules, Solution};
use pushbox_solver::sokoban::{Collection, Level};
use pushbox_solver::{Algorithm, Fault, Illegal, Maze, Reader, Route, Solver, State, Step};

use super::case::Case;
use super::conversion::{Converted, level_format, no_such_target};
use super::guess::{self, Signs};
use super::source::{Advised, Source, Warning, framed, problem, problems, warning};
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

    fn from_board(board: &str, tiles: &Tiles) -> Result<Maze, Problem> {
        let read = |text: &str| {
            let mut input = Input::new(String::new(), Box::new(text.as_bytes()));
            exactly_one(Reader::with_tiles(&mut input, tiles.clone())).map_err(problem)
        };
        framed(board, tiles, read)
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
    const HEAT: Metric = Metric::Pushes;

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
        next.is_none_or(|next| step.is_push() && next != step)
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        match *illegal {
            Illegal::Wall { at } | Illegal::BoxIntoWall { at } | Illegal::BoxIntoBox { at } => Some(at),
            Illegal::NothingToPush { at } | Illegal::UnmarkedPush { at } => Some(at),
            _ => None,
        }
    }

    fn heat(position: &Position<Maze>, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(&position.into()))
    }
}

impl Plays for Pushbox {
    fn step_toward(state: &State, toward: Direction) -> Step {
        if state.has_box(state.player().step(toward)) { Step::Push(toward) } else { Step::Walk(toward) }
    }

    fn describe(step: Step) -> (&'static str, Option<Direction>) {
        (if step.is_push() { "push" } else { "walk" }, Some(step.direction()))
    }
}

impl Generates for Pushbox {
    fn generate(recipe: &Recipe, _boxes: usize, seed: u64, index: u64) -> Result<Maze, GenerateError> {
        pushbox_solver::generate(recipe, seed, index)
    }
}

impl Stresses for Pushbox {
    const TERRAIN: Terrain = Terrain { floor: b'.', fragile: None, target: b'T', border: 0, spares: &[] };
    const MISSES_ROUTES: &'static str =
        "it misses a way: a state is the box's cell and the player's side of it, not the cell alone";

    fn blame(maze: &Maze, route: &Route, illegal: &Illegal) -> Option<&'static str> {
        blame_pushes(maze, route.steps(), illegal)
    }
}

/// The cause of an illegal route with boxes, where the route shows it.
pub(super) fn blame_pushes<P: Rules<State = State, Step = Step>>(
    puzzle: &P,
    steps: &[Step],
    illegal: &Illegal,
) -> Option<&'static str> {
    let wins = |mend: &dyn Fn(&State, Step) -> Step| {
        let mut state = puzzle.start();
        let is_legal = steps.iter().all(|&step| {
            let step = mend(&state, step);
            puzzle.step(&mut state, step).is_ok()
        });
        is_legal && puzzle.is_won(&state)
    };
    let has_one_case = steps.iter().all(|step| step.is_push() == steps[0].is_push());
    let mirrored = |axis: [Direction; 2], step: Step| match step {
        Step::Walk(toward) if axis.contains(&toward) => Step::Walk(toward.opposite()),
        Step::Push(toward) if axis.contains(&toward) => Step::Push(toward.opposite()),
        _ => step,
    };
    let axes = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];
    Some(match illegal {
        _ if has_one_case && wins(&|state, step| Pushbox::step_toward(state, step.direction())) => {
            "the case of its letters is wrong: a push is a capital, and a walk is lower case"
        }
        _ if axes.into_iter().any(|axis| wins(&|_, step| mirrored(axis, step))) => {
            "the letters of two opposite directions are swapped"
        }
        Illegal::UnmarkedPush { .. } => "the player walks through a box: it must count as a wall during a walk",
        Illegal::BoxIntoWall { .. } | Illegal::BoxIntoBox { .. } => "the cell that a box is pushed onto is not checked",
        _ => return None,
    })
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

/// Appends a maze as a judge's case.
pub(super) fn push_maze(out: &mut Converted, title: Option<&str>, maze: &Maze) -> anyhow::Result<()> {
    let is_hidden = [maze.player(), maze.box_at()].contains(&maze.target());
    ensure!(!is_hidden, "a judge's maze cannot have its target under the player or the box");
    out.push_judge(title, Pushbox::size(maze), &maze.to_string());
    Ok(())
}
