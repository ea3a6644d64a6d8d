//! `--time-limit`, `--work-limit` and `--memory-limit`.

use std::time::Duration;

use clap::Args;
use puzzle_kit::{Expansion, Helpers, Limits, Solver};

use super::help::LIMITS;
use super::numbers::{memory, time, work};

#[derive(Debug, Args)]
pub(crate) struct LimitArgs {
    /// The time to search each stage or level, as in 10, 500ms or 2m. Judge boards and mazes need no limit
    #[arg(long, default_value = "60s", value_name = "TIME", value_parser = time, help_heading = LIMITS)]
    pub(crate) time_limit: Duration,
    /// The counted work for each, as in 5e7 for about a second. Unlike a time, it ends alike on every machine
    #[arg(long, value_name = "N", value_parser = work, help_heading = LIMITS)]
    work_limit: Option<u64>,
    /// The memory for all the searches together, as in 2GiB [default: half of what is free, at most 8GiB]
    #[arg(long, value_name = "BYTES", value_parser = memory, help_heading = LIMITS)]
    pub(crate) memory_limit: Option<usize>,
}

impl LimitArgs {
    /// The limits on time and work. The memory is shared out by the batch loop.
    pub(crate) fn limits(&self) -> Limits {
        Limits::default().with_time(self.time_limit).with_work(self.work_limit.unwrap_or(u64::MAX))
    }

    /// How far the counts in a route may expand.
    pub(crate) fn expansion(&self) -> Expansion {
        Expansion::within(self.time_limit, self.memory_limit)
    }

    /// The solver, with helpers that idle threads can be added to. Under a limit on work it does not use them, as
    /// the answer would depend on how the threads happened to run.
    pub(crate) fn helped(&self, solver: Solver) -> (Solver, Helpers) {
        let helpers = Helpers::default();
        (if self.work_limit.is_some() { solver } else { solver.with_helpers(helpers.clone()) }, helpers)
    }
}
