//! Looks for one-line fixes while the class is being marked, and shows each as soon as it is proven.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::Shared;
use crate::grade::{Fixer, Regrader, to_search};
use crate::runtime;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Progress {
    pub done: usize,
    pub all: usize,
}

/// Its failure is told on the page, and marking goes on.
pub fn run(jobs: usize, shared: &Shared, is_over: &AtomicBool) {
    let regrader = shared.lock().setup.regrader.clone();
    let Regrader { compiled, runner, cache, .. } = &*regrader;
    let (class, queue);
    {
        let mut room = shared.lock();
        class = room.marked.class.clone();
        queue = to_search(&class, &room.marked.raw);
        room.searching = Progress { done: 0, all: queue.len() };
    }
    if queue.is_empty() {
        return;
    }
    let outcome = Fixer::new(compiled, runner).and_then(|fixer| {
        fixer.find_all(&queue, Some(cache), jobs, |copies, searched| {
            let mut room = shared.lock();
            room.searching.done += 1;
            if searched.has_fix() && !room.is_closed {
                let ids: Vec<&str> = copies.iter().map(|work| &*work.id).collect();
                room.remark(&ids, |raw| searched.add_to(raw, compiled.rubric.fix_policy()));
            }
            !is_over.load(Ordering::Relaxed)
        })
    });
    let mut room = shared.lock();
    room.searching = Progress::default();
    if let (Err(error), Ok(())) = (outcome, runtime::check_interrupt()) {
        room.setup.notices.push(format!("The search for one-line fixes has stopped: {error:#}"));
    }
}
