//! Keeps results.json and the pages up to date with the decisions, without making a marker wait for them.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::{Result, bail, ensure};

use super::Shared;
use crate::files;
use crate::grade::{FinalMarks, OutFolder};
use crate::types::Graded;

const POLL: Duration = Duration::from_millis(100);
/// A large class is written less often: the pause is this many times as long as the last writing took.
const PAUSE_PER_WRITING: u32 = 4;
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(3);

/// What the last writing left in the folder, so that the next draws only the pages that differ.
struct Left {
    /// Without the evidence.
    class: Vec<Graded>,
    /// When results.json was written. Whoever draws pages from other marks writes that first.
    at: SystemTime,
}

pub fn run(shared: &Shared, is_over: impl Fn() -> bool) -> Result<()> {
    let (mut written, mut pause) = (shared.lock().snapshot.revision, SHORTEST_PAUSE);
    let (mut behind_since, mut left) = (None, None);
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
        let outcome = write(shared, &mut left);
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
        write(shared, &mut left)
            .map_err(|error| error.context("every decision is saved, but the results lack the latest"))?;
    }
    Ok(())
}

/// Gives the revision that was written.
fn write(shared: &Shared, left: &mut Option<Left>) -> Result<u64> {
    let path = shared.lock().setup.out.clone();
    let out = OutFolder::lock_patiently(&path)?;
    // With the folder held, so that another marker's server cannot be put back by an older view of the files.
    let (snapshot, marked) = {
        let mut room = shared.lock();
        room.refresh();
        if let Some(problem) = &room.problem {
            bail!("{problem}");
        }
        (room.snapshot.clone(), room.marked.clone())
    };
    let FinalMarks { mut results, origin, .. } = marked.final_marks(&snapshot.gradebook.allowing_disputes(false))?;
    ensure!(
        out.origin().basis == origin.basis,
        "{} has been graded afresh since this review began. Stop it and start it again",
        path.display()
    );
    let drawn = left.take().filter(|left| Some(left.at) == written_at(&path)).map_or(Vec::new(), |left| left.class);
    let class = std::mem::take(&mut results.submissions);
    results.submissions = class.iter().map(|bare| marked.with_evidence(bare.clone())).collect();
    out.update(&results, &origin, &|at| drawn.get(at) != class.get(at))?;
    *left = written_at(&path).map(|at| Left { class, at });
    let mut room = shared.lock();
    if room.snapshot.revision == snapshot.revision {
        room.unwritten = None;
        out.forget_stopped_reviews();
    }
    Ok(snapshot.revision)
}

fn written_at(out: &Path) -> Option<SystemTime> {
    fs::metadata(out.join(files::RESULTS)).and_then(|metadata| metadata.modified()).ok()
}
