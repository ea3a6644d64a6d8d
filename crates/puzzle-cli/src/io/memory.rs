//! How much memory this process can have.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The least of what the system has free, what the process's control groups leave it, and what its address
/// space holds. `None` where none of those is known.
pub(crate) fn available() -> Option<u64> {
    let mut system = System::new().ok();
    let free = system.as_mut().and_then(free_in_system);
    let in_group = system.as_mut().and_then(free_in_control_group);
    [free, in_group, address_space()].into_iter().flatten().min()
}

fn free_in_system(system: &mut System) -> Option<u64> {
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// A group's own figure for what is free counts cached files as taken, though they would make way.
fn free_in_control_group(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let group = system.process(pid)?.cgroup_limits()?;
    Some(group.total_memory.saturating_sub(group.rss))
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
