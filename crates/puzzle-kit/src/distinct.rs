//! Finding the puzzles that repeat earlier ones, though they may be turned, mirrored or decorated.
//!
//! A puzzle is cut down to the cells that matter, and written out in each of its eight turns. The least of those texts is
//! its key.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use bloxorz_solver::{Device, Stage, Tile};
use grid_core::{BitGrid, Direction, Grid, Pos, Rules, Symmetry};
use pushbox_solver::State;

use crate::game::Puzzle;
use crate::position::Position;
use crate::reading::Case;
use crate::route::{Expansion, Route};

/// A puzzle that was dropped. Places are in the list as it was, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// Its place.
    pub dropped: usize,
    /// The place of the puzzle that it repeats.
    pub kept: usize,
    /// Whether it is that puzzle turned or mirrored.
    pub is_turned: bool,
    /// How many of its saved solutions that puzzle has gained.
    pub solutions: usize,
}

/// Drops each case that repeats an earlier one, which gains its saved solutions.
pub fn drop_repeats(cases: &mut Vec<Case>) -> Vec<Repeat> {
    let (mut first, mut repeats) = (HashMap::new(), Vec::new());
    for place in 0..cases.len() {
        let (key, placing) = canonical(cases[place].puzzle());
        let &(kept, kept_placing) = match first.entry(key) {
            Entry::Occupied(entry) => &*entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert((place, placing));
                continue;
            }
        };
        let (from, to) = (cases[place].position.restarted(), cases[kept].position.restarted());
        let saved =
            cases[place].saved_solutions().filter_map(|text| from.read_solution(text, &mut Expansion::modest()).ok());
        let routes: Vec<Route> =
            saved.filter_map(|route| carried(&route, (&from, placing), (&to, kept_placing))).collect();
        let remark = format!("from {}", cases[place].heading());
        let solutions = routes.iter().filter(|route| cases[kept].add_solution(&remark, route)).count();
        repeats.push(Repeat { dropped: place, kept, is_turned: placing.symmetry != kept_placing.symmetry, solutions });
    }
    let mut places = 0..;
    cases.retain(|_| places.next().is_some_and(|place| repeats.binary_search_by_key(&place, |it| it.dropped).is_err()));
    repeats
}

/// A text that two puzzles share exactly when one repeats the other.
pub(crate) fn key(puzzle: &Puzzle) -> String {
    canonical(puzzle).0
}

/// How a puzzle lies under its key.
#[derive(Clone, Copy)]
struct Placing {
    /// The first cell and the size of the part that matters.
    corner: Pos,
    size: (usize, usize),
    symmetry: Symmetry,
}

impl Placing {
    fn in_key(self, at: Pos) -> Pos {
        self.symmetry.cell(Pos::new(at.row - self.corner.row, at.col - self.corner.col), self.size)
    }

    fn in_puzzle(self, at: Pos) -> Pos {
        let at = self.symmetry.inverse().cell(at, self.symmetry.size(self.size));
        Pos::new(at.row + self.corner.row, at.col + self.corner.col)
    }
}

/// A cell that does not matter.
const VOID: char = '#';

fn canonical(puzzle: &Puzzle) -> (String, Placing) {
    let cells = match puzzle {
        Puzzle::Stage(stage) => stage_cells(stage),
        Puzzle::Maze(maze) => box_cells(maze.floor(), &maze.start(), [maze.target()].into()),
        Puzzle::Level(level) => box_cells(level.floor(), &level.start(), level.goals().collect()),
    };
    let matter = || cells.iter().filter(|&(_, &cell)| cell != VOID).map(|(at, _)| at);
    let span = |along: fn(Pos) -> i32| {
        let least = matter().map(along).min().unwrap_or(0);
        (least, (matter().map(along).max().unwrap_or(0) - least + 1) as usize)
    };
    let ((top, rows), (left, cols)) = (span(|at| at.row), span(|at| at.col));
    let written = |symmetry: Symmetry| {
        let (placing, size) =
            (Placing { corner: Pos::new(top, left), size: (rows, cols), symmetry }, symmetry.size((rows, cols)));
        let text: String = Pos::all(size.0, size.1).map(|at| cells[placing.in_puzzle(at)]).collect();
        let text = if let Puzzle::Stage(stage) = puzzle { relettered(stage, &text, placing) } else { text };
        (format!("{} {text}", size.1), placing)
    };
    let turns = if matches!(puzzle, Puzzle::Stage(stage) if has_switches_side_by_side(stage)) { 1 } else { 8 };
    Symmetry::all().take(turns).map(written).min_by(|one, other| one.0.cmp(&other.0)).expect("there is a turn")
}

/// A digit for each cell that matters, which says whether it has a goal, has a box, or can be walked to.
fn box_cells(floor: &BitGrid, start: &State, goals: BTreeSet<Pos>) -> Grid<char> {
    // Boxes that hold each other fast on their goals are as good as walls.
    let mut frozen: BTreeSet<Pos> = start.boxes().filter(|at| goals.contains(at)).collect();
    loop {
        let is_solid = |at: Pos| !floor.contains(at) || frozen.contains(&at);
        let is_held = |at: Pos, way: Direction| is_solid(at.step(way)) || is_solid(at.step(way.opposite()));
        let held: BTreeSet<Pos> =
            frozen.iter().copied().filter(|&at| is_held(at, Direction::Up) && is_held(at, Direction::Left)).collect();
        if std::mem::replace(&mut frozen, held).len() == frozen.len() {
            break;
        }
    }
    let joined = |is_barred: &dyn Fn(Pos) -> bool| {
        BitGrid::from_fn(floor.rows(), floor.cols(), |at| floor.contains(at) && !is_barred(at))
            .joined_to(start.player())
    };
    let (inside, reach) = (joined(&|at| frozen.contains(&at)), joined(&|at| start.has_box(at)));
    Grid::from_fn(floor.rows(), floor.cols(), |at| match (goals.contains(&at), start.has_box(at)) {
        (has_goal, has_box) if !inside.contains(at) && has_goal == has_box => VOID,
        (has_goal, has_box) => {
            char::from(b'0' + u8::from(has_goal) + 2 * u8::from(has_box) + 4 * u8::from(reach.contains(at)))
        }
    })
}

fn stage_cells(stage: &Stage) -> Grid<char> {
    Grid::from_fn(stage.rows(), stage.cols(), |at| {
        if stage.block().cells().contains(&at) { 'X' } else { stage.tile(at).letter() }
    })
}

/// A block that lands on two switches fires them in reading order, so turning such a stage may change it.
fn has_switches_side_by_side(stage: &Stage) -> bool {
    let is_switch = |at: Pos| matches!(stage.tile(at), Tile::Letter('a'..='z'));
    let is_paired =
        |at: Pos| is_switch(at) && (is_switch(at.step(Direction::Right)) || is_switch(at.step(Direction::Down)));
    !stage.is_plain() && Pos::all(stage.rows(), stage.cols()).any(is_paired)
}

/// The `text` of a stage's cells and then its legend, with each letter as its place in the order that they come in.
fn relettered(stage: &Stage, text: &str, placing: Placing) -> String {
    let mut letters: Vec<char> = Vec::new();
    for letter in text.chars().filter(|&letter| stage.device(letter).is_some()) {
        letters.extend((!letters.contains(&letter)).then_some(letter));
    }
    let place = |letter: char| letters.iter().position(|&other| other == letter);
    let actions = |actions: &[(bloxorz_solver::Action, char)]| {
        let mut actions: Vec<_> =
            actions.iter().filter_map(|&(action, bridge)| Some((place(bridge)?, action))).collect();
        actions.sort_by_key(|&(bridge, _)| bridge);
        format!("{actions:?}")
    };
    let meaning = |&letter: &char| match stage.device(letter) {
        Some(Device::Soft(list)) => format!("soft {}", actions(list)),
        Some(Device::Hard(list)) => format!("hard {}", actions(list)),
        Some(&Device::Split(first, second)) => format!("{:?}", [first, second].map(|at| placing.in_key(at))),
        device => format!("{device:?}"),
    };
    let cells = text.chars().map(|cell| place(cell).map_or(cell.into(), |place| format!("<{place}>")));
    cells.chain(letters.iter().map(meaning)).collect()
}

/// A solution of one level as a solution of another that it repeats. Only the walk to the first push may be new.
fn carried(route: &Route, (from, placing): (&Position, Placing), (to, kept): (&Position, Placing)) -> Option<Route> {
    let (game, letters) = (from.game(), route.letters());
    let cell = |position: &Position| Some(kept.in_puzzle(placing.in_key(position.player()?)));
    let walked = if cell(from) == to.player() { 0 } else { letters.find(|step| game.is_push(step))? };
    let mut carried = to.walk_to(cell(&from.after(&Route::new(game, &letters[..walked])).ok()?)?)?;
    for step in letters[walked..].chars() {
        let way = kept.symmetry.inverse().direction(placing.symmetry.direction(game.direction(step)?));
        carried.push(game.letter(way, game.is_push(step)));
    }
    to.require_win(&carried).is_ok().then_some(carried)
}
