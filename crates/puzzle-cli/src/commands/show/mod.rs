//! `puzzle show`.

mod each;
pub(crate) mod visited;

use std::io::IsTerminal;

use anyhow::{Result, anyhow, bail, ensure};
use grid_core::{Limits, Outcome, Position, Puzzle, Solution, Solve};

use crate::args::ShowArgs;
use crate::batch::Allowance;
use crate::draw::{Scene, svg, terminal, text};
use crate::game::{Case, Draws, Expansion, Reads, Route, Solves, Step, illegal_step, read_route};
use crate::io::progress::Progress;
use crate::io::{diagnostic, write_stderr, write_styled};
use crate::report::answer::summary;
use crate::report::film::Film;
use each::{save, show_each};

/// The most steps in an SVG, and the most cells in all the panels of a storyboard.
const MAX_SVG_STEPS: usize = 20_000;
const MAX_TEXT_CELLS: usize = 300_000;

pub(crate) fn run<G: Reads + Solves + Draws>(game: &G, args: &ShowArgs) -> Result<u8> {
    let allowance = Allowance::new(args.limits.limits(), args.limits.memory_limit);
    show_each::<G>(args, &|case, scene| Showing { game, args, case, limits: allowance.search_limits() }.show(scene))
}

struct Showing<'a, G: Draws> {
    game: &'a G,
    args: &'a ShowArgs,
    case: &'a Case<G::Puzzle>,
    limits: &'a Limits,
}

impl<G: Solves + Draws> Showing<'_, G> {
    /// Whether there was an answer to draw, as there is unless a limit comes first.
    fn show(&self, scene: &Scene) -> Result<bool> {
        let mut position = self.case.position();
        if let Some(text) = &self.args.after {
            position = self.follow(scene, &position, "--after", text)?.1;
        }
        match &self.args.route {
            _ if self.args.heatmap => self.heatmap(scene, &position),
            None => self.solution(scene, &position),
            Some(text) => {
                let (route, end) = self.follow(scene, &position, "--route", text)?;
                let ending = if end.is_won() { "solved" } else { "not solved" };
                let summary = format!("{}, {ending}", G::Puzzle::metrics(&route));
                self.draw(scene, &position, G::Puzzle::steps(&route), &summary).map(|()| true)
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
        let mut expansion = Expansion::within(self.args.limits.time_limit, self.args.limits.memory_limit);
        let route = read_route(position, text, &mut expansion).map_err(|cause| anyhow!("{option} is {cause}"))?;
        let steps = G::Puzzle::steps(&route);
        match position.after(steps) {
            Ok(end) => Ok((route, end)),
            Err(error) => {
                let summary = format!("up to the illegal step {}", error.index + 1);
                self.draw(scene, position, steps, &summary)?;
                bail!(illegal_step::<G::Puzzle>(steps, error.index, &error.cause))
            }
        }
    }

    fn heatmap(&self, scene: &Scene, position: &Position<G::Puzzle>) -> Result<bool> {
        let Ok(distances) = G::heat(position, self.limits) else {
            write_stderr(&diagnostic::warning(&format!(
                "{}: a limit came before the heat map was complete",
                self.case.heading(G::PLURAL)
            )));
            return Ok(false);
        };
        let [counts, note] = G::HEAT;
        let title = format!("{}: {counts}", self.case.heading(G::PLURAL));
        match &self.args.output {
            Some(path) => save(path, &svg::heatmap(scene, &distances, &title, note))?,
            None => write_styled(&format!(
                "{title} (x unreachable, < target)\n{note}\n\n{}",
                text::heatmap(scene, &distances)
            ))?,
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
        play(Film::of::<G>(scene, position, steps), self.args, &self.case.heading(G::PLURAL), summary)
    }
}

fn play(mut film: Film, args: &ShowArgs, name: &str, summary: &str) -> Result<()> {
    let (steps, title) = (film.steps(), format!("{name}: {summary}"));
    if let Some(path) = &args.output {
        ensure!(steps <= MAX_SVG_STEPS, "{steps} steps are too many for an SVG: the limit is {MAX_SVG_STEPS}");
        return save(path, &svg::animation(film.scene, &mut film.frames, args.speed, &title));
    }
    if std::io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb") {
        write_styled(&format!("{title}\n"))?;
        return terminal::animate(film.scene, &mut film.frames, steps, args.speed);
    }
    let too_large = |count| anyhow!("{summary}: a storyboard of {count} pictures is too large: try --output FILE.svg");
    write_styled(&format!("{title}\n{}", film.storyboard(MAX_TEXT_CELLS).map_err(too_large)?))
}
