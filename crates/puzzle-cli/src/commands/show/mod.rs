//! `puzzle show`.

mod each;
mod visited;

use std::io::IsTerminal;

use anyhow::{Result, anyhow, bail, ensure};
use puzzle_kit::draw::{svg, text};
use puzzle_kit::reading::Case;
use puzzle_kit::report::Status;
use puzzle_kit::visits::heat_captions;
use puzzle_kit::{Film, Goal, Limits, Position, Route, Solver};

use crate::args::{self, ShowArgs};
use crate::batch::Allowance;
use crate::io::progress::Progress;
use crate::io::{diagnostic, is_dumb_terminal, write_file, write_stderr, write_styled};
use crate::terminal;
use each::{show_each, show_sheet};

/// The most steps in an SVG, and the most cells in all the panels of a storyboard.
const MAX_SVG_STEPS: usize = 20_000;
const MAX_TEXT_CELLS: usize = 300_000;

pub(crate) fn run(args: &ShowArgs) -> Result<u8> {
    if args.visited {
        return visited::run(args);
    } else if let Some(path) = args.output.as_ref().filter(|_| args.sheet) {
        return show_sheet(args, path);
    }
    let solver = args::solver(args.game, args.optimize, Goal::default())?;
    let allowance = Allowance::new(args.limits.limits(), args.limits.memory_limit);
    show_each(args, &|case| Showing { solver: solver.fresh(), args, case, limits: allowance.search_limits() }.show())
}

struct Showing<'a> {
    solver: Solver,
    args: &'a ShowArgs,
    case: &'a Case,
    limits: &'a Limits,
}

impl Showing<'_> {
    /// Whether there was an answer to draw, as there is unless a limit comes first.
    fn show(&self) -> Result<bool> {
        let mut position = self.case.position.clone();
        if let Some(text) = &self.args.after {
            position = self.follow(&position, "--after", text)?.1;
        }
        match &self.args.route {
            _ if self.args.heatmap => self.heatmap(&position),
            None => self.solution(&position),
            Some(text) => {
                let (route, end) = self.follow(&position, "--route", text)?;
                let ending = if end.is_won() { "solved" } else { "not solved" };
                self.draw(&Film::new(&position, &route), &format!("{}, {ending}", route.metrics())).map(|()| true)
            }
        }
    }

    /// The route that an `option` gives, and where it leads. One that fails is drawn up to its illegal step.
    fn follow(&self, position: &Position, option: &str, text: &str) -> Result<(Route, Position)> {
        let route = position.read_route(text, &mut self.args.limits.expansion());
        let route = route.map_err(|cause| anyhow!("{option} is {cause}"))?;
        match position.after(&route) {
            Ok(end) => Ok((route, end)),
            Err(illegal) => {
                self.draw(&Film::new(position, &route), &format!("up to the illegal step {}", illegal.index + 1))?;
                bail!(illegal)
            }
        }
    }

    fn heatmap(&self, position: &Position) -> Result<bool> {
        let name = self.case.heading();
        let Ok(distances) = position.distances(self.limits) else {
            write_stderr(&diagnostic::warning(&format!("{name}: a limit came before the heat map was complete")));
            return Ok(false);
        };
        let ([counts, note], scene) = (heat_captions(position.game()), position.puzzle().scene());
        let title = format!("{name}: {counts}");
        match &self.args.output {
            Some(path) => write_file(path, svg::heatmap(&scene, &distances, &title, note))?,
            None => write_styled(&format!(
                "{title} (x unreachable, < target)\n{note}\n\n{}",
                text::heatmap(&scene, &distances, &terminal::paint)
            ))?,
        }
        Ok(true)
    }

    fn solution(&self, position: &Position) -> Result<bool> {
        let progress = Progress::start(&[]);
        let limits = Progress::observe(progress.as_ref(), self.limits.clone());
        let answer = self.solver.solve(position, &limits);
        progress.inspect(|progress| progress.finish());
        let film = answer.route.as_ref().map_or_else(|| Film::still(position), |route| Film::new(position, route));
        self.draw(&film, &answer.summary()).map(|()| answer.status != Status::Unknown)
    }

    fn draw(&self, film: &Film, summary: &str) -> Result<()> {
        let (args, steps, title) = (self.args, film.steps(), format!("{}: {summary}", self.case.heading()));
        if let Some(path) = &args.output {
            ensure!(steps <= MAX_SVG_STEPS, "{steps} steps are too many for an SVG: the limit is {MAX_SVG_STEPS}");
            return write_file(path, film.svg(&title, args.speed));
        }
        if std::io::stdout().is_terminal() && !is_dumb_terminal() {
            write_styled(&format!("{title}\n"))?;
            return terminal::animate(film.scene(), &mut film.frames(), steps, args.speed);
        }
        let too_large =
            |count| anyhow!("{summary}: a storyboard of {count} pictures is too large: try --output FILE.svg");
        write_styled(&format!("{title}\n{}", film.storyboard(MAX_TEXT_CELLS).map_err(too_large)?))
    }
}
