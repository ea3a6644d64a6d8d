//! A stage as a designer thinks of it: platforms, paths and bridges, which are all rectangles, and the things on them.

use grid_core::random::Dice;
use grid_core::{Direction, Pos};

use crate::Action;

pub(super) const MAX_BRIDGES: usize = 4;
const MAX_SLABS: usize = 14;
/// How many places are tried for each part of a first blueprint.
const PART_TRIES: usize = 30;
/// The heights and widths of a new slab, before it is turned.
const SLABS: [(i32, i32); 10] = [(3, 3), (3, 3), (3, 4), (2, 3), (2, 4), (2, 2), (1, 3), (1, 4), (1, 5), (1, 6)];
const ACTIONS: [Action; 4] = [Action::Open, Action::Open, Action::Close, Action::Toggle];

#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub(super) corner: Pos,
    pub(super) rows: i32,
    pub(super) cols: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Soft,
    Hard,
    Splitter,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Switch {
    pub(super) at: Pos,
    pub(super) kind: Kind,
    /// What it does to each bridge, unless it is a splitter.
    pub(super) actions: [Option<Action>; MAX_BRIDGES],
    /// Where it puts the cubes, if it is one.
    pub(super) targets: [Pos; 2],
}

/// What is fixed for one stage before its search begins, so that a pack has some of everything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub(super) size: (usize, usize),
    pub(super) switches: usize,
    pub(super) has_splitter: bool,
    pub(super) has_toggle: bool,
    pub(super) has_fragile: bool,
    /// Whether the first switch is a hard one. After that the kinds take turns.
    pub(super) begins_hard: bool,
}

/// It need not be a valid stage.
#[derive(Clone, Debug)]
pub(super) struct Blueprint {
    pub(super) slabs: Vec<Rectangle>,
    /// This lies over the slabs, and the bridges over that.
    pub(super) fragile: Option<Rectangle>,
    /// Each with whether it is on at the start.
    pub(super) bridges: Vec<(Rectangle, bool)>,
    pub(super) switches: Vec<Switch>,
    pub(super) start: Pos,
    /// It has a platform of three by three round it.
    pub(super) hole: Pos,
}

impl Rectangle {
    fn draw(dice: &mut Dice, (rows, cols): (i32, i32), near: Pos) -> Self {
        let (rows, cols) = if dice.chance(0.6) { (rows, cols) } else { (cols, rows) };
        let offset = dice.cell(rows as usize, cols as usize);
        Self { corner: Pos::new(near.row - offset.row, near.col - offset.col), rows, cols }
    }

    pub(super) fn round(centre: Pos) -> Self {
        Self { corner: Pos::new(centre.row - 1, centre.col - 1), rows: 3, cols: 3 }
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Pos> {
        Pos::all(self.rows as usize, self.cols as usize).map(move |at| self.offset(at))
    }

    fn offset(self, by: Pos) -> Pos {
        Pos::new(self.corner.row + by.row, self.corner.col + by.col)
    }

    /// Moves it a step, or moves one of its edges.
    fn nudge(&mut self, dice: &mut Dice) {
        let (toward, change) = (dice.direction(), [0, 1, -1][dice.below(3)]);
        let length = if matches!(toward, Direction::Up | Direction::Down) { &mut self.rows } else { &mut self.cols };
        *length += change;
        // The corner moves unless it is the far edge that does.
        if change != if matches!(toward, Direction::Up | Direction::Left) { -1 } else { 1 } {
            self.corner = self.corner.step(toward);
        }
    }
}

impl Blueprint {
    /// A first one, drawn a part at a time so that it stays valid. It is `None` if some part finds no room.
    pub(super) fn draw(dice: &mut Dice, theme: Theme, is_valid: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut with = |plan: &Self, add: &dyn Fn(&mut Self, &mut Dice)| {
            let tried = |_| {
                let mut plan = plan.clone();
                add(&mut plan, dice);
                plan
            };
            (0..PART_TRIES).map(tried).find(&is_valid)
        };
        let (nowhere, bridge_switches) = (Pos::new(0, 0), theme.switches - usize::from(theme.has_splitter));
        let (slabs, bridges, switches) = Default::default();
        let mut plan =
            with(&Self { slabs, fragile: None, bridges, switches, start: nowhere, hole: nowhere }, &|plan, dice| {
                [plan.start, plan.hole] = [(); 2].map(|()| dice.cell(theme.size.0, theme.size.1));
                plan.slabs.push(Rectangle::round(plan.start));
            })?;
        for _ in 0..3 {
            plan = with(&plan, &Self::add_slab)?;
        }
        if theme.has_fragile {
            plan = with(&plan, &|plan, dice| plan.fragile = Some(plan.new_part(dice, (2, 3))))?;
        }
        for _ in 0..bridge_switches.min(MAX_BRIDGES) {
            plan = with(&plan, &|plan, dice| plan.bridges.push((plan.new_part(dice, (1, 2)), false)))?;
        }
        for number in 0..theme.switches {
            let kind = match (number % 2 == 0) == theme.begins_hard {
                _ if number == bridge_switches => Kind::Splitter,
                true => Kind::Hard,
                false => Kind::Soft,
            };
            let mut actions = [None; MAX_BRIDGES];
            let action = if theme.has_toggle && number == 0 { Action::Toggle } else { Action::Open };
            actions[number % MAX_BRIDGES] = Some(action).filter(|_| kind != Kind::Splitter);
            plan = with(&plan, &|plan, dice| {
                let (at, targets) = (plan.any_floor(dice), [plan.any_floor(dice), plan.any_floor(dice)]);
                plan.switches.push(Switch { at, kind, actions, targets });
            })?;
        }
        Some(plan)
    }

    fn any_floor(&self, dice: &mut Dice) -> Pos {
        let slab = self.slabs.get(dice.below(self.slabs.len() + 1)).copied().unwrap_or(Rectangle::round(self.hole));
        slab.offset(dice.cell(slab.rows as usize, slab.cols as usize))
    }

    /// A rectangle that is on or beside the floor.
    fn new_part(&self, dice: &mut Dice, size: (i32, i32)) -> Rectangle {
        let near = self.any_floor(dice).step(dice.direction());
        Rectangle::draw(dice, size, near)
    }

    fn add_slab(&mut self, dice: &mut Dice) {
        let size = SLABS[dice.below(SLABS.len())];
        if self.slabs.len() < MAX_SLABS {
            self.slabs.push(self.new_part(dice, size));
        }
    }

    /// Makes one small change.
    pub(super) fn vary(&mut self, dice: &mut Dice, theme: Theme) {
        let moved = |at: Pos, plan: &Self, dice: &mut Dice| match dice.chance(0.5) {
            true => at.step(dice.direction()),
            false => plan.any_floor(dice),
        };
        let [slab, bridge, switch] =
            [self.slabs.len(), self.bridges.len(), self.switches.len()].map(|count| dice.below(count));
        match (dice.below(20), self.switches.get(switch).copied()) {
            (0 | 1, _) => self.add_slab(dice),
            (2, _) if self.slabs.len() > 1 => _ = self.slabs.swap_remove(slab),
            (3, _) => self.start = moved(self.start, self, dice),
            (4, _) => self.hole = moved(self.hole, self, dice),
            (5, _) if theme.has_fragile && dice.chance(0.3) => self.fragile = Some(self.new_part(dice, (2, 3))),
            (5 | 6, _) if theme.has_fragile => self.fragile.iter_mut().for_each(|fragile| fragile.nudge(dice)),
            (7, _) if !self.bridges.is_empty() => self.bridges[bridge].0 = self.new_part(dice, (1, 2)),
            (8, _) if !self.bridges.is_empty() => self.bridges[bridge].0.nudge(dice),
            (9, _) if !self.bridges.is_empty() => self.bridges[bridge].1 ^= true,
            (10 | 11, Some(Switch { at, .. })) => self.switches[switch].at = moved(at, self, dice),
            (12 | 13, Some(Switch { kind: Kind::Splitter, targets, .. })) => {
                let cube = dice.below(2);
                self.switches[switch].targets[cube] = moved(targets[cube], self, dice);
            }
            (12, Some(_)) if !(theme.has_toggle && switch == 0 && bridge == 0) => {
                self.switches[switch].actions[bridge] = ACTIONS.get(dice.below(ACTIONS.len() + 2)).copied();
            }
            _ => self.slabs[slab].nudge(dice),
        }
    }
}
