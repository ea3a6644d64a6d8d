//! A process and all its descendants.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Shows `visit` each living member of the family that `pid` heads.
fn for_each(pid: u32, visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let parent = |member: &Pid| system.process(*member)?.parent();
    let elders = |member: Pid| std::iter::successors(Some(member), parent).take(system.processes().len());
    system
        .processes()
        .values()
        .filter(|member| elders(member.pid()).any(|elder| elder.as_u32() == pid))
        .for_each(visit);
}

/// The bytes that they have in use.
pub(super) fn memory(pid: u32) -> u64 {
    let mut bytes = 0;
    for_each(pid, |member| bytes += member.memory());
    bytes
}

pub(super) fn kill(pid: u32) {
    for_each(pid, |member| _ = member.kill());
}
