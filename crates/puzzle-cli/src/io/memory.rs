//! How much memory this process can have.

use std::path::Path;

use sysinfo::System;

use super::control_group;

/// The least of what the system has free, what the process's control groups leave it, and what its address
/// space holds. `None` where none of those is known.
pub(crate) fn available() -> Option<u64> {
    [free_in_system(), control_group::free_memory(Path::new("/")), address_space()].into_iter().flatten().min()
}

/// The most that this process has had in use, on Linux.
pub(super) fn own_peak() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kibibytes.trim().parse::<u64>().ok()? << 10)
}

fn free_in_system() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// Half of `ulimit -v`, as growing buffers reserve up to twice the address space that they use.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn address_space() -> Option<u64> {
    let bytes = rlimit::Resource::AS.get_soft().ok()?;
    (bytes != rlimit::INFINITY).then_some(bytes / 2)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn address_space() -> Option<u64> {
    None
}
