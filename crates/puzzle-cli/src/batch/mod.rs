//! Many puzzles on many threads, within one limit on memory.

mod allowance;
mod pool;

pub(crate) use allowance::Allowance;
pub(crate) use pool::{Feeder, Work, run};
