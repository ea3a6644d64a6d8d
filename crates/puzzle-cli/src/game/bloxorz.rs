//! Bloxorz for the commands.

use std::io::Read;

use bloxorz_solver::{Algorithm, Device, Piece, Pose, Reader, Route, Solver, Stage, State, Step, Tile};
use grid_core::random::{GenerateError, Recipe};
use grid_core::{Goal, Grid, Limit, Limits, Metric, Solution};

use super::guess::{self, Signs};
use super::traits::{Answered, Draws, Game, Generates, Reads, Solves, Source, problem};
use crate::draw::{Frame, Ground, Scene, Shape, Sprite};
use crate::io::diagnostic::Problem;

#[derive(Debug, Default)]
pub(crate) struct Bloxorz {
    pub(crate) algorithm: Algorithm,
    /// Whether the route follows the count in the judge's format.
    pub(crate) prints_route: bool,
}

impl Game for Bloxorz {
    const PLURAL: &'static str = "boards";
    const HAS_JUDGE: bool = true;

    type Puzzle = Stage;

    fn size(stage: &Stage) -> (usize, usize) {
        (stage.rows(), stage.cols())
    }

    fn title(stage: &Stage) -> Option<&str> {
        stage.title()
    }
}

impl Reads for Bloxorz {
    const SIGNS: &'static Signs = guess::BLOXORZ;

    fn read(source: impl Read) -> impl Source<Puzzle = Stage> {
        Reader::new(source)
    }
}

impl<R: Read> Source for Reader<R> {
    type Puzzle = Stage;

    #[inline]
    fn next_puzzle(&mut self) -> Option<Result<Stage, Problem>> {
        Some(self.next()?.map_err(problem))
    }

    fn warnings(&mut self, may_wait: bool) -> Vec<Problem> {
        self.warnings(may_wait).into_iter().map(problem).collect()
    }

    fn has_ended(&self) -> bool {
        self.has_ended()
    }

    fn is_judge(&self) -> bool {
        !self.is_blox()
    }
}

impl Solves for Bloxorz {
    type Solver = Solver;

    fn goal(&self) -> Goal {
        Goal::Moves
    }

    fn solver(&self, limits: &Limits) -> Solver {
        Solver::new().with_algorithm(self.algorithm).with_limits(limits.clone())
    }

    fn may_be_slow(stage: &Stage) -> bool {
        !stage.is_plain()
    }

    #[inline]
    fn solve_for_judge(&self, solver: &mut Solver, stage: &Stage) -> Answered<Self> {
        if self.prints_route { Self::solve(solver, stage) } else { solver.count(stage).map(Solution::count) }
    }

    #[inline]
    fn write_for_judge(&self, _index: usize, best: Option<&Solution<Route>>, out: &mut Vec<u8>) {
        let Some(best) = best else { return out.extend_from_slice(b"Impossible\n") };
        out.extend_from_slice(itoa::Buffer::new().format(best.metrics.moves).as_bytes());
        if let Some(route) = best.route.as_ref().filter(|_| self.prints_route) {
            out.push(b' ');
            out.extend(route.into_iter().map(|step| step.letter() as u8));
        }
        out.push(b'\n');
    }
}

impl Draws for Bloxorz {
    const HEAT: Metric = Metric::Moves;

    fn scene(stage: &Stage) -> Scene {
        let ground = |tile: Tile| match tile {
            Tile::Void => Ground::Void,
            Tile::Fragile => Ground::Fragile,
            Tile::Hole => Ground::Hole,
            Tile::Letter(letter) => match stage.device(letter) {
                Some(Device::Soft(_)) => Ground::SoftSwitch,
                Some(Device::Hard(_)) => Ground::HardSwitch,
                Some(Device::Split(..)) => Ground::Splitter,
                _ => Ground::Bridge,
            },
            _ => Ground::Floor,
        };
        Grid::from_fn(stage.rows(), stage.cols(), |at| (ground(stage.tile(at)), stage.tile(at).letter()))
    }

    fn frame(stage: &Stage, state: &State) -> Frame {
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
        let bridges = stage.legend().filter(|(_, device)| matches!(device, Device::Bridge { .. }));
        Frame {
            sprites,
            bridges_off: bridges.map(|(letter, _)| letter).filter(|&letter| !state.is_on(letter)).collect(),
        }
    }

    fn ends_panel(step: Step, next: Option<Step>) -> bool {
        step != Step::Swap || next.is_none()
    }

    fn heat(stage: &Stage, limits: &Limits) -> Result<Grid<Option<u32>>, Limit> {
        Solver::new().with_limits(limits.clone()).distances(stage)
    }
}

impl Generates for Bloxorz {
    fn generate(recipe: &Recipe, _boxes: usize, seed: u64, index: u64) -> Result<Stage, GenerateError> {
        bloxorz_solver::generate(recipe, seed, index)
    }
}
