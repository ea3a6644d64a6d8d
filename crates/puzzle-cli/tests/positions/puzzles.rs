//! Small random puzzles of each game.

use bloxorz_solver::{Action, Block, Device, Stage, Tile};
use grid_core::random::Dice;
use grid_core::{BitGrid, Grid, Pos};
use pushbox_solver::Maze;
use pushbox_solver::sokoban::Level;

fn until_valid<T>(mut make: impl FnMut() -> Option<T>) -> T {
    std::iter::repeat_with(&mut make).flatten().next().unwrap()
}

pub(crate) fn stage(dice: &mut Dice, rows: usize, cols: usize, has_legend: bool) -> Stage {
    until_valid(|| {
        let mut actions = || -> Vec<_> {
            let action = |_| ([Action::Open, Action::Close, Action::Toggle][dice.below(3)], ['A', 'Y'][dice.below(2)]);
            (0..2).map(action).collect()
        };
        let mut legend = vec![('a', Device::Soft(actions())), ('b', Device::Hard(actions()))];
        legend.extend(['A', 'Y'].map(|letter| (letter, Device::Bridge { on: dice.chance(0.5) })));
        legend.push(('s', Device::Split(dice.cell(rows, cols), dice.cell(rows, cols))));
        legend.retain(|_| has_legend);
        let voids = dice.below(25) as f64 / 100.0;
        let mut tiles = Grid::from_fn(rows, cols, |_| match () {
            () if dice.chance(voids) => Tile::Void,
            () if dice.chance(0.1) => Tile::Fragile,
            () if has_legend && dice.chance(0.35) => Tile::Letter(legend[dice.below(legend.len())].0),
            () => Tile::Floor,
        });
        // A bridge right across, which a switch closes for good, makes for steps that lose.
        if has_legend && dice.chance(0.5) {
            (0..rows).for_each(|row| tiles[Pos::new(row as i32, cols as i32 / 2)] = Tile::Letter('A'));
            legend[0].1 = Device::Soft(vec![(Action::Close, 'A')]);
            legend[2].1 = Device::Bridge { on: true };
        }
        tiles[dice.cell(rows, cols)] = Tile::Hole;
        Stage::new(&tiles, Block::standing(dice.cell(rows, cols)), legend).ok()
    })
}

/// The stage with plain floor for a switch, or with a bridge that is off for good.
pub(crate) fn without(stage: &Stage, gone: char) -> Stage {
    let change = |(letter, device): (char, &Device)| {
        let kept = |actions: &[(Action, char)]| {
            let kept: Vec<_> = actions.iter().copied().filter(|action| action.1 != gone).collect();
            if kept.is_empty() { vec![(Action::Close, gone)] } else { kept }
        };
        match device {
            Device::Soft(actions) => (letter, Device::Soft(kept(actions))),
            Device::Hard(actions) => (letter, Device::Hard(kept(actions))),
            device => (letter, device.clone()),
        }
    };
    let tile = |at: Pos| match stage.tile(at) {
        Tile::Letter(switch @ 'a'..='z') if switch == gone => Tile::Floor,
        tile => tile,
    };
    Stage::new(&Grid::from_fn(stage.rows(), stage.cols(), tile), stage.block(), stage.legend().map(change)).unwrap()
}

fn floor(dice: &mut Dice, rows: usize, cols: usize) -> BitGrid {
    let walls = dice.below(25) as f64 / 100.0;
    BitGrid::from_fn(rows, cols, |_| !dice.chance(walls))
}

/// A cell that is off the edge, where a box would mostly be dead.
fn inner(dice: &mut Dice, rows: usize, cols: usize) -> Pos {
    let at = dice.cell(rows - 2, cols - 2);
    Pos::new(at.row + 1, at.col + 1)
}

pub(crate) fn maze(dice: &mut Dice, rows: usize, cols: usize) -> Maze {
    until_valid(|| {
        Maze::new(floor(dice, rows, cols), dice.cell(rows, cols), inner(dice, rows, cols), dice.cell(rows, cols)).ok()
    })
}

pub(crate) fn level(dice: &mut Dice, rows: usize, cols: usize, count: usize) -> Level {
    until_valid(|| {
        let boxes: Vec<Pos> = (0..count).map(|_| inner(dice, rows, cols)).collect();
        let goals: Vec<Pos> = (0..count).map(|_| dice.cell(rows, cols)).collect();
        Level::new(floor(dice, rows, cols), dice.cell(rows, cols), boxes, goals).ok()
    })
}
