//! What glibc is told about memory. Other allocators are left alone.
//!
//! **Freed memory must go back to the system,** or `--memory-limit` cannot hold on many threads. By default glibc keeps
//! up to 64 MiB for each thread, and serves ever larger blocks from there.
//!
//! **A large board wants huge pages.** Faulting its bits in 4 KiB at a time takes half as long again as reading it.
#![allow(unsafe_code, reason = "glibc has no safe interface for this")]

/// From now on, large blocks come straight from the system, in small pages, and go back when they are freed.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BLOCK: libc::c_int = 128 << 10;
        huge_pages::stop();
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

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod huge_pages {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    const HUGE_PAGE: usize = 2 << 20;

    static IS_ON: AtomicBool = AtomicBool::new(true);

    /// The system's allocator, but that a large block is made of whole huge pages. One that must be zeroed is not, as
    /// most of it may never be touched.
    struct HugePages;

    #[global_allocator]
    static ALLOCATOR: HugePages = HugePages;

    /// A table that is counted against a limit must take no more than it touches.
    pub(super) fn stop() {
        IS_ON.store(false, Relaxed);
    }

    // SAFETY: each block comes from glibc's `malloc` or one of its kin, with at least the size and alignment asked for.
    // On this target `System` is those same functions, and any of their blocks may go to `realloc` and `free`.
    unsafe impl GlobalAlloc for HugePages {
        #[inline]
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if layout.size() < HUGE_PAGE || !IS_ON.load(Relaxed) {
                // SAFETY: the caller keeps the same contract.
                return unsafe { System.alloc(layout) };
            }
            let size = layout.size().next_multiple_of(HUGE_PAGE);
            // SAFETY: the alignment is a power of two. The advice changes the contents of no page.
            unsafe {
                let block = libc::memalign(HUGE_PAGE.max(layout.align()), size);
                libc::madvise(block, size, libc::MADV_HUGEPAGE);
                block.cast()
            }
        }

        #[inline]
        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller keeps the same contract.
            unsafe { System.alloc_zeroed(layout) }
        }

        #[inline]
        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            // SAFETY: the caller keeps the same contract.
            unsafe { System.realloc(block, layout, size) }
        }

        #[inline]
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the caller keeps the same contract.
            unsafe { System.dealloc(block, layout) }
        }
    }
}
