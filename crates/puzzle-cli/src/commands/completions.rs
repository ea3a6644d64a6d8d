//! `puzzle completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::io::write_stdout;
use crate::status::DONE;

pub(crate) fn run(shell: Shell) -> Result<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "puzzle", &mut script);
    write_stdout(&script).map(|()| DONE)
}
