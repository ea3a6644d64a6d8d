//! glibc's allocator, and what it is told about memory.
//!
//! **Freed memory must go back to the system,** or `--memory-limit` cannot hold on many threads. By default glibc keeps
//! up to 64 MiB for each thread, and serves ever larger blocks from there.
//!
//! **A large board wants huge pages.** Faulting its bits in 4 KiB at a time takes half as long again as reading it.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const HUGE_PAGE: usize = 2 << 20;
const AMPLE_MEMORY: usize = 2 << 30;
/// The alignment of every block from `malloc`.
const USUAL_ALIGNMENT: usize = 2 * size_of::<usize>();

static USES_HUGE_PAGES: AtomicBool = AtomicBool::new(true);

/// From now on, large blocks come straight from the system, and go back when they are freed. glibc allows that change
/// only while there is one thread, so this does nothing later.
///
/// Fresh pages can take a third of a small level's time. So a thread keeps that level's tables for the next, unless the user's
/// limit on `memory` is tight.
pub(crate) fn return_large_blocks(memory: Option<usize>) {
    let bytes = if memory.is_some_and(|limit| limit < AMPLE_MEMORY) { 128 << 10 } else { 1 << 20 };
    if std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        for (option, value) in [(libc::M_MMAP_THRESHOLD, bytes), (libc::M_TRIM_THRESHOLD, 2 * bytes)] {
            // SAFETY: it takes no pointer, and no other thread is there to use the allocator meanwhile.
            unsafe { libc::mallopt(option, value) };
        }
    }
}

/// A table that is counted against a limit must take no more than it touches.
pub(crate) fn stop_huge_pages() {
    USES_HUGE_PAGES.store(false, Relaxed);
}

/// Gives back the pages that freed small blocks leave empty.
pub(crate) fn return_free_pages() {
    // SAFETY: it takes no pointer, touches only free memory, and is documented as safe on any thread.
    unsafe { libc::malloc_trim(0) };
}

/// `malloc`, but that a large block is made of whole huge pages. One that must be zeroed is not, as most of it may
/// never be touched.
pub(super) struct Heap;

// SAFETY: each block comes from `malloc`, `calloc`, `realloc` or `memalign`, with at least the size and the alignment
// asked for. glibc lets any of those go to `realloc` and `free`.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= HUGE_PAGE && USES_HUGE_PAGES.load(Relaxed) {
            let size = layout.size().next_multiple_of(HUGE_PAGE);
            // SAFETY: the alignment is a power of two. The advice changes the contents of no page.
            unsafe {
                let block = libc::memalign(HUGE_PAGE.max(layout.align()), size);
                if !block.is_null() {
                    libc::madvise(block, size, libc::MADV_HUGEPAGE);
                }
                block.cast()
            }
        } else if layout.align() <= USUAL_ALIGNMENT {
            // SAFETY: it takes any size.
            unsafe { libc::malloc(layout.size()).cast() }
        } else {
            // SAFETY: the alignment is a power of two.
            unsafe { libc::memalign(layout.align(), layout.size()).cast() }
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: `calloc` takes any size, and a block that is not null has room for the zeros.
        unsafe {
            if layout.align() <= USUAL_ALIGNMENT {
                return libc::calloc(layout.size(), 1).cast();
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's block is ours, and of this layout. A new one is apart from it, and holds `size` bytes.
        unsafe {
            if layout.align() <= USUAL_ALIGNMENT {
                return libc::realloc(block.cast(), size).cast();
            }
            let new: *mut u8 = libc::memalign(layout.align(), size).cast();
            if !new.is_null() {
                new.copy_from_nonoverlapping(block, size.min(layout.size()));
                libc::free(block.cast());
            }
            new
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _layout: Layout) {
        // SAFETY: the caller's block is ours.
        unsafe { libc::free(block.cast()) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_keeps_its_alignment_and_its_contents_as_it_grows() {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(align(256))]
        struct Wide(usize);

        let mut blocks = Vec::new();
        for count in 0..20_000 {
            blocks.push(Wide(count));
            assert!(blocks.as_ptr().is_aligned() && blocks[count / 2] == Wide(count / 2));
        }
    }
}
