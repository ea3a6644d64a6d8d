//! Sokoban for the commands.

use std::borrow::Cow;
use std::io::Read;

use grid_core::random::{GenerateError, Recipe};
use grid_core::text::{TextFault, Tiles};
use grid_core::{Direction, Goal, Grid, Limit, Limits, Pos, Position, Rules, Solution};
use pushbox_solver::sokoban::{self, Collection, Entry, Fault, Format, Helpers, Level, Reader, Route, Solver};
use pushbox_solver::{Illegal, Maze, State, Step};

use super::boxes::{self, push_maze};
use super::case::Case;
use super::conversion::{Converted, level_format, no_such_target};
use super::guess::{self, Signs};
use super::source::{Advised, Source, Warning, problem, warning};
use super::traits::{Answered, Converts, Draws, Game, Generates, Plays, Reads, Saved, Solves, Stresses, Terrain};
use crate::args::Target;
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};
use crate::io::Input;
use crate::io::diagnostic::Problem;

#[derive(Debug)]
pub(crate) struct Sokoban {
    goal: Goal,
    helpers: Helpers,
}

impl Sokoban {
    pub(crate) fn new(goal: Goal) -> Self {
        Self { goal, helpers: Helpers::new(0) }
    }
}

impl Game for Sokoban {
    const PLURAL: &'static str = "levels";
    const HAS_REVERSE_PLAY: bool = true;
    const HAS_JUDGE: bool = false;

    type Puzzle = Level;

    fn size(level: &Level) -> (usize, usize) {
        (level.rows(), level.cols())
    }

    fn title(level: &Level) -> Option<&str> {
        level.title()
    }
}

impl Reads for Sokoban {
    const SIGNS: &'static Signs = guess::SOKOBAN;
    const SAVES_SOLUTIONS: bool = true;

    type Notes = Option<Box<Entry>>;

    fn read(source: impl Read, tiles: Tiles) -> impl Source<Puzzle = Level, Notes = Self::Notes> {
        Levels { reader: Reader::with_tiles(source, tiles), last: None }
    }

    fn from_board(board: &str, tiles: &Tiles) -> Result<(Level, Vec<Warning>), Problem> {
        let (level, gap) = Level::from_rows_with_tiles(board, tiles).map_err(problem)?;
        Ok((level, gap.into_iter().map(warning).collect()))
    }

    fn notes(level: &Level, title: Option<&str>) -> Self::Notes {
        Some(Box::new(level.clone().with_title(title.map(Into::into)).into()))
    }

    fn saved_routes(entry: &Self::Notes) -> Vec<&str> {
        let games = entry.iter().flat_map(|entry| entry.saved_games());
        games.filter(|game| game.is_solution()).map(|game| game.moves.as_str()).collect()
    }

    fn write_back(entry: &Self::Notes, solution: Option<(&str, &Route)>, out: &mut Vec<u8>) {
        let Some(mut entry) = entry.as_deref().map(Cow::Borrowed) else { return };
        if let Some((remark, route)) = solution {
            entry.to_mut().add_solution(remark, route);
        }
        out.extend_from_slice(entry.to_string().as_bytes());
    }

    fn saved(text: &[u8], tiles: Tiles) -> Vec<Saved> {
        let mut input = Input::new(String::new(), Box::new(text));
        let mut reader = Reader::with_tiles(&mut input, tiles);
        let saved = |(entry, index): (Entry, usize)| {
            let level = entry.level().ok()?;
            let games = entry.saved_games().iter().filter(|game| game.is_solution());
            let mut solutions: Vec<_> = games.map(|game| (game.label.clone(), game.moves.clone())).collect();
            // The empty route cannot be written down.
            if solutions.is_empty() && level.is_won(&level.start()) {
                solutions.push(Default::default());
            }
            Some(Saved { index, board: level.to_string(), solutions })
        };
        std::iter::from_fn(|| reader.next_entry()?.ok()).zip(1..).filter_map(saved).collect()
    }
}

impl Advised for Fault {
    fn is_unknown_tile(&self) -> bool {
        matches!(self, Self::UnknownTile { .. } | Self::OtherWalls { .. })
    }

    fn text_fault(&self) -> Option<&TextFault> {
        if let Self::Text(fault) = self { Some(fault) } else { None }
    }
}

struct Levels<R> {
    reader: Reader<R>,
    last: Option<Box<Entry>>,
}

impl<R: Read> Source for Levels<R> {
    type Puzzle = Level;
    type Notes = Option<Box<Entry>>;

    fn next_puzzle(&mut self) -> Option<Result<Level, Problem>> {
        self.last = None;
        let entry = self.reader.next_entry()?;
        Some(
            entry
                .and_then(|entry| self.last.insert(entry.into()).level().cloned().map_err(Clone::clone))
                .map_err(problem),
        )
    }

    fn warnings(&mut self, _may_wait: bool) -> Vec<Warning> {
        self.reader.warnings().into_iter().map(warning).collect()
    }

    fn has_ended(&self) -> bool {
        self.reader.has_ended()
    }

    fn is_judge(&self) -> bool {
        false
    }

    fn take_notes(&mut self) -> Self::Notes {
        self.last.take()
    }
}

impl Solves for Sokoban {
    const HAS_GOALS: bool = true;

    type Solver = Solver;

    fn goal(&self) -> Goal {
        self.goal
    }

    fn solver(&self, limits: &Limits) -> Solver {
        Solver::new().with_goal(self.goal).with_limits(limits.clone()).with_helpers(self.helpers.clone())
    }

    fn may_be_slow(_level: &Level) -> bool {
        true
    }

    fn lend(&self, threads: usize) {
        self.helpers.add(threads);
    }

    fn improve(solver: &mut Solver, position: &Position<Level>, known: &Route) -> Answered<Self> {
        solver.improve(&position.into(), known).expect("the route wins").map(Solution::of::<Level>)
    }
}

impl Draws for Sokoban {
    const HEAT: [&'static str; 2] = [
        "the fewest pushes to each cell",
        "They bring the nearest box there, with the others taken away. So they do not show that the level can be won.",
    ];

    fn scene(level: &Level) -> Scene {
        let interior = level.interior();
        Scene::of(Grid::from_fn(level.rows(), level.cols(), |at| match level.floor().contains(at) {
            false => (Ground::Wall, '#'),
            true if level.is_goal(at) => (Ground::Goal, '.'),
            true => (if interior.contains(at) { Ground::Floor } else { Ground::Void }, ' '),
        }))
    }

    fn frame(level: &Level, state: &State) -> Frame {
        let at = state.player();
        let player = Sprite { at, shape: Shape::Player, glyph: if level.is_goal(at) { '+' } else { '@' } };
        let sprite = |at: Pos| match level.is_goal(at) {
            true => Sprite { at, shape: Shape::PackedBox, glyph: '*' },
            false => Sprite { at, shape: Shape::Box, glyph: '$' },
        };
        Frame::of([player].into_iter().chain(state.boxes().map(sprite)))
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        boxes::ends_panel(step, next)
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        boxes::obstacle(illegal)
    }

    fn heat(position: &Position<Level>, _limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Ok(Solver::new().distances(&position.into()))
    }
}

impl Plays for Sokoban {
    fn step_toward(state: &State, toward: Direction) -> Step {
        boxes::step_toward(state, toward)
    }

    fn describe(step: Step) -> (&'static str, Option<Direction>) {
        boxes::describe(step)
    }
}

impl Generates for Sokoban {
    const MAX_SIZE: (usize, usize) = (Level::MAX_SIDE, Level::MAX_SIDE * Level::MAX_SIDE);
    const HAS_MANY_BOXES: bool = true;

    fn generate(recipe: &Recipe, boxes: usize, seed: u64, index: u64) -> Result<Level, GenerateError> {
        sokoban::generate(recipe, boxes, seed, index)
    }
}

impl Stresses for Sokoban {
    const TERRAIN: Terrain = Terrain { floor: b' ', fragile: None, target: b'.', border: 1, spares: &[b"*", b"$."] };
    const MISSES_ROUTES: &'static str =
        "it misses a way: a deadlock test may be too eager, or a state may leave out where the player is";

    fn blame(level: &Level, route: &Route, illegal: &Illegal) -> Option<&'static str> {
        boxes::blame(level, route.steps(), illegal)
    }
}

impl Converts for Sokoban {
    fn convert(cases: &[(Case<Level>, Self::Notes)], target: Target) -> anyhow::Result<Converted> {
        let collection: Collection = cases.iter().filter_map(|(_, entry)| entry.as_deref().cloned()).collect();
        let mut converted = match (target, level_format(target)) {
            (Target::Judge, _) => Converted::each(cases, |case, out| {
                push_maze(out, case.title.as_deref(), &Maze::try_from(&case.puzzle)?)
            })
            .end_judge(),
            (Target::Json, _) => {
                Converted::each(cases, |case, out| out.push_json(case.title.as_deref(), &case.puzzle.to_string()))
            }
            (_, Some(format)) => {
                let mut converted = Converted::default();
                converted.push_collection(&collection, format);
                return Ok(converted);
            }
            (_, None) => return Err(no_such_target("levels", "xsb, sok, slc, json or judge")),
        };
        // Neither holds more than XSB does.
        converted.losses.extend(collection.losses(Format::Xsb));
        Ok(converted)
    }
}
