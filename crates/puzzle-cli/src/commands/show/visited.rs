//! `puzzle show bloxorz --visited`.

use anyhow::{Context, Result};
use puzzle_kit::draw::{Frame, Scene, Window, svg, text};
use puzzle_kit::visits::panel;

use super::each::show_each;
use crate::args::{GameName, PlainSearch, ShowArgs, usage_error};
use crate::io::{write_file, write_styled};

pub(super) fn run(args: &ShowArgs) -> Result<u8> {
    if args.game != GameName::Bloxorz {
        return Err(usage_error("--visited is for bloxorz only"));
    }
    let both = [PlainSearch::Bfs, PlainSearch::Bidirectional];
    let searches = args.algorithm.as_ref().map_or(&both[..], std::slice::from_ref);
    show_each(args, &|case| {
        let panels = searches.iter().map(|&search| panel(&case.position, search.into()));
        let panels: Vec<(String, Frame)> = panels
            .collect::<Option<_>>()
            .context("--visited is for boards with no legend: for a stage, try --heatmap")?;
        draw(&case.puzzle().scene(), &panels, &case.heading(), args).map(|()| true)
    })
}

fn draw(scene: &Scene, panels: &[(String, Frame)], name: &str, args: &ShowArgs) -> Result<()> {
    if let Some(path) = &args.output {
        let title = format!("{name}: visited from the start (blue), the hole (yellow) or both (green)");
        return write_file(path, svg::panels(scene, panels, &title));
    }
    let width = panels.iter().map(|(caption, _)| caption.len()).max().unwrap_or(0);
    let storyboard = text::storyboard(scene, Window::whole(scene), panels, width);
    write_styled(&format!("{name}: visited from the start (s), the hole (h) or both (b)\n{storyboard}"))
}
