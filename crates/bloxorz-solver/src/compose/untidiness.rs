//! How far a tiling is from looking as if someone had drawn it.

use grid_core::Pos;

use super::blueprint::{Blueprint, Rectangle};
use super::tiling::{STRIDE, Tiling, number};

// What each flaw of a stage's look costs, where a move is worth 10.

/// A corner in the outline of the floor.
const CORNER: i32 = 5;
/// Two tiles that touch only at a point.
const PINCH: i32 = 40;
/// A tile at a dead end, with nothing on it.
const STUB: i32 = 25;
/// A tile beside a bridge, or no firm tile at its end. A bridge should span a void.
const BAD_SPAN: i32 = 45;
/// A gap of one cell in the floor.
const PINHOLE: i32 = 25;
/// A tile that is in no 2×2 square of floor. This is free for up to two fifths of the tiles.
const THIN_TILE: i32 = 12;
/// A second thing that a switch does, so that it stays only if it matters.
const SIDE_EFFECT: i32 = 10;
/// A switch that touches the start or another switch.
const HUDDLE: i32 = 60;

impl Tiling {
    /// The cost of all its flaws.
    pub(super) fn untidiness(&self, plan: &Blueprint) -> i32 {
        let count = |row: &dyn Fn(usize, [u32; 3]) -> u32| self.floor.by_rows(row).count();
        // Of the four cells round a point, an odd number are tiles at a corner.
        let corners = count(&|_, [_, row, below]| row ^ row << 1 ^ below ^ below << 1);
        let pinches = count(&|_, [_, row, below]| (row ^ row << 1) & (row ^ below) & !(row ^ below << 1));
        let pinholes = count(&|_, [above, row, below]| !row & above & below & row << 1 & row >> 1);
        let stubs = count(&|at, [above, row, below]| {
            let has_two = (above & below) | (row << 1 & row >> 1) | ((above | below) & (row << 1 | row >> 1));
            row & !has_two & !self.marks.0[at]
        });
        let thin = count(&|_, [above, row, below]| {
            let squares = [above, below].map(|other| row & other & (row & other) << 1);
            row & !(squares[0] | squares[1] | (squares[0] | squares[1]) >> 1)
        });
        let bad_spans: i32 = plan.bridges.iter().map(|&(bridge, _)| self.bad_span(bridge)).sum();
        let side_effects: usize =
            plan.switches.iter().map(|switch| switch.actions.iter().flatten().skip(1).count()).sum();
        let marks = || plan.switches.iter().map(|switch| switch.at).chain([plan.start]);
        let touch = |one: Pos, other: Pos| one.row.abs_diff(other.row).max(one.col.abs_diff(other.col)) == 1;
        let huddles = marks().map(|one| marks().filter(|&other| touch(one, other)).count()).sum::<usize>() / 2;
        CORNER * corners
            + PINCH * pinches
            + PINHOLE * pinholes
            + STUB * stubs
            + BAD_SPAN * bad_spans
            + THIN_TILE * (thin - self.floor.count() * 2 / 5).max(0)
            + HUDDLE * huddles as i32
            + SIDE_EFFECT * side_effects as i32
    }

    /// How many [`BAD_SPAN`] flaws a bridge has.
    fn bad_span(&self, bridge: Rectangle) -> i32 {
        let flaws = |along: usize, across: usize| {
            let (first, length) = (number(bridge.corner), (bridge.rows * bridge.cols) as usize);
            let gaps = [first - along, first + length * along]
                .into_iter()
                .filter(|&end| !self.floor.contains(end) || self.bridges.iter().any(|bridge| bridge.contains(end)));
            let beside = bridge.cells().map(number).flat_map(|cell| [cell - across, cell + across]);
            (gaps.count() + beside.filter(|&cell| self.floor.contains(cell)).count()) as i32
        };
        let ways = [(bridge.rows == 1).then(|| flaws(1, STRIDE)), (bridge.cols == 1).then(|| flaws(STRIDE, 1))];
        ways.into_iter().flatten().min().unwrap_or(0)
    }
}
