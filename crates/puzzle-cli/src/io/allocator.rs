//! Having freed memory go back to the system, without which `--memory-limit` cannot hold on many threads.
//!
//! By default glibc keeps up to 64 MiB of freed memory for each thread, and serves ever larger blocks from
//! there. Other allocators need no telling.
#![allow(unsafe_code, reason = "glibc has no safe interface for this")]

/// From now on, large blocks come straight from the system, and go back when they are freed.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BLOCK: libc::c_int = 128 << 10;
        // SAFETY: it takes no pointer. It sets a threshold that glibc itself moves whenever a large block is freed.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK) };
    }
}

/// Gives back the pages that freed small blocks leave empty.
pub(crate) fn return_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, touches only free memory, and is documented as safe on any thread.
    unsafe {
        libc::malloc_trim(0)
    };
}
