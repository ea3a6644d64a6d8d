//! A floor plan with its goals: how one is drawn and varied, and how it looks.

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::random::Dice;
use grid_core::{Pos, Symmetry};

use super::cells::Cells;

// What each flaw of a plan's look costs, where a run is worth 100.
const CORNER: i32 = 16;
/// Two corners of the same kind that touch. Staircases are a cheap way to many runs, so each step costs this much more
/// than the last.
const STAIR: i32 = 25;
/// Two walls that touch only at a point.
const PINCH: i32 = 50;
/// A dead end that has no goal in it.
const STUB: i32 = 60;
/// A cell of a passage that is one wide, after the first of that passage.
const PASSAGE: i32 = 20;
/// A goal that stands in no relation to the others.
const STRAY_GOAL: i32 = 50;
const MISSING_CELL: i32 = 60;

#[derive(Clone, Copy)]
pub(super) struct RoomSize {
    /// The range from which a level's least floor is drawn.
    pub(super) cells: [u32; 2],
    /// The rectangle round it has about this many tenths of that. A small one leaves no space to sprawl in.
    pub(super) tenths: usize,
}

/// What is fixed for one level before its search begins, so that the levels of a pack differ.
#[derive(Clone, Copy)]
pub(super) struct Style {
    size: (usize, usize),
    /// The walls keep this symmetry, which may be none.
    symmetry: Symmetry,
    least_cells: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Plan<C> {
    /// It is all in one piece.
    pub(super) floor: C,
    pub(super) goals: C,
}

impl Style {
    /// A style for a room of up to this size, which is symmetric with this `chance`.
    pub(super) fn draw(
        dice: &mut Dice,
        (rows, cols): (usize, usize),
        RoomSize { cells, tenths }: RoomSize,
        chance: f64,
    ) -> Self {
        let least_cells = cells[0] + dice.below((cells[1] - cells[0] + 1) as usize) as u32;
        let mut size = (rows, cols);
        for _ in 0..rows + cols {
            let smaller = if dice.chance(0.5) { (size.0 - 1, size.1) } else { (size.0, size.1 - 1) };
            if smaller.0.min(smaller.1) >= 4 && 10 * smaller.0 * smaller.1 >= tenths * least_cells as usize {
                size = smaller;
            }
        }
        let symmetry = Symmetry::all().nth(if dice.chance(chance) { 1 + dice.below(3) } else { 0 });
        Self {
            size,
            symmetry: symmetry.unwrap_or_default(),
            least_cells: least_cells.min((size.0 * size.1 * 3 / 4) as u32),
        }
    }

    /// Whether its room fits in this kind of set.
    pub(super) fn fits<C: Cells>(self) -> bool {
        self.size.0.max(self.size.1) <= C::SIDE as usize
    }

    fn image<C: Cells>(self, cells: C) -> C {
        C::of(cells.each().map(|cell| self.symmetry.cell(cell.pos(), self.size)))
    }

    fn room<C: Cells>(self) -> C {
        C::of(Pos::all(self.size.0, self.size.1))
    }

    /// A block of cells of up to this many a side, with its image.
    fn block<C: Cells>(self, dice: &mut Dice, most: usize) -> C {
        let mut block = C::at(dice.cell(self.size.0, self.size.1));
        for ways in [[Up, Down], [Left, Right]] {
            let toward = ways[dice.below(2)];
            (0..dice.below(most)).for_each(|_| block = block | block.stepped(toward));
        }
        block = block & self.room();
        block | self.image(block)
    }
}

fn any_of<C: Cells>(cells: C, dice: &mut Dice) -> C {
    cells.each().nth(dice.below(cells.count() as usize)).unwrap_or(C::EMPTY)
}

impl<C: Cells> Plan<C> {
    /// The style's room with some walls in it, unless it is too small for the goals.
    pub(super) fn draw(dice: &mut Dice, style: Style, boxes: usize) -> Option<Self> {
        let mut floor: C = style.room();
        for _ in 0..100 {
            let smaller = floor & !style.block::<C>(dice, 2);
            if smaller.count() >= style.least_cells && smaller.first().flooded(smaller) == smaller {
                floor = smaller;
            }
        }
        let goals = (0..boxes).fold(C::EMPTY, |goals, _| goals | any_of(floor & !goals, dice));
        (goals.count() as usize == boxes).then_some(Self { floor, goals })
    }

    /// The plan with a small change, if that leaves it whole.
    pub(super) fn varied(self, dice: &mut Dice, style: Style) -> Option<Self> {
        let Self { mut floor, mut goals } = self;
        let with_image = |cell: C| cell | style.image(cell);
        match dice.below(10) {
            0..=2 => floor = floor ^ with_image(any_of(floor.grown() & style.room() & !goals, dice)),
            3 => floor = floor | style.block(dice, 2),
            4 => floor = floor & !style.block::<C>(dice, 2),
            5 | 6 => {
                let wall = any_of(floor.grown() & style.room() & !floor, dice);
                floor = floor ^ with_image(wall) ^ with_image(any_of(wall.grown() & floor, dice));
            }
            kind => {
                let goal = any_of(goals, dice);
                let near = [goal.grown(), goals.grown(), floor][kind - 7];
                goals = goals ^ goal ^ any_of(near & floor & !goals, dice);
            }
        }
        let plan = Self { floor: goals.first().flooded(floor), goals };
        let is_whole = goals & plan.floor == goals && goals.count() == self.goals.count();
        (is_whole && plan != self && style.image(plan.floor) == plan.floor).then_some(plan)
    }

    /// How far it is from looking as if someone had drawn it.
    pub(super) fn untidiness(self, style: Style) -> i32 {
        let Self { floor, goals } = self;
        // The floor cells that have floor that way.
        let open = |toward: Direction| floor & floor.stepped(toward.opposite());
        let count = |cells: C| cells.count() as i32;
        let (mut cost, mut stairs) = (0, 0);
        for (vertical, horizontal) in [(Up, Left), (Up, Right), (Down, Left), (Down, Right)] {
            let has_diagonal = floor.stepped(vertical.opposite()).stepped(horizontal.opposite());
            let nooks = floor & !open(vertical) & !open(horizontal);
            let bends = open(vertical) & open(horizontal) & !has_diagonal;
            stairs += count(nooks & nooks.stepped(vertical).stepped(horizontal.opposite()));
            cost += CORNER * (count(nooks) + count(bends)) + PINCH * count(nooks & has_diagonal) / 2;
        }
        let [across, down] = [[Left, Right], [Up, Down]].map(|[one, other]| open(one) | open(other));
        let stubs = floor & !goals & !(across & down) & !(open(Left) & open(Right)) & !(open(Up) & open(Down));
        let [flat, upright] = [across & !down, down & !across];
        let passages = (flat & flat.stepped(Right)) | (upright & upright.stepped(Down));

        // A goal is in order if it is next to another, or is the image of one.
        let beside = Direction::ALL.into_iter().fold(C::EMPTY, |cells, toward| cells | goals.stepped(toward));
        let mirrored = if style.symmetry == Symmetry::default() { C::EMPTY } else { style.image(goals) };
        cost + STAIR * stairs * (stairs + 1) / 2
            + STUB * count(stubs)
            + PASSAGE * count(passages)
            + STRAY_GOAL * count(goals & !beside).min(count(goals & !mirrored))
            + MISSING_CELL * style.least_cells.saturating_sub(floor.count()) as i32
    }
}
