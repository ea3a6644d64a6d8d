//! Catching signals, and stopping for job control.
#![allow(unsafe_code, reason = "only `sigaction` can read or restore what a signal does")]

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signals that people and terminals end a process with.
#[cfg(unix)]
pub(super) const ENDING: &[i32] = &[SIGINT, SIGTERM, libc::SIGHUP, libc::SIGQUIT];
#[cfg(not(unix))]
pub(super) const ENDING: &[i32] = &[SIGINT, SIGTERM];

/// From now on, each of the `signals` sets `status` to the shell's status for it. One that is ignored, as under `nohup`,
/// stays so.
pub(super) fn catch(signals: &[i32], status: &Arc<AtomicUsize>) -> std::io::Result<()> {
    for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
        signal_hook::flag::register_usize(signal, Arc::clone(status), 128 + signal as usize)?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    action(signal).sa_sigaction == libc::SIG_IGN
}

#[cfg(unix)]
fn action(signal: i32) -> libc::sigaction {
    // SAFETY: the struct is plain numbers, for which zeros are valid. With no new action, the call only fills it in.
    unsafe {
        let mut action = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action
    }
}

/// Stops as SIGTSTP does when it is not caught, and returns when the process goes on. With `whole_job`, it stops all of
/// the process group, as the terminal's Ctrl-Z does.
#[cfg(unix)]
pub(super) fn stop(whole_job: bool) {
    let caught = action(libc::SIGTSTP);
    if caught.sa_sigaction != libc::SIG_IGN {
        // SAFETY: the default action runs no code of ours, and the action that is put back is the one that was there.
        unsafe {
            libc::signal(libc::SIGTSTP, libc::SIG_DFL);
            libc::kill(if whole_job { 0 } else { libc::getpid() }, libc::SIGTSTP);
            libc::sigaction(libc::SIGTSTP, &caught, std::ptr::null_mut());
        }
    }
}
