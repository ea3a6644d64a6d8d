//! `puzzle show`.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_core::{Limits, Outcome, Position, Puzzle, Solution, Solve};

use crate::args::{ShowArgs, usage_error};
use crate::batch::Allowance;
use crate::draw::{Frame, Scene, Window, svg, terminal, text};
use crate::game::{Case, Draws, Reads, Route, Solves, Step, illegal_step, one_puzzle_only, read_all, read_route};
use crate::io::progress::Progress;
use crate::io::{Input, diagnostic, interrupt, write_stderr, write_styled};
use crate::report::answer::summary;

/// The most cells in a picture, and the most steps in an SVG.
const MAX_SVG_CELLS: usize = 250_000;
const MAX_SVG_STEPS: usize = 20_000;
/// The longest side of a board drawn as text, and the most cells in all its panels.
const MAX_TEXT_SIDE: usize = 120;
const MAX_TEXT_CELLS: usize = 300_000;
/// The least width of a panel, which is room for its caption.
const MIN_PANEL: usize = 5;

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
    if args.route.is_some() || args.output.is_some() {
        one_puzzle_only::<G>("--route and --output take", cases.len())?;
    } else if args.after.is_some() {
        one_puzzle_only::<G>("--after takes", cases.len())?;
    }
    let allowance = Allowance::new(args.limits.limits(), args.limits.memory_limit);
    let (mut has_failed, mut has_unknown) = (!is_sound, false);
    for (number, case) in cases.iter().enumerate().take_while(|_| !interrupt::happened()) {
        write_styled(if number > 0 { "\n" } else { "" })?;
        let showing = Showing { game, args, case, limits: allowance.search_limits() };
        match showing.show() {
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
        self.case.heading(G::PLURAL)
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

    /// Whether there was an answer to draw, as there is unless a limit comes first.
    fn show(&self) -> Result<bool> {
        let (scene, mut position) = (self.scene()?, self.case.position());
        if let Some(text) = &self.args.after {
            position = self.follow(&scene, &position, "--after", text)?.1;
        }
        match &self.args.route {
            _ if self.args.heatmap => self.heatmap(&scene, &position),
            None => self.solution(&scene, &position),
            Some(text) => {
                let (route, end) = self.follow(&scene, &position, "--route", text)?;
                let ending = if end.is_won() { "solved" } else { "not solved" };
                let summary = format!("{}, {ending}", G::Puzzle::metrics(&route));
                self.draw(&scene, &position, G::Puzzle::steps(&route), &summary).map(|()| true)
            }
        }
    }

    /// The route that an `option` gives, and where it leads. One that fails is drawn up to its illegal step.
    fn follow<'p>(
        &self,
        scene: &Scene,
        position: &Position<'p, G::Puzzle>,
        option: &str,
        text: &str,
    ) -> Result<(Route<G>, Position<'p, G::Puzzle>)> {
        let route = read_route(position, text).map_err(|cause| anyhow!("{option} is {cause}"))?;
        let steps = G::Puzzle::steps(&route);
        match position.after(steps) {
            Ok(end) => Ok((route, end)),
            Err(error) => {
                let summary = format!("up to the illegal step {}", error.index + 1);
                self.draw(scene, position, &steps[..=error.index], &summary)?;
                bail!(illegal_step::<G::Puzzle>(steps, error.index, &error.cause))
            }
        }
    }

    fn heatmap(&self, scene: &Scene, position: &Position<G::Puzzle>) -> Result<bool> {
        let Ok(distances) = G::heat(position, self.limits) else {
            write_stderr(&diagnostic::warning(&format!(
                "{}: a limit came before the heat map was complete",
                self.name()
            )));
            return Ok(false);
        };
        let title = format!("{}: the fewest {} to each cell", self.name(), G::HEAT);
        match &self.args.output {
            Some(path) => save(path, &svg::heatmap(scene, &distances, &title))?,
            None => {
                write_styled(&format!("{title} (x unreachable, < target)\n\n{}", text::heatmap(scene, &distances)))?
            }
        }
        Ok(true)
    }

    fn solution(&self, scene: &Scene, position: &Position<G::Puzzle>) -> Result<bool> {
        let progress = Progress::start(&[]);
        let limits = Progress::observe(progress.as_ref(), self.limits.clone(), self.game.goal());
        let outcome = self.game.solver(&limits).solve_from(position);
        progress.inspect(|progress| progress.finish());
        let summary = summary(self.game, &outcome.clone().map(Solution::of::<G::Puzzle>), self.limits);
        self.draw(scene, position, outcome.route().map_or(&[], G::Puzzle::steps), &summary)?;
        Ok(!matches!(outcome, Outcome::Unknown { .. }))
    }

    /// Draws the steps from a position. The last may be illegal, and is then marked.
    fn draw(&self, scene: &Scene, position: &Position<G::Puzzle>, steps: &[Step<G>], summary: &str) -> Result<()> {
        let (puzzle, mut current) = (position.puzzle(), position.clone());
        let later = steps.iter().map(move |&step| match current.play(step) {
            Ok(()) => G::frame(puzzle, current.state()),
            Err(illegal) => G::frame(puzzle, current.state()).stopped_by(scene, G::obstacle(&illegal)),
        });
        let legal = position.after(steps).map_or_else(|error| error.index, |_| steps.len());
        let film = Film {
            scene,
            frames: &mut [G::frame(puzzle, position.state())].into_iter().chain(later),
            letters: &steps.iter().copied().collect::<Route<G>>().to_string(),
            ends_panel: &|taken| {
                taken == 0 || taken >= legal || G::ends_panel(steps[taken - 1], steps.get(taken).copied())
            },
        };
        film.play(self.args, &self.name(), summary)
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
            count * scene.rows() * scene.cols().max(MIN_PANEL) <= MAX_TEXT_CELLS && steps <= MAX_TEXT_CELLS,
            "{summary}: a storyboard of {count} pictures is too large: try --output FILE.svg"
        );
        let (mut panels, mut captioned) = (Vec::new(), 0);
        for (taken, frame) in frames.enumerate().filter(|&(taken, _)| ends_panel(taken)) {
            let caption = if taken == 0 { "start" } else { &letters[captioned..taken] };
            panels.push((format!("{caption}{}", if frame.marks.is_empty() { "" } else { "!" }), frame));
            captioned = taken;
        }
        let legal = &letters[..steps - panels.iter().filter(|(_, frame)| !frame.marks.is_empty()).count()];
        let route_line = if legal.is_empty() { String::new() } else { format!("{legal}\n") };
        let storyboard = text::storyboard(scene, Window::whole(scene), &panels, MIN_PANEL);
        write_styled(&format!("{title}\n{route_line}{storyboard}{}", text::key(scene)))
    }
}

fn save(path: &Path, svg: &str) -> Result<()> {
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
