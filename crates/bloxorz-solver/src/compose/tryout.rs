//! A breadth-first search of a tiling, quick enough to be run on every candidate.

use super::blueprint::{Blueprint, Kind, MAX_BRIDGES};
use super::tiling::{Cells, ROWS, STRIDE, Tiling, number};
use crate::Action;

const CELLS: usize = ROWS * STRIDE;
/// The most tiles that a stage may have.
pub(super) const MAX_TILES: usize = 128;
/// In a set of bridges, this bit stands for the firm floor, which is always on.
const FIRM: u8 = 1 << MAX_BRIDGES;

/// The cells under the two halves, the lesser first. A change of cubes is free, so which is active does not matter.
#[derive(Clone, Copy)]
struct State {
    cells: [u16; 2],
    bridges: u8,
}

#[derive(Clone, Copy)]
struct Reached {
    state: State,
    parent: u32,
    moves: u16,
    /// The legal moves from here.
    choices: u8,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// The bit of its bridge or of the firm floor, or none for void.
    needs: u8,
    is_fragile: bool,
    /// The place of its switch, from 1.
    switch: u8,
    /// Its place among the tiles.
    tile: u8,
}

/// A part of a stage to do without, to learn whether it matters.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Switch(usize),
    Fragility,
}

/// A best route.
pub(super) struct Route {
    pub(super) moves: u16,
    pub(super) touched: Cells,
    /// How many of its states had more than two legal moves, and so a choice besides going on or back.
    pub(super) forks: i32,
}

pub(super) struct Tryout {
    spots: [Spot; CELLS],
    reached: Vec<Reached>,
    /// For each pair of tiles, a bit for each set of bridges.
    seen: Vec<u16>,
    /// The states of all its searches.
    pub(super) work: u64,
}

impl Tryout {
    pub(super) fn new() -> Self {
        Self { spots: [Spot::default(); CELLS], reached: Vec::new(), seen: vec![0; MAX_TILES * MAX_TILES], work: 0 }
    }

    /// Lays out a tiling of up to [`MAX_TILES`] tiles.
    pub(super) fn load(&mut self, plan: &Blueprint, tiling: &Tiling) {
        self.spots.fill(Spot::default());
        for (cell, tile) in tiling.floor.numbers().zip(0..) {
            self.spots[cell] = Spot { needs: FIRM, is_fragile: tiling.fragile.contains(cell), switch: 0, tile };
        }
        for ((bridge, _), bit) in plan.bridges.iter().zip(0..) {
            bridge.cells().for_each(|at| self.spots[number(at)].needs = 1 << bit);
        }
        plan.switches.iter().zip(1..).for_each(|(switch, place)| self.spots[number(switch.at)].switch = place);
    }

    /// A best route or, if there is none, how near to the hole the block can get.
    pub(super) fn route(&mut self, plan: &Blueprint) -> Result<Route, i32> {
        let Some(moves) = self.search(plan, u16::MAX) else {
            let (hole, cells) =
                (number(plan.hole), self.reached.iter().map(|reached| usize::from(reached.state.cells[0])));
            let distance =
                |cell: usize| (cell / STRIDE).abs_diff(hole / STRIDE) + (cell % STRIDE).abs_diff(hole % STRIDE);
            return Err(cells.map(distance).min().unwrap_or(0) as i32);
        };
        let mut route = Route { moves, touched: Cells::default(), forks: 0 };
        let earlier = |reached: &&Reached| (reached.moves > 0).then(|| &self.reached[reached.parent as usize]);
        for Reached { state, choices, .. } in std::iter::successors(self.reached.last(), earlier) {
            state.cells.into_iter().for_each(|cell| route.touched.insert(cell.into()));
            route.forks += i32::from(*choices > 2);
        }
        Ok(route)
    }

    /// The fewest moves without a part, if they are at most `most`.
    pub(super) fn moves_without(&mut self, plan: &Blueprint, part: Part, most: u16) -> Option<u16> {
        let kept = self.spots;
        match part {
            Part::Switch(place) => self.spots[number(plan.switches[place].at)].switch = 0,
            Part::Fragility => self.spots.iter_mut().for_each(|spot| spot.is_fragile = false),
        }
        let moves = self.search(plan, most);
        self.spots = kept;
        moves
    }

    /// The fewest moves. The last state that it has reached is then the win.
    fn search(&mut self, plan: &Blueprint, most: u16) -> Option<u16> {
        let on = plan.bridges.iter().zip(0..).map(|(&(_, is_on), bit)| u8::from(is_on) << bit).sum::<u8>();
        let (start, won) = ([number(plan.start) as u16; 2], [number(plan.hole) as u16; 2]);
        self.reached.clear();
        self.reach(State { cells: start, bridges: FIRM | on }, 0, 0);
        let (mut next, mut fewest) = (0, None);
        'search: while let Some(&Reached { state, moves, .. }) = self.reached.get(next).filter(|it| it.moves < most) {
            let (landings, count) = landings(state.cells);
            for &(cells, landed) in &landings[..count] {
                let Some(state) = self.landed(plan, State { cells, ..state }, landed) else { continue };
                self.reached[next].choices += 1;
                self.reach(state, next, moves + 1);
                if state.cells == won {
                    fewest = Some(moves + 1);
                    break 'search;
                }
            }
            next += 1;
        }
        self.work += self.reached.len() as u64;
        for place in 0..self.reached.len() {
            let pair = self.pair(self.reached[place].state);
            self.seen[pair] = 0;
        }
        fewest
    }

    #[inline(always)]
    fn pair(&self, state: State) -> usize {
        let [first, second] = state.cells.map(|cell| usize::from(self.spots[usize::from(cell)].tile));
        first * MAX_TILES + second
    }

    #[inline(always)]
    fn reach(&mut self, state: State, parent: usize, moves: u16) {
        let (pair, bit) = (self.pair(state), 1 << (state.bridges & !FIRM));
        if self.seen[pair] & bit == 0 {
            self.seen[pair] |= bit;
            self.reached.push(Reached { state, parent: parent as u32, moves, choices: 0 });
        }
    }

    /// The state after the switches on the `landed` cells have fired, unless the piece falls.
    #[inline(always)]
    fn landed(&self, plan: &Blueprint, mut state: State, landed: [u16; 2]) -> Option<State> {
        let spot = |cell: u16| self.spots[usize::from(cell)];
        let is_held = |state: State| state.cells.into_iter().all(|cell| spot(cell).needs & state.bridges != 0);
        let is_standing = state.cells[0] == state.cells[1];
        if !is_held(state) || (is_standing && spot(landed[0]).is_fragile) {
            return None;
        } else if spot(landed[0]).switch | spot(landed[1]).switch == 0 {
            return Some(state);
        }
        for &cell in &landed[..1 + usize::from(landed[0] != landed[1])] {
            let Some(switch) = spot(cell).switch.checked_sub(1).map(|place| &plan.switches[usize::from(place)]) else {
                continue;
            };
            if switch.kind == Kind::Splitter && is_standing {
                state.cells = ordered(switch.targets.map(|at| number(at) as u16));
            } else if switch.kind == Kind::Soft || is_standing {
                for (action, bit) in switch.actions.into_iter().zip([1, 2, 4, 8]) {
                    match action {
                        Some(Action::Open) => state.bridges |= bit,
                        Some(Action::Close) => state.bridges &= !bit,
                        Some(_) => state.bridges ^= bit,
                        None => {}
                    }
                }
            }
        }
        is_held(state).then_some(state)
    }
}

fn ordered([one, other]: [u16; 2]) -> [u16; 2] {
    [one.min(other), one.max(other)]
}

/// The cells that the piece has after a move, and those that it has landed on.
type Landing = ([u16; 2], [u16; 2]);

/// A landing for each move, and how many there are: four for the block, and eight for two cubes.
#[inline(always)]
fn landings([near, far]: [u16; 2]) -> ([Landing; 8], usize) {
    const ROW: u16 = STRIDE as u16;
    let mut all = [([0; 2], [0; 2]); 8];
    for (axis, step) in [ROW, 1].into_iter().enumerate() {
        let rolls = match far - near {
            0 => [[near - 2 * step, near - step], [near + step, near + 2 * step]],
            length if length == step => [[near - step; 2], [far + step; 2]],
            1 | ROW => [[near - step, far - step], [near + step, far + step]],
            _ => {
                let steps = [(near - step, far), (near + step, far), (far - step, near), (far + step, near)];
                all[4 * axis..][..4].copy_from_slice(&steps.map(|(cube, other)| (ordered([cube, other]), [cube; 2])));
                continue;
            }
        };
        all[2 * axis..][..2].copy_from_slice(&rolls.map(|cells| (cells, cells)));
    }
    (all, if matches!(far - near, 0 | 1 | ROW) { 4 } else { 8 })
}
