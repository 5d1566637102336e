//! Counts the memory that tree-sitter asks for, in the parser's own process.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};

use tree_sitter::Allocator;

/// The parser can be cancelled only between steps, so a step that asks for more than this ends the process.
const MOST_IN_A_STEP: usize = 64 << 20;

static STEP_BYTES: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut c_void;
    safe fn calloc(count: usize, size: usize) -> *mut c_void;
    fn realloc(old: *mut c_void, size: usize) -> *mut c_void;
    fn free(old: *mut c_void);
}

/// Must come before any parser is made.
pub fn install() {
    let allocator = Allocator { malloc: metered_malloc, calloc: metered_calloc, realloc: metered_realloc, free };
    // SAFETY: nothing of tree-sitter's is allocated or running yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
}

/// The bytes that were asked for since this was last called.
pub fn end_step() -> u64 {
    STEP_BYTES.swap(0, Ordering::Relaxed) as u64
}

fn counted(block: *mut c_void, size: usize) -> *mut c_void {
    if STEP_BYTES.fetch_add(size, Ordering::Relaxed).saturating_add(size) > MOST_IN_A_STEP
        || block.is_null() && size > 0
    {
        std::process::exit(1);
    }
    block
}

extern "C" fn metered_malloc(size: usize) -> *mut c_void {
    counted(malloc(size), size)
}

extern "C" fn metered_calloc(count: usize, size: usize) -> *mut c_void {
    counted(calloc(count, size), count.saturating_mul(size))
}

unsafe extern "C" fn metered_realloc(old: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: tree-sitter keeps the contract of `realloc`, and its arguments are passed on unchanged.
    counted(unsafe { realloc(old, size) }, size)
}
