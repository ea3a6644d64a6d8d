//! Composing stages that people want to play: platforms and bridges, where every switch matters and the route keeps coming
//! back over the same tiles.
//!
//! 1. The stage's number fixes a [`Theme`], so that a pack has each kind of switch and fragile floor.
//! 2. A [`Blueprint`] of rectangles is annealed. It scores for the moves of its best route, for forks on that route, and for
//!    parts that change those moves when they are taken away. It loses for idle floor and for an untidy look.
//! 3. The best blueprints are analyzed by the solver, and the first that passes is the stage. If none does, another round
//!    begins.
//!
//! Work is counted and all scores are integers, so a seed gives the same stage on every machine. Unlike `generate`, this
//! may give better stages in a later version.

mod aim;
mod blueprint;
mod tiling;
mod tryout;
mod untidiness;

use std::time::Duration;

use grid_core::analysis::analyze;
use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{BitGrid, Budget, Limits, Pos, Position, Tier};

use crate::{Solver, Stage, Tile};
use aim::Aim;
use blueprint::{Blueprint, Theme};
use tiling::{MAX_SIZE, Tiling};
use tryout::{MAX_TILES, Part, Tryout};

const MAX_SWITCHES: usize = 6;
// What a blueprint gains and loses, besides its untidiness.
const MOVE: i32 = 10;
/// A fork on the route, up to one for every three moves.
const FORK: i32 = 6;
/// A tile too many or too few, an idle tile beyond one in eight, and a tile on an island.
const ODD_TILE: i32 = 20;
const IDLE_TILE: i32 = 20;
const ISLAND_TILE: i32 = 20;
/// Taking a switch or the fragility away should change the fewest moves by this many.
const PART_MOVES: u16 = 4;
/// The loss for each move by which a part falls short of that. A bridge that is never crossed falls short by them all.
const NEEDLESS: i32 = 40;
/// A blueprint with no route loses this much, and more the farther the block stays from the hole.
const NO_ROUTE: i32 = 3000;
/// A change that loses up to this much may be kept, at the start of a round and at its end.
const HEAT: [u64; 2] = [220, 20];
/// The work, in states, that is charged for each blueprint, and for each failure to draw a first one.
const BLUEPRINT_WORK: u64 = 60;
const FIRST_BLUEPRINT_WORK: u64 = 100 * BLUEPRINT_WORK;
/// The best route must touch this percentage of the floor.
const MIN_USED: usize = 80;
/// How many of a round's best blueprints the solver analyzes.
const FINALISTS: usize = 8;
/// It gives up after this many rounds, or after three if no blueprint has had three quarters of the moves.
const MAX_ROUNDS: usize = 16;

/// Stage `index` of `seed`: one of this difficulty that fits in the recipe's size. It has up to 6 `switches`, of which a
/// splitter is one, or else as many as suit the difficulty.
///
/// It is trimmed to its tiles, and has at most 14 rows and 20 columns. Of the recipe, only the size and the limits count.
///
/// ```
/// use bloxorz_solver::{Recipe, Tier, compose};
///
/// let stage = compose(&Recipe::new(8, 12), Tier::Easy, Some(1), 1, 0)?;
/// assert!(stage.device('a').is_some() && stage.solve().route().is_some());
/// # Ok::<(), bloxorz_solver::GenerateError>(())
/// ```
pub fn compose(
    recipe: &Recipe,
    tier: Tier,
    switches: Option<usize>,
    seed: u64,
    index: u64,
) -> Result<Stage, GenerateError> {
    let size = (recipe.rows.min(MAX_SIZE.0), recipe.cols.min(MAX_SIZE.1));
    let aim = Aim::of(tier, size);
    let switches = switches.unwrap_or(aim.switches);
    if switches > MAX_SWITCHES {
        return Err(GenerateError::PieceCount { pieces: "switches", least: 0, most: MAX_SWITCHES });
    } else if size.0.min(size.1) < 3 || size.0 * size.1 < 24 + 4 * switches {
        return Err(GenerateError::TooSmall);
    }
    let turn = seed.wrapping_add(index) % 12;
    let theme = Theme {
        size,
        switches,
        has_splitter: switches > 0 && turn % 3 == 1,
        has_toggle: turn % 4 < 2,
        has_fragile: turn.is_multiple_of(3) || turn % 4 == 1,
        begins_hard: turn.is_multiple_of(2),
    };
    let (budget, dice) = (recipe.limits.as_ref().map(Limits::start), Dice::new(seed, index));
    let mut composer = Composer { aim, theme, dice, budget, tryout: Tryout::new(), most_moves: 0 };
    for round in 1..=MAX_ROUNDS {
        if let Some(stage) = composer.round()? {
            return Ok(stage);
        } else if round >= 3 && 4 * composer.most_moves < 3 * composer.aim.moves.start() {
            break;
        }
        // A splitter is the dearest part to search, and leaves the fewest moves.
        composer.theme.has_splitter &= round < 2;
    }
    Err(GenerateError::NoneOfTier { tier })
}

struct Composer<'a> {
    aim: Aim,
    theme: Theme,
    dice: Dice,
    budget: Option<Budget<'a>>,
    tryout: Tryout,
    /// The most moves of any blueprint so far.
    most_moves: u16,
}

struct Score {
    points: i32,
    /// Whether it has the moves that it must, and seems to have no needless part.
    is_fit: bool,
}

impl Composer<'_> {
    /// Anneals one blueprint.
    fn round(&mut self) -> Result<Option<Stage>, GenerateError> {
        let Aim { ref moves, round_work, .. } = self.aim;
        let wanted = moves.start() + self.dice.below(moves.len()) as u16;
        let (mut current, mut finalists) = (None::<(Blueprint, i32)>, Vec::<(Blueprint, i32)>::new());
        self.tryout.work = 0;
        while let Some(left) = round_work.checked_sub(self.tryout.work) {
            self.tryout.work += BLUEPRINT_WORK;
            let plan = current.as_ref().map(|(plan, _)| plan.clone());
            let Some(mut plan) = plan.or_else(|| first_blueprint(&mut self.dice, self.theme)) else {
                self.tryout.work += FIRST_BLUEPRINT_WORK;
                continue;
            };
            (0..=self.dice.below(2)).for_each(|_| plan.vary(&mut self.dice, self.theme));
            let heat = HEAT[1] + (HEAT[0] - HEAT[1]) * left / round_work;
            let least = current.as_ref().map_or(i32::MIN, |(_, points)| points - self.dice.tolerance(heat as usize));
            let Some(Score { points, is_fit }) = self.score(&plan, wanted, least) else { continue };
            self.budget.as_mut().map_or(Ok(()), |budget| budget.check(0)).map_err(GenerateError::Stopped)?;
            if is_fit && finalists.last().is_none_or(|&(_, best)| points > best) {
                finalists.push((plan.clone(), points));
            }
            current = Some((plan, points));
        }
        let stage = |(plan, _): &(Blueprint, i32)| Tiling::of(plan, self.theme.size)?.stage(plan).filter(passes);
        Ok(finalists.iter().rev().take(FINALISTS).find_map(stage))
    }

    /// It is `None` for a blueprint that is invalid, or as soon as it is plain that the points are below `least`.
    fn score(&mut self, plan: &Blueprint, wanted: u16, least: i32) -> Option<Score> {
        let tiling = Tiling::of(plan, self.theme.size)?;
        let tiles = Some(tiling.floor.count()).filter(|&tiles| tiles <= MAX_TILES as i32)?;
        let odd_tiles = (tiles - tiles.clamp(*self.aim.tiles.start(), *self.aim.tiles.end())).abs();
        let mut points = -tiling.untidiness(plan) - ODD_TILE * odd_tiles;
        if points + (MOVE + FORK / 3) * i32::from(wanted) < least {
            return None;
        }

        self.tryout.load(plan, &tiling);
        let route = match self.tryout.route(plan) {
            Ok(route) => route,
            Err(distance) => {
                return Some(Score { points: points - NO_ROUTE - 5 * MOVE * distance, is_fit: false })
                    .filter(|it| it.points >= least);
            }
        };
        let (moves, idle, islands) =
            (route.moves, tiles - route.touched.count(), tiles - route.touched.flooded(&tiling.floor).count());
        let is_crossed = |bridge: &&tiling::Cells| bridge.numbers().any(|cell| route.touched.contains(cell));
        let uncrossed = plan.bridges.len() - tiling.bridges.iter().filter(is_crossed).count();
        points += MOVE * (i32::from(wanted) - i32::from(moves.abs_diff(wanted)))
            + FORK * route.forks.min(i32::from(wanted) / 3);
        points -= IDLE_TILE * (idle - tiles / 8).max(0) + ISLAND_TILE * islands;
        points -= NEEDLESS * i32::from(PART_MOVES) * uncrossed as i32;
        self.most_moves = self.most_moves.max(moves);

        let mut is_fit = self.aim.moves.contains(&moves) && islands == 0 && uncrossed == 0;
        is_fit &= 100 * idle as usize <= (100 - MIN_USED) * tiles as usize;
        for part in (0..plan.switches.len()).map(Part::Switch).chain(plan.fragile.map(|_| Part::Fragility)) {
            if points < least {
                return None;
            }
            let without = self.tryout.moves_without(plan, part, moves + PART_MOVES - 1);
            points -= NEEDLESS * i32::from(without.map_or(0, |other| PART_MOVES.saturating_sub(other.abs_diff(moves))));
            is_fit &= without != Some(moves);
        }
        (points >= least).then_some(Score { points, is_fit })
    }
}

fn first_blueprint(dice: &mut Dice, theme: Theme) -> Option<Blueprint> {
    Blueprint::draw(dice, theme, |plan| Tiling::of(plan, theme.size).is_some())
}

/// Whether the solver finds that a stage needs every switch and bridge, uses enough of its floor, and has no island.
fn passes(stage: &Stage) -> bool {
    let limits = Limits::default().with_time(Duration::MAX);
    let analysis = analyze(&mut Solver::new(), &Position::start(stage), &[], &limits).expect("no step was played");
    let (Some(unused), Some(needless)) = (analysis.unused, analysis.needless) else { return false };
    let floor = BitGrid::from_fn(stage.rows(), stage.cols(), |at| stage.tile(at) != Tile::Void);
    let is_on_island = |at: Pos| floor.joined_to(at).iter().all(|at| unused.cells.contains(at));
    needless.switches.is_empty()
        && needless.bridges.is_empty()
        && 100 * unused.cells.iter().count() <= (100 - MIN_USED) * floor.iter().count()
        && !unused.cells.iter().any(is_on_island)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_search_counts_moves_as_the_solver_does_with_and_without_each_switch() {
        let (mut tryout, mut dice, mut solved) = (Tryout::new(), Dice::new(1, 0), [0; 2]);
        let fewest = |stage: &Stage| Solver::new().count(stage).into_route().map(|moves| moves as u16);
        for turn in 0..400 {
            let [has_splitter, has_toggle, has_fragile, begins_hard] = [(); 4].map(|()| dice.chance(0.5));
            let theme =
                Theme { size: (7, 9), switches: 1 + turn % 5, has_splitter, has_toggle, has_fragile, begins_hard };
            let Some(mut plan) = first_blueprint(&mut dice, theme) else { continue };
            for _ in 0..60 {
                let mut varied = plan.clone();
                varied.vary(&mut dice, theme);
                plan = if Tiling::of(&varied, theme.size).is_some() { varied } else { plan };
            }
            let tiling = Tiling::of(&plan, theme.size).unwrap();
            let Some(stage) = tiling.stage(&plan) else { continue };
            tryout.load(&plan, &tiling);
            assert_eq!(tryout.route(&plan).ok().map(|route| route.moves), fewest(&stage), "{stage}");
            assert_eq!(tryout.moves_without(&plan, Part::Switch(0), u16::MAX), fewest(&stage.without('a')), "{stage}");
            solved[usize::from(fewest(&stage).is_some())] += 1;
        }
        assert!(solved.iter().all(|&count| count > 20), "{solved:?}");
    }

    #[test]
    fn a_stage_has_the_moves_and_switches_of_its_tier_and_needs_each_switch() {
        for (index, switches) in [1, 2, 0].into_iter().enumerate() {
            let stage = compose(&Recipe::new(8, 12), Tier::Easy, Some(switches), 0, index as u64).unwrap();
            let moves = |stage: &Stage| Solver::new().count(stage).into_route();
            assert!((12..=24).contains(&moves(&stage).unwrap()) && stage.rows() <= 8 && stage.cols() <= 12, "{stage}");
            let letters = stage.legend().map(|(letter, _)| letter).filter(char::is_ascii_lowercase);
            assert_eq!(
                letters.filter(|&letter| moves(&stage.without(letter)) != moves(&stage)).count(),
                switches,
                "{stage}"
            );
        }
    }
}
