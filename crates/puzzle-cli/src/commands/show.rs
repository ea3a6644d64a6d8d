//! `puzzle show`.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_core::{Limits, Outcome, Puzzle, Rules};

use crate::args::{ShowArgs, usage_error};
use crate::batch::Allowance;
use crate::draw::{Frame, Scene, svg, terminal, text};
use crate::game::{Case, Draws, Reads, Route, Solves, Step, read_all};
use crate::io::progress::Progress;
use crate::io::{Input, counted, diagnostic, interrupt, write_stderr, write_styled};
use crate::report::answer::summary;

/// The most cells in a picture, and the most steps in an SVG.
const MAX_SVG_CELLS: usize = 250_000;
const MAX_SVG_STEPS: usize = 20_000;
/// The longest side of a board drawn as text, and the most cells in all its panels.
const MAX_TEXT_SIDE: usize = 120;
const MAX_TEXT_CELLS: usize = 300_000;

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &ShowArgs) -> Result<u8> {
    if args
        .output
        .as_ref()
        .is_some_and(|path| path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("svg")))
    {
        return Err(usage_error("--output writes SVG, so its file name must end in .svg"));
    }
    let mut input = Input::open(args.file.as_deref().unwrap_or(Path::new("-")), args.reading.encoding)?;
    let mut cases = Vec::new();
    let is_sound = read_all::<G>(&mut input, &args.reading, &mut |case, _| cases.push(case)).is_sound;
    if cases.len() > 1 && (args.route.is_some() || args.output.is_some()) {
        let count = counted(cases.len() as u64, G::PLURAL);
        return Err(usage_error(&format!(
            "--route and --output take one puzzle, but there are {count}: pick one with --only"
        )));
    }
    let allowance = Allowance::new(args.limits.limits(), args.limits.memory_limit);
    let (mut has_failed, mut has_unknown) = (!is_sound, false);
    for (number, case) in cases.iter().enumerate().take_while(|_| !interrupt::happened()) {
        write_styled(if number > 0 { "\n" } else { "" })?;
        let showing = Showing { game, args, case, limits: allowance.search_limits() };
        match if args.heatmap { showing.heatmap() } else { showing.route() } {
            Ok(is_answered) => has_unknown |= !is_answered,
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                has_failed = true;
                write_stderr(&diagnostic::error(&format!("{}: {error:#}", showing.name())));
            }
        }
    }
    Ok(if has_failed { 1 } else { 3 * u8::from(has_unknown) })
}

struct Showing<'a, G: Draws> {
    game: &'a G,
    args: &'a ShowArgs,
    case: &'a Case<G::Puzzle>,
    limits: &'a Limits,
}

impl<G: Solves + Draws> Showing<'_, G> {
    fn name(&self) -> String {
        let noun = G::PLURAL.trim_end_matches('s');
        self.case.title.as_ref().map_or_else(|| format!("{noun} {}", self.case.index), |_| self.case.name())
    }

    fn scene(&self) -> Result<Scene> {
        let (rows, cols) = G::size(&self.case.puzzle);
        ensure!(rows * cols <= MAX_SVG_CELLS, "{rows}x{cols} is too large to draw: the limit is {MAX_SVG_CELLS} cells");
        ensure!(
            self.args.output.is_some() || rows.max(cols) <= MAX_TEXT_SIDE,
            "{rows}x{cols} is too large to draw as text, where the limit is {MAX_TEXT_SIDE} a side: try --output FILE.svg"
        );
        Ok(G::scene(&self.case.puzzle))
    }

    /// Whether it was drawn, as it is unless a limit comes first.
    fn heatmap(&self) -> Result<bool> {
        let scene = self.scene()?;
        let Ok(distances) = G::heat(&self.case.puzzle, self.limits) else {
            write_stderr(&diagnostic::warning(&format!(
                "{}: a limit came before the heat map was complete",
                self.name()
            )));
            return Ok(false);
        };
        let title = format!("{}: the fewest {} to each cell", self.name(), G::HEAT);
        match &self.args.output {
            Some(path) => save(path, &svg::heatmap(&scene, &distances, &title))?,
            None => {
                write_styled(&format!("{title} (x unreachable, < target)\n\n{}", text::heatmap(&scene, &distances)))?
            }
        }
        Ok(true)
    }

    /// Whether there was an answer to draw, as there is unless a limit comes first.
    fn route(&self) -> Result<bool> {
        let (scene, puzzle) = (self.scene()?, &self.case.puzzle);
        let Some(text) = &self.args.route else {
            let progress = Progress::start(&[]);
            let limits = Progress::observe(progress.as_ref(), self.limits.clone(), self.game.goal());
            let outcome = G::solve(&mut self.game.solver(&limits), puzzle);
            progress.inspect(|progress| progress.finish());
            let route = outcome.route().and_then(|best| best.route.as_ref());
            self.draw(&scene, route, usize::MAX, &summary(self.game, &outcome, self.limits))?;
            return Ok(!matches!(outcome, Outcome::Unknown { .. }));
        };
        let route = puzzle.parse_route(text).map_err(|error| anyhow!("--route is not a route: {error}"))?;
        match puzzle.replay(G::Puzzle::steps(&route).iter().copied()) {
            Ok(end) => {
                let ending = if puzzle.is_won(&end) { "solved" } else { "not solved" };
                self.draw(&scene, Some(&route), usize::MAX, &format!("{}, {ending}", G::Puzzle::metrics(&route)))
                    .map(|()| true)
            }
            Err(error) => {
                self.draw(&scene, Some(&route), error.index, &format!("up to the illegal step {}", error.index + 1))?;
                bail!("{error}")
            }
        }
    }

    /// Draws the first `legal` steps of the route, or just the start if there is none.
    fn draw(&self, scene: &Scene, route: Option<&Route<G>>, legal: usize, summary: &str) -> Result<()> {
        let steps = route.map_or(&[][..], G::Puzzle::steps);
        let steps = &steps[..legal.min(steps.len())];
        let film = Film {
            scene,
            frames: &mut self.frames(steps),
            letters: &route.map_or(String::new(), ToString::to_string)[..steps.len()],
            ends_panel: &|taken| taken == 0 || G::ends_panel(steps[taken - 1], steps.get(taken).copied()),
        };
        film.play(self.args, &self.name(), summary)
    }

    /// The start, and the frame after each step.
    fn frames(&self, steps: &[Step<G>]) -> impl Iterator<Item = Frame> {
        let puzzle = &self.case.puzzle;
        let mut state = puzzle.start();
        let start = G::frame(puzzle, &state);
        let later =
            steps.iter().map_while(move |&step| puzzle.step(&mut state, step).ok().map(|()| G::frame(puzzle, &state)));
        [start].into_iter().chain(later)
    }
}

/// A route of any game, ready to draw.
struct Film<'a> {
    scene: &'a Scene,
    /// The start, and one after each step.
    frames: &'a mut dyn Iterator<Item = Frame>,
    /// One for each step.
    letters: &'a str,
    /// Whether a storyboard has a picture after this many steps.
    ends_panel: &'a dyn Fn(usize) -> bool,
}

impl Film<'_> {
    fn play(self, args: &ShowArgs, name: &str, summary: &str) -> Result<()> {
        let Self { scene, frames, letters, ends_panel } = self;
        let (steps, title) = (letters.len(), format!("{name}: {summary}"));
        if let Some(path) = &args.output {
            ensure!(steps <= MAX_SVG_STEPS, "{steps} steps are too many for an SVG: the limit is {MAX_SVG_STEPS}");
            return save(path, &svg::animation(scene, frames, args.speed, &title));
        }
        if std::io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb") {
            write_styled(&format!("{title}\n"))?;
            return terminal::animate(scene, frames, steps, args.speed);
        }
        let count = (0..=steps).filter(|&taken| ends_panel(taken)).count();
        ensure!(
            count * scene.rows() * scene.cols().max(5) <= MAX_TEXT_CELLS && steps <= MAX_TEXT_CELLS,
            "{summary}: a storyboard of {count} pictures is too large: try --output FILE.svg"
        );
        let (mut panels, mut captioned) = (Vec::new(), 0);
        for (taken, frame) in frames.enumerate().filter(|&(taken, _)| ends_panel(taken)) {
            panels.push((if taken == 0 { "start" } else { &letters[captioned..taken] }.to_owned(), frame));
            captioned = taken;
        }
        let route_line = if steps == 0 { String::new() } else { format!("{letters}\n") };
        write_styled(&format!("{title}\n{route_line}{}", text::storyboard(scene, &panels)))
    }
}

fn save(path: &Path, svg: &str) -> Result<()> {
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
