//! How much memory this process can have, and how much another has.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The least of what the system has free, what the process's control groups leave it, and what its address
/// space holds. `None` where none of those is known.
pub(crate) fn available() -> Option<u64> {
    let mut system = System::new().ok();
    let free = system.as_mut().and_then(free_in_system);
    let in_group = system.as_mut().and_then(free_in_control_group);
    [free, in_group, address_space()].into_iter().flatten().min()
}

/// The memory that a process and all its descendants have in use.
pub(super) fn used_by_family(pid: u32) -> u64 {
    let Ok(mut system) = System::new() else { return 0 };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks().with_memory(),
    );
    let parent = |member: &Pid| system.process(*member)?.parent();
    let is_of_family = |member: Pid| {
        std::iter::successors(Some(member), parent).take(system.processes().len()).any(|elder| elder.as_u32() == pid)
    };
    system.processes().iter().filter(|(member, _)| is_of_family(**member)).map(|(_, process)| process.memory()).sum()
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
