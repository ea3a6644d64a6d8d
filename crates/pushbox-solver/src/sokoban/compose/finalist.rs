//! A promising plan made into a level, and measured exactly.

use grid_core::{BitGrid, Direction, Limits, Outcome, Pos, Rules};

use super::cells::Cells;
use super::plan::Plan;
use crate::sokoban::level::{Level, Route};
use crate::sokoban::rating::PushGraph;
use crate::sokoban::solver::Solver;

/// The best route must touch this many hundredths of the floor.
const MIN_USED: usize = 95;
/// A level whose best route takes more work than this to prove is passed over.
const MAX_WORK: u64 = 20_000_000;

/// A level in which the best route moves every box, and leaves next to no floor untouched.
pub(super) struct Finalist {
    pub(super) level: Level,
    /// The pushes above those that the boxes would need if they were never in each other's way.
    pub(super) detour: u32,
}

impl Finalist {
    /// The level that starts with these `boxes`, with the player on the cell of the `region` that a random `pick` gives. If
    /// that wastes floor, the player starts on the wasted part.
    pub(super) fn of<C: Cells>(plan: Plan<C>, boxes: C, region: C, pick: usize) -> Option<Self> {
        let choices = Some(region & !plan.goals).filter(|&cells| cells != C::EMPTY).unwrap_or(region);
        let first = choices.each().nth(pick % choices.count() as usize)?;
        let (mut level, corner) = trimmed(plan, boxes, first);
        let (mut route, mut idle) = solved(&level)?;
        let is_used = |idle: &[Pos]| 100 * idle.len() <= (100 - MIN_USED) * plan.floor.count() as usize;
        if !is_used(&idle) {
            let unused = C::of(idle.iter().map(|at| Pos::new(at.row + corner.row, at.col + corner.col)));
            level = trimmed(plan, boxes, (unused & region).each().last()?).0;
            (route, idle) = solved(&level)?;
        }
        is_used(&idle).then(|| Self { detour: route.pushes() as u32 - unhindered_pushes(plan, boxes), level })
    }

    pub(super) fn split(&self) -> Option<u32> {
        PushGraph::of(&self.level, &mut untimed().start()).ok()??.split()
    }
}

fn untimed() -> Limits {
    Limits::default().with_time(std::time::Duration::MAX)
}

/// The level with just the walls that touch its floor, and the place in the plan of its first cell.
fn trimmed<C: Cells>(plan: Plan<C>, boxes: C, player: C) -> (Level, Pos) {
    let places = |cells: C| cells.each().map(C::pos);
    let [rows, cols] = [|at: Pos| at.row, |at: Pos| at.col].map(|along| {
        let numbers = || places(plan.floor).map(along);
        (numbers().min().unwrap_or(0) - 1, numbers().max().unwrap_or(0) + 1)
    });
    let moved = |cells: C| places(cells).map(|at| Pos::new(at.row - rows.0, at.col - cols.0));
    let inside: Vec<Pos> = moved(plan.floor).collect();
    let is_near = |at: Pos| inside.iter().any(|cell| cell.row.abs_diff(at.row) <= 1 && cell.col.abs_diff(at.col) <= 1);
    let (height, width) = ((rows.1 - rows.0 + 1) as usize, (cols.1 - cols.0 + 1) as usize);
    let floor = BitGrid::from_fn(height, width, |at| inside.contains(&at) || !is_near(at));
    let level = Level::new(floor, moved(player).next().unwrap_or_default(), moved(boxes), moved(plan.goals));
    (level.expect("the pieces are on the floor"), Pos::new(rows.0, cols.0))
}

/// The best route and the floor that it never touches, if it moves every box.
fn solved(level: &Level) -> Option<(Route, Vec<Pos>)> {
    let Outcome::Optimal(route) = Solver::new().with_limits(untimed().with_work(MAX_WORK)).solve(level) else {
        return None;
    };
    let (mut state, mut idle) = (level.start(), level.interior());
    let mut unmoved: Vec<Pos> = state.boxes().collect();
    level.goals().chain([state.player()]).for_each(|at| idle.set(at, false));
    for step in &route {
        level.step(&mut state, step).ok()?;
        idle.set(state.player(), false);
        unmoved.retain(|&at| at != state.player());
    }
    unmoved.is_empty().then(|| (route, idle.iter().collect()))
}

/// The fewest pushes in all, if each box were alone and the player could get anywhere.
fn unhindered_pushes<C: Cells>(plan: Plan<C>, boxes: C) -> u32 {
    let pushes = |cell: C, goal: C| {
        let pull =
            |cells: C, toward: Direction| cells.stepped(toward) & plan.floor & plan.floor.stepped(toward.opposite());
        let spread = |&cells: &C| Some(Direction::ALL.into_iter().fold(cells, |all, toward| all | pull(cells, toward)));
        let layers = std::iter::successors(Some(goal), spread).take(plan.floor.count() as usize);
        layers.take_while(|cells| !cells.meets(cell)).count() as u32
    };
    // The best matching of the first boxes to each set of goals.
    let (boxes, goals): (Vec<C>, Vec<C>) = (boxes.each().collect(), plan.goals.each().collect());
    let mut best = vec![0; 1 << goals.len()];
    for taken in 1..best.len() {
        let last_box = boxes[taken.count_ones() as usize - 1];
        let choices = (0..goals.len()).filter(|goal| taken >> goal & 1 != 0);
        best[taken] = choices.map(|goal| best[taken ^ 1 << goal] + pushes(last_box, goals[goal])).min().unwrap_or(0);
    }
    best[best.len() - 1]
}
