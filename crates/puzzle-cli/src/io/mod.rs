//! Files, standard streams and the terminal. Nothing here knows of arguments or games.

pub(crate) mod allocator;
pub(crate) mod child;
mod control_group;
pub(crate) mod decode;
mod destination;
pub(crate) mod diagnostic;
mod family;
mod input;
pub(crate) mod interrupt;
pub(crate) mod json;
pub(crate) mod memory;
pub(crate) mod progress;
pub(crate) mod screen;
mod signals;
mod streams;
mod text;

pub(crate) use destination::Destination;
pub(crate) use input::Input;
pub(crate) use streams::{is_closed_pipe, streams_are_one, write_stderr, write_stdout, write_styled};
pub(crate) use text::{counted, printable, wrapped};
