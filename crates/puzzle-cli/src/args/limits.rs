//! `--time-limit` and `--memory-limit`, and the default that protects the machine.

use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use grid_core::Limits;

#[derive(Debug, Args)]
pub(crate) struct LimitArgs {
    /// The time for each stage or level, as in 10, 500ms or 2m
    #[arg(long, default_value = "60s", value_name = "TIME", value_parser = time)]
    time_limit: Duration,
    /// The memory for the whole run, as in 2GiB [default: half of what is free, at most 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory_limit: Option<usize>,
}

/// What the program takes before any search starts.
const IDLE_BYTES: usize = 5 << 20;
/// The most that the allocator keeps back.
const ALLOCATOR_BYTES: usize = 16 << 20;
/// The default where the system does not say what is free, and the most that the default ever is.
const UNKNOWN_MEMORY: u64 = 2 << 30;
const MAX_DEFAULT_MEMORY: u64 = 8 << 30;

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        let memory = self.memory_limit.unwrap_or_else(default_memory);
        let rest = memory - IDLE_BYTES.min(memory / 2);
        Limits::default().with_time(self.time_limit).with_memory(rest - ALLOCATOR_BYTES.min(rest / 2))
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive time, as in 10, 0.5, 500ms or 2m")
}

fn memory(text: &str) -> Result<usize, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().map(|size| usize::try_from(size.as_u64()).unwrap_or(usize::MAX));
    bytes.filter(|&bytes| bytes >= 1_000_000).ok_or("expected a size of at least 1MB, as in 500MB or 2GiB")
}

/// Half of what is free, so that the machine stays usable.
fn default_memory() -> usize {
    let half = crate::io::memory::available().map_or(UNKNOWN_MEMORY, |bytes| (bytes / 2).min(MAX_DEFAULT_MEMORY));
    usize::try_from(half).unwrap_or(usize::MAX / 4)
}
