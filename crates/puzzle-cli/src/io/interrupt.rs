//! Ctrl-C and SIGTERM: searches are cancelled, all that is known is printed, and then the process ends.
//!
//! The main thread normally gets there by itself, however long the printing takes. The watching thread ends the
//! process only if the main one is waiting for input that does not come, or if the signal is repeated.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use puzzle_kit::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::signals;

/// How often the watching thread looks for a signal.
const POLL: Duration = Duration::from_millis(20);
/// How long input may stall after a signal. A second signal within this time is taken for an echo of the
/// first, as `timeout` and schedulers send one to the process and one to its group.
const PATIENCE: Duration = Duration::from_millis(500);

/// The shell's status for the signal that came, or 0.
static STATUS: AtomicU8 = AtomicU8::new(0);
/// The batches whose results are not yet written.
static UNFINISHED: AtomicUsize = AtomicUsize::new(0);
/// Whether a read is under way that may block, and how many have begun.
static IS_WAITING: AtomicBool = AtomicBool::new(false);
static WAITS: AtomicUsize = AtomicUsize::new(0);

/// The exit status, if a signal has come.
pub(crate) fn status() -> Option<u8> {
    Some(STATUS.load(SeqCst)).filter(|&status| status != 0)
}

pub(crate) fn happened() -> bool {
    status().is_some()
}

/// From now on, a signal cancels `limits`. It costs a thread, so only slow work asks for it.
pub(crate) fn watch(limits: &Limits) {
    watch_for(&[SIGINT, SIGTERM], limits);
}

/// The same for a process that has something to clean up, whichever signal ends it.
pub(crate) fn watch_all(limits: &Limits) {
    watch_for(signals::ENDING, limits);
}

fn watch_for(watched: &[i32], limits: &Limits) {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let (limits, signalled) = (limits.clone(), Arc::new(AtomicUsize::new(0)));
        let seen = Arc::clone(&signalled);
        // Where there can be no thread or no handler, a signal just ends the process as usual.
        if std::thread::Builder::new().spawn(move || wind_down(&limits, &seen)).is_ok() {
            _ = signals::catch(watched, &signalled);
        }
    });
}

fn wind_down(limits: &Limits, signalled: &AtomicUsize) {
    while signalled.load(SeqCst) == 0 {
        std::thread::sleep(POLL);
    }
    let (status, began) = (signalled.swap(0, SeqCst) as u8, Instant::now());
    STATUS.store(status, SeqCst);
    limits.cancel();
    let (mut waits, mut active) = (WAITS.load(SeqCst), began);
    while active.elapsed() < PATIENCE && (signalled.swap(0, SeqCst) == 0 || began.elapsed() < PATIENCE) {
        std::thread::sleep(POLL);
        let has_read = std::mem::replace(&mut waits, WAITS.load(SeqCst)) != waits;
        if has_read || !IS_WAITING.load(SeqCst) || UNFINISHED.load(SeqCst) > 0 {
            active = Instant::now();
        }
    }
    std::process::exit(status.into());
}

/// Does a read that may wait for ever.
pub(super) fn waiting_for_input<T>(read: impl FnOnce() -> T) -> T {
    WAITS.fetch_add(1, SeqCst);
    IS_WAITING.store(true, SeqCst);
    let result = read();
    IS_WAITING.store(false, SeqCst);
    result
}

/// While one of these lives, a signal waits for it.
#[derive(Debug)]
pub(crate) struct Unfinished(());

impl Unfinished {
    pub(crate) fn new() -> Self {
        UNFINISHED.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        UNFINISHED.fetch_sub(1, SeqCst);
    }
}
