//! Keeps results.json and the pages up to date with the decisions, without making a marker wait for them.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::Shared;
use crate::grade::OutFolder;

const POLL: Duration = Duration::from_millis(100);
/// A large class is written less often: the pause is this many times as long as the last writing took.
const PAUSE_PER_WRITING: u32 = 4;
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(3);

pub fn run(shared: &Shared, is_over: impl Fn() -> bool) -> Result<()> {
    let (mut written, mut pause) = (shared.lock().snapshot.revision, SHORTEST_PAUSE);
    let mut behind_since = None;
    let is_behind = |written| {
        let room = shared.lock();
        room.snapshot.revision != written || room.unwritten.is_some()
    };
    while !is_over() {
        thread::sleep(POLL);
        if !is_behind(written) || behind_since.get_or_insert_with(Instant::now).elapsed() < pause {
            continue;
        }
        let start = Instant::now();
        let outcome = write(shared);
        (behind_since, pause) = (None, (start.elapsed() * PAUSE_PER_WRITING).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        let mut room = shared.lock();
        room.writing_problem = outcome.as_ref().err().map(|error| format!("{error:#}"));
        match outcome {
            Ok(revision) => written = revision,
            Err(_) => {
                // Left behind unheld, the sign stops `export` at once, where it would wait for a held one.
                room.unwritten = None;
                (written, pause) = (0, PAUSE_AFTER_FAILURE);
            }
        }
    }
    shared.lock().is_closed = true;
    if is_behind(written) {
        write(shared).map_err(|error| error.context("every decision is saved, but the results lack the latest"))?;
    }
    Ok(())
}

/// Gives the revision that was written.
fn write(shared: &Shared) -> Result<u64> {
    let path = shared.lock().setup.out.clone();
    let out = OutFolder::lock_patiently(&path)?;
    // With the folder held, so that another marker's server cannot be put back by an older view of the files.
    let (snapshot, evidence) = {
        let mut room = shared.lock();
        room.refresh();
        if let Some(problem) = &room.problem {
            bail!("{problem}");
        }
        (room.snapshot.clone(), room.evidence.clone())
    };
    ensure!(
        out.origin().basis == snapshot.origin.basis,
        "{} has been graded afresh since this review began. Stop it and start it again",
        path.display()
    );
    let mut results = snapshot.results.clone();
    results.submissions.iter_mut().for_each(|bare| *bare = evidence.restore(bare));
    out.write(&results, &snapshot.origin)?;
    let mut room = shared.lock();
    if room.snapshot.revision == snapshot.revision {
        room.unwritten = None;
        out.forget_stopped_reviews();
    }
    Ok(snapshot.revision)
}
