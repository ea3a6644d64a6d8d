//! The program's allocator. When memory runs out, it ends the run with an error, where Rust would abort.
#![allow(unsafe_code, reason = "an allocator has no safe interface")]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[path = "glibc.rs"]
mod heap;

/// Other allocators than glibc's are left as they are.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod heap {
    pub(super) use std::alloc::System as Heap;

    pub(crate) fn return_large_blocks(_memory: Option<usize>) {}

    pub(crate) fn stop_huge_pages() {}

    pub(crate) fn return_free_pages() {}
}

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use heap::Heap;
pub(crate) use heap::{return_free_pages, return_large_blocks, stop_huge_pages};

/// How long the other threads get to print their answers, once memory has run out.
const GRACE: Duration = Duration::from_millis(200);

static FAILURE_STATUS: AtomicU8 = AtomicU8::new(1);

/// Sets the exit status for when memory runs out.
pub(crate) fn fail_with(status: u8) {
    FAILURE_STATUS.store(status, Relaxed);
}

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline]
fn or_fail(block: *mut u8) -> *mut u8 {
    if block.is_null() { fail() } else { block }
}

/// Nothing here allocates.
#[cold]
fn fail() -> ! {
    std::thread::sleep(GRACE);
    _ = std::io::stderr().write_all(b"error: out of memory: a puzzle needs more than the system allows\n");
    std::process::exit(FAILURE_STATUS.load(Relaxed).into())
}

// SAFETY: each call goes to `Heap` unchanged, under the same contract, and none unwinds.
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_fail(unsafe { Heap.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_fail(unsafe { Heap.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_fail(unsafe { Heap.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { Heap.dealloc(block, layout) }
    }
}
