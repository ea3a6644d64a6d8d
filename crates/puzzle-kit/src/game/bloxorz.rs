//! Bloxorz for the kit.

use std::collections::BTreeSet;

use bloxorz_solver::{Action, Device, Illegal, Piece, Pose, Solver, Stage, State, Step, Tile};
use grid_core::{Direction, Grid, Limit, Limits, Pos, Position};

use super::Game;
use super::adapter::{self, Adapter, Algorithm, Tuning};
use crate::draw::{Fitting, Frame, Ground, Scene, Shape, Sprite, place};

impl Adapter for Stage {
    const GAME: Game = Game::Bloxorz;

    type Solver = Solver;

    fn solver(tuning: &Tuning) -> Solver {
        Solver::new().with_algorithm(match tuning.algorithm {
            Algorithm::Auto => bloxorz_solver::Algorithm::Auto,
            Algorithm::Bfs => bloxorz_solver::Algorithm::Bfs,
            Algorithm::Bidirectional => bloxorz_solver::Algorithm::Bidirectional,
        })
    }

    fn wrap(state: State) -> adapter::State {
        adapter::State::Block(state)
    }

    fn unwrap(state: &adapter::State) -> Option<&State> {
        if let adapter::State::Block(state) = state { Some(state) } else { None }
    }

    fn step_toward(_state: &State, toward: Direction) -> Step {
        Step::Roll(toward)
    }

    fn obstacle(illegal: &Illegal) -> Option<Pos> {
        match *illegal {
            Illegal::Void { at } | Illegal::BridgeOff { at, .. } | Illegal::Fragile { at } => Some(at),
            _ => None,
        }
    }

    fn scene(&self) -> Scene {
        let ground = |tile: Tile| match tile {
            Tile::Void => Ground::Void,
            Tile::Fragile => Ground::Fragile,
            Tile::Hole => Ground::Hole,
            Tile::Letter(letter) => match self.device(letter) {
                Some(Device::Soft(_)) => Ground::SoftSwitch,
                Some(Device::Hard(_)) => Ground::HardSwitch,
                Some(Device::Split(..)) => Ground::Splitter,
                _ => Ground::Bridge,
            },
            _ => Ground::Floor,
        };
        let cells = Grid::from_fn(self.rows(), self.cols(), |at| (ground(self.tile(at)), self.tile(at).letter()));
        let fitting = |(letter, device): (char, &Device)| {
            let (ground, meaning) = (ground(Tile::Letter(letter)), meaning(device));
            let mut fitting = Fitting { letter, ground, meaning, bridges: Vec::new(), targets: Vec::new() };
            match *device {
                Device::Soft(ref actions) | Device::Hard(ref actions) => {
                    fitting.bridges =
                        actions.iter().map(|&(_, bridge)| bridge).collect::<BTreeSet<_>>().into_iter().collect()
                }
                Device::Split(first, second) => fitting.targets = vec![first, second],
                _ => fitting.bridges = vec![letter],
            }
            fitting
        };
        Scene { cells, fittings: self.legend().map(fitting).collect() }
    }

    fn frame(&self, state: &State) -> Frame {
        let sprites = match state.piece() {
            Piece::Whole(block) => {
                let shape = match block.pose {
                    Pose::Standing => Shape::Standing,
                    Pose::Across => Shape::Across,
                    Pose::Down => Shape::Down,
                };
                vec![Sprite { at: block.at, shape, glyph: 'X' }]
            }
            Piece::Split { active, resting } => vec![
                Sprite { at: active, shape: Shape::ActiveCube, glyph: '1' },
                Sprite { at: resting, shape: Shape::RestingCube, glyph: '2' },
            ],
        };
        let bridges = self.legend().filter(|(_, device)| matches!(device, Device::Bridge { .. }));
        let bridges_off = bridges.map(|(letter, _)| letter).filter(|&letter| !state.is_on(letter)).collect();
        Frame { bridges_off, ..Frame::of(sprites) }
    }

    fn distances(position: &Position<Stage>, limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Solver::new().with_limits(limits.clone()).distances_from(position)
    }
}

/// What a letter of a stage does, in words.
pub(crate) fn meaning(device: &Device) -> String {
    let act = |&(action, bridge): &(Action, char)| match action {
        Action::Open => format!("opens {bridge}"),
        Action::Close => format!("closes {bridge}"),
        _ => format!("toggles {bridge}"),
    };
    let acts = |actions: &[(Action, char)]| actions.iter().map(act).collect::<Vec<_>>().join(", ");
    match *device {
        Device::Soft(ref actions) => format!("soft switch: {}", acts(actions)),
        Device::Hard(ref actions) => format!("hard switch: {}", acts(actions)),
        Device::Split(first, second) => format!("splitter: cubes to {} and {}", place(first), place(second)),
        Device::Bridge { on: true } => "bridge, on at first".into(),
        _ => "bridge, off at first".into(),
    }
}
