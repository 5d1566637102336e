//! Counts the memory that tree-sitter asks for, and stops a thread whose parser asks for too much in one step.
//!
//! The parser can be cancelled only between steps. One step over some ambiguous texts, such as `a<a<a<…`, takes memory
//! by the square of their length, and nothing can unwind through it. So its thread is put to sleep for good.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ffi::c_void;
use std::sync::Once;

use tree_sitter::Allocator;

/// Past this in one step, blocks are noted, so that they can be freed if the thread is stopped.
const SUSPECT: u64 = 1 << 20;
const MOST_IN_A_STEP: u64 = 64 << 20;

thread_local! {
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
    static STEP: Cell<u64> = const { Cell::new(0) };
    static NOTED: RefCell<HashSet<*mut c_void>> = RefCell::default();
    static ON_STOP: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

unsafe extern "C" {
    fn malloc(size: usize) -> *mut c_void;
    fn calloc(count: usize, size: usize) -> *mut c_void;
    fn realloc(old: *mut c_void, size: usize) -> *mut c_void;
    fn free(old: *mut c_void);
}

/// Comes before this thread makes a parser. If the thread is stopped, `on_stop` is the last thing that it does.
pub fn watch(on_stop: impl FnOnce() + 'static) {
    static INSTALLED: Once = Once::new();
    let allocator =
        Allocator { malloc: metered_malloc, calloc: metered_calloc, realloc: metered_realloc, free: metered_free };
    // SAFETY: every parser is made after this, so nothing of tree-sitter's is allocated or running yet.
    INSTALLED.call_once(|| unsafe { tree_sitter::set_allocator(Some(allocator)) });
    IS_WATCHED.set(true);
    ON_STOP.set(Some(Box::new(on_stop)));
}

/// The bytes that were asked for since it was last called.
pub fn end_step() -> u64 {
    if STEP.get() > SUSPECT {
        NOTED.with_borrow_mut(HashSet::clear);
    }
    STEP.replace(0)
}

fn taken(block: *mut c_void, size: usize) -> *mut c_void {
    if block.is_null() && size > 0 {
        std::process::abort();
    }
    if !IS_WATCHED.get() {
        return block;
    }
    STEP.set(STEP.get().saturating_add(size as u64));
    if STEP.get() > SUSPECT {
        NOTED.with_borrow_mut(|noted| noted.insert(block));
    }
    if STEP.get() > MOST_IN_A_STEP
        && let Some(on_stop) = ON_STOP.take()
    {
        // SAFETY: only this thread's parser knows of these blocks, and it never runs again.
        NOTED.take().into_iter().for_each(|block| unsafe { free(block) });
        on_stop();
        loop {
            std::thread::park();
        }
    }
    block
}

fn given_back(block: *mut c_void) -> *mut c_void {
    if STEP.get() > SUSPECT {
        NOTED.with_borrow_mut(|noted| noted.remove(&block));
    }
    block
}

// SAFETY, for all four: each passes its arguments on to the C function whose contract it has.
unsafe extern "C" fn metered_malloc(size: usize) -> *mut c_void {
    taken(unsafe { malloc(size) }, size)
}

unsafe extern "C" fn metered_calloc(count: usize, size: usize) -> *mut c_void {
    taken(unsafe { calloc(count, size) }, count.saturating_mul(size))
}

unsafe extern "C" fn metered_realloc(old: *mut c_void, size: usize) -> *mut c_void {
    taken(unsafe { realloc(given_back(old), size) }, size)
}

unsafe extern "C" fn metered_free(old: *mut c_void) {
    unsafe { free(given_back(old)) }
}
