//! Composing levels that people want to play: few boxes, in a tidy room, that keep getting in each other's way.
//!
//! 1. A [`Style`] fixes the size of the room and any symmetry, and a number of runs is drawn from the tier's range.
//! 2. The walls and goals are annealed. Each plan gets one backward search, whose deepest position is its start. It scores
//!    for runs, and loses for idle floor and for an untidy look.
//! 3. The best plans are finalists. The solver finds each one's best route, and the first that is as tangled as the tier asks
//!    is the level. If none is, another round begins.
//!
//! Work is counted and all scores are integers, so a seed gives the same level on every machine. Unlike `generate`, this
//! may give better levels in a later version.

mod aim;
mod cells;
mod finalist;
mod plan;
mod pulls;

use std::cmp::Reverse;

use grid_core::random::{Dice, GenerateError, Recipe};
use grid_core::{Budget, Tier};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::level::Level;
use aim::Aim;
use cells::Cells;
use finalist::Finalist;
use plan::{Plan, Style};
use pulls::{Found, Pulls};

const BOXES: std::ops::RangeInclusive<usize> = 2..=6;
// What a plan gains and loses, besides its untidiness.
const RUN: i32 = 100;
const IDLE_CELL: i32 = 60;
const IDLE_BOX: i32 = 200;
/// A start in a nook, with so few cells to walk on, has a forced first push. It loses this much.
const NOOK_CELLS: u32 = 2;
const NOOK: i32 = 50;
/// Past so many positions, a plan loses a point for every so many more. A loose one is slow to search, and seldom tangled.
const FREE_POSITIONS: usize = 5000;
const POSITIONS_PER_POINT: usize = 25;
/// What trying a plan costs, besides the positions of any search.
const PLAN_WORK: u64 = 10;
const FINALISTS: usize = 6;
/// After this many rounds, a level that falls short in its split or its detour will do.
const CHOOSY_ROUNDS: usize = 3;
/// It gives up after this many rounds, or after the choosy ones if no plan has had three quarters of the runs.
const MAX_ROUNDS: usize = 30;

/// Level `index` of `seed`: one of this difficulty, with 2 to 6 boxes, that fits in the recipe's size.
///
/// It is trimmed to its walls, and has at most 13 cells a side. Of the recipe, only the size and the limits count.
///
/// ```
/// use pushbox_solver::{Recipe, Tier, sokoban};
///
/// let level = sokoban::compose(&Recipe::new(8, 8), Tier::Easy, 3, 1, 0)?;
/// assert!(level.solve().route().is_some());
/// # Ok::<(), pushbox_solver::GenerateError>(())
/// ```
pub fn compose(recipe: &Recipe, tier: Tier, boxes: usize, seed: u64, index: u64) -> Result<Level, GenerateError> {
    let [rows, cols] = [recipe.rows, recipe.cols].map(|side| side.saturating_sub(2).min(u128::SIDE as usize));
    check_boxes(boxes)?;
    if rows.min(cols) < 2 || rows * cols < 2 * boxes + 2 {
        return Err(GenerateError::TooSmall);
    }
    let (budget, dice) = (recipe.limits.as_ref().map(|limits| limits.start()), Dice::new(seed, index));
    let mut composer = Composer { aim: Aim::of(tier, boxes), boxes, dice, budget, most_runs: 0 };
    composer.compose((rows, cols))?.ok_or(GenerateError::NoneOfTier { tier })
}

/// Refuses a number of boxes that `compose` cannot use.
#[doc(hidden)]
pub fn check_boxes(boxes: usize) -> Result<(), GenerateError> {
    let refusal = GenerateError::PieceCount { pieces: "boxes", least: *BOXES.start(), most: *BOXES.end() };
    if BOXES.contains(&boxes) { Ok(()) } else { Err(refusal) }
}

struct Composer<'a> {
    aim: Aim,
    boxes: usize,
    dice: Dice,
    budget: Option<Budget<'a>>,
    /// The most runs of any plan so far.
    most_runs: u16,
}

/// A plan with its start.
#[derive(Clone, Copy)]
struct Candidate<C> {
    plan: Plan<C>,
    start: Found<C>,
    score: i32,
}

impl Composer<'_> {
    fn compose(&mut self, size: (usize, usize)) -> Result<Option<Level>, GenerateError> {
        let mut fallback: Option<(u32, Level)> = None;
        for round in 1..=MAX_ROUNDS {
            let symmetric = if round <= CHOOSY_ROUNDS { self.aim.symmetric } else { 0.0 };
            let style = Style::draw(&mut self.dice, size, self.aim.room, symmetric);
            let finalists = if style.fits::<u64>() { self.round::<u64>(style) } else { self.round::<u128>(style) };
            for finalist in finalists? {
                let Aim { split, detour, .. } = self.aim;
                let shortfall =
                    detour.saturating_sub(finalist.detour) + 2 * split.saturating_sub(finalist.split().unwrap_or(0));
                if shortfall == 0 {
                    return Ok(Some(finalist.level));
                } else if fallback.as_ref().is_none_or(|(least, _)| shortfall < *least) {
                    fallback = Some((shortfall, finalist.level));
                }
            }
            let is_hopeless = 4 * self.most_runs < 3 * self.aim.runs.start();
            if round >= CHOOSY_ROUNDS && (fallback.is_some() || is_hopeless) {
                break;
            }
        }
        Ok(fallback.map(|(_, level)| level))
    }

    /// Anneals one plan, and gives the finalists, the best first.
    fn round<C: Cells + 'static>(&mut self, style: Style) -> Result<Box<dyn Iterator<Item = Finalist>>, GenerateError> {
        let Aim { ref runs, round_work, polish_work, heat: [first_heat, last_heat], .. } = self.aim;
        let wanted = runs.start() + self.dice.below(runs.len()) as u16;
        let (mut pulls, mut work, mut best) = (Pulls::<C>::new(), 0, Vec::<Candidate<C>>::new());
        let (mut known, mut current) = (HashMap::new(), None::<Candidate<C>>);
        let mut end = round_work;
        while work < end {
            work += PLAN_WORK;
            let plan = match current {
                Some(current) => current.plan.varied(&mut self.dice, style),
                None => Plan::draw(&mut self.dice, style, self.boxes),
            };
            let Some(plan) = plan else { continue };
            let heat = last_heat + (first_heat - last_heat) * round_work.saturating_sub(work) / round_work;
            let least = current.map_or(i32::MIN, |current| current.score - self.dice.tolerance(heat as usize));
            let untidiness = plan.untidiness(style);
            if RUN * i32::from(wanted) - untidiness < least {
                continue;
            }

            // Most changes are refused, so the same plans keep coming up.
            let candidate = match known.entry(plan) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    pulls.search(plan.floor, plan.goals, wanted);
                    work += pulls.found.len() as u64;
                    self.budget.as_mut().map_or(Ok(()), |budget| budget.check(0)).map_err(GenerateError::Stopped)?;
                    *entry.insert(Candidate::of(plan, &pulls, untidiness))
                }
            };
            let Some(candidate) = candidate.filter(|candidate| candidate.score >= least) else { continue };
            (current, self.most_runs) = (Some(candidate), self.most_runs.max(candidate.start.runs));
            if runs.contains(&candidate.start.runs) && best.iter().all(|other| other.plan != plan) {
                end = end.min(work + polish_work);
                best.push(candidate);
                best.sort_by_key(|candidate| Reverse(candidate.score));
                best.truncate(FINALISTS);
            }
        }
        let pick = self.dice.below(1 << 16);
        let finalist = move |Candidate { plan, start, .. }| Finalist::of(plan, start.boxes, start.region, pick);
        Ok(Box::new(best.into_iter().filter_map(finalist)))
    }
}

impl<C: Cells> Candidate<C> {
    /// The plan that `pulls` has just searched. Its start is far from solved, has few boxes on goals, and is in no nook if
    /// that can be helped.
    fn of(plan: Plan<C>, pulls: &Pulls<C>, untidiness: i32) -> Option<Self> {
        let nook = |found: &Found<C>| if found.region.count() <= NOOK_CELLS { NOOK } else { 0 };
        let promise =
            |found: &&Found<C>| i32::from(found.pushes) - 4 * (found.boxes & plan.goals).count() as i32 - nook(found);
        let start = *pulls.deepest().iter().max_by_key(promise)?;
        let (idle_floor, idle_boxes) = pulls.idle(&start, plan.floor);
        let idleness = IDLE_CELL * idle_floor.count() as i32 + IDLE_BOX * idle_boxes.count() as i32;
        let looseness = (pulls.found.len().saturating_sub(FREE_POSITIONS) / POSITIONS_PER_POINT) as i32;
        Some(Self {
            plan,
            start,
            score: RUN * i32::from(start.runs) - idleness - looseness - untidiness - nook(&start),
        })
    }
}
