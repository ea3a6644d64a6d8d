//! Files, standard streams and the terminal. Nothing here knows of arguments or games.

pub(crate) mod allocator;
pub(crate) mod child;
mod control_group;
mod destination;
pub(crate) mod diagnostic;
mod family;
pub(crate) mod input;
pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod progress;
pub(crate) mod screen;
mod signals;
mod streams;

pub(crate) use destination::{Destination, replace, write_file};
pub(crate) use streams::{
    is_closed_pipe, is_dumb_terminal, printable_lines, streams_are_one, write_stderr, write_stdout,
    write_stdout_if_open, write_styled,
};
