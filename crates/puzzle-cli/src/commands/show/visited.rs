//! `puzzle show bloxorz --visited`.

use anyhow::{Context, Result};
use bloxorz_solver::{Stage, Visits};
use grid_core::{Pos, Rules};

use super::each::{save, show_each};
use crate::args::{PlainSearch, ShowArgs};
use crate::draw::{Frame, Mark, Scene, Window, svg, text};
use crate::game::{Bloxorz, Draws};
use crate::io::{counted, write_styled};

pub(crate) fn run(args: &ShowArgs) -> Result<u8> {
    let both = [PlainSearch::Bfs, PlainSearch::Bidirectional];
    let searches = args.algorithm.as_ref().map_or(&both[..], std::slice::from_ref);
    show_each::<Bloxorz>(args, &|case, scene| {
        let panels = searches.iter().map(|&search| panel(&case.puzzle, search));
        let panels: Vec<(String, Frame)> = panels
            .collect::<Option<_>>()
            .context("--visited is for boards with no legend: for a stage, try --heatmap")?;
        draw(scene, &panels, &case.heading("boards"), args).map(|()| true)
    })
}

/// The start, with the cells that a search visits marked, and a caption.
fn panel(stage: &Stage, search: PlainSearch) -> Option<(String, Frame)> {
    let (name, visits) = match search {
        PlainSearch::Bfs => ("bfs", Visits::of_bfs(stage)?),
        PlainSearch::Bidirectional => ("bidirectional", Visits::of_bidirectional(stage)?),
    };
    let mark = |at: Pos| match (visits.from_start.contains(at), visits.from_hole.contains(at)) {
        _ if at == stage.hole() || stage.block().cells().contains(&at) => None,
        (true, true) => Some((at, Mark::FromBoth)),
        (true, false) => Some((at, Mark::FromStart)),
        (false, true) => Some((at, Mark::FromHole)),
        (false, false) => None,
    };
    let marks = Pos::all(stage.rows(), stage.cols()).filter_map(mark).collect();
    Some((
        format!("{name}: {}", counted(visits.states, "states")),
        Frame { marks, ..Bloxorz::frame(stage, &stage.start()) },
    ))
}

fn draw(scene: &Scene, panels: &[(String, Frame)], name: &str, args: &ShowArgs) -> Result<()> {
    if let Some(path) = &args.output {
        let title = format!("{name}: visited from the start (blue), the hole (yellow) or both (green)");
        return save(path, &svg::panels(scene, panels, &title));
    }
    let width = panels.iter().map(|(caption, _)| caption.len()).max().unwrap_or(0);
    let storyboard = text::storyboard(scene, Window::whole(scene), panels, width);
    write_styled(&format!("{name}: visited from the start (s), the hole (h) or both (b)\n{storyboard}"))
}
