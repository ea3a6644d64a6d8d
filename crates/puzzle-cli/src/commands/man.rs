//! `puzzle man`: one page for all the commands, made from the definitions that `--help` is made from.

use anyhow::Result;
use clap::builder::StyledStr;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::args::Cli;
use crate::io::write_stdout;
use crate::status::DONE;

pub(crate) fn run() -> Result<u8> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()).title("PUZZLE"), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(verbatim(Roff::new().control("SH", ["DESCRIPTION"]), program.get_before_help()).bytes());
    for command in program.get_subcommands() {
        page.extend(section(command)?.bytes());
    }
    // Each part defines the same string for an apostrophe, which is needed once.
    let (page, preamble) = (String::from_utf8(page)?, Roff::new().render());
    write_stdout((preamble.clone() + &page.replace(&preamble, "")).as_bytes()).map(|()| DONE)
}

/// A command's section, in the order of its `--help`.
fn section(command: &Command) -> Result<String> {
    let title = format!("PUZZLE {}", command.get_name().to_uppercase());
    let about = format!("{}.", command.get_about().cloned().unwrap_or_default());
    let opening = verbatim(Roff::new().control("SH", [title.as_str()]).text([roman(about)]), command.get_before_help());
    let (man, mut options) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut options)?;
    man.render_options_section(&mut options)?;
    let options = String::from_utf8(options)?.replace("\n.SH ", "\n.SS ");
    let notes =
        command.get_after_help().map(|notes| Roff::new().control("PP", []).text([roman(notes.to_string())]).render());
    Ok(opening + &options + &notes.unwrap_or_default())
}

/// What `roff` has, and then a text whose lines are not filled.
fn verbatim(roff: &mut Roff, text: Option<&StyledStr>) -> String {
    roff.control("sp", [])
        .control("nf", [])
        .text([roman(text.cloned().unwrap_or_default().to_string())])
        .control("fi", [])
        .render()
}
