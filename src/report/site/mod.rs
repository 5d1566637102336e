//! The output folder: pages that open from disk, feedback files and grades.csv.

mod code;
mod edit;
mod evidence;
mod excerpt;
mod index;
mod markdown;
mod student;

use std::collections::HashSet;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fmt, fs, thread};

use anyhow::{Context, Result, anyhow};
use askama::Template;
use askama::filters::{Escaper, Html};

pub use self::code::Code;
pub use self::edit::Edit;
pub use self::evidence::{Findings, Tests};
use self::index::IndexPage;
pub use self::student::Parts;
use self::student::StudentPage;
use super::plain::visible;
use super::{grades, text};
use crate::files;
use crate::text::stems;
use crate::types::{Graded, Provenance, Results};

/// The stems of the students' files that we wrote, so that no other file is ever removed.
const LEDGER: &str = ".mazegrade/pages";
const LEDGER_FORMAT: &str = "mazegrade pages 1";

/// Writes everything but results.json, and removes the files of students who are no longer in the results.
/// A student's own files are drawn only if their place in the results `is_stale`. Gives the places of those for whom
/// that panicked.
pub fn write(results: &Results, out: &Path, is_stale: impl Fn(usize) -> bool) -> Result<Vec<usize>> {
    let draw = |graded: &Graded| {
        Ok([StudentPage::new(&graded.for_student(), &results.run).render()?, text::feedback_file(graded)])
    };
    write_with(results, out, is_stale, draw)
}

/// `draw` gives one student's page and their feedback as text.
fn write_with(
    results: &Results,
    out: &Path,
    is_stale: impl Fn(usize) -> bool,
    draw: impl Fn(&Graded) -> Result<[String; 2]> + Sync,
) -> Result<Vec<usize>> {
    let class = &results.submissions;
    let stems = stems::stems(&class.iter().map(|graded| graded.id.as_str()).collect::<Vec<_>>());
    files::write(&out.join("grades.csv"), grades::csv(results)?)?;
    // In this order, a run that is killed leaves no page that the ledger lacks.
    remove_departed(out, &stems)?;
    files::write(&out.join(LEDGER), format!("{LEDGER_FORMAT}\n{}\n", stems.join("\n")))?;

    let undrawn = Mutex::new(Vec::new());
    let write_student = |&at: &usize| {
        let graded = &class[at];
        let drawn = catch_unwind(AssertUnwindSafe(|| draw(graded))).unwrap_or_else(|_| {
            undrawn.lock().unwrap_or_else(PoisonError::into_inner).push(at);
            Ok([mark_alone(graded), mark_alone(graded)])
        })?;
        files_of(out, &stems[at]).iter().zip(drawn).try_for_each(|(path, text)| files::write(path, text))
    };
    let stale: Vec<usize> = (0..class.len()).filter(|&at| is_stale(at)).collect();
    // Two to a core, since each waits for the parser and the disk.
    let writers = 2 * thread::available_parallelism().map_or(1, usize::from).min(8);
    let batch = stale.len().div_ceil(writers).max(16);
    thread::scope(|scope| {
        let writers: Vec<_> =
            stale.chunks(batch).map(|batch| scope.spawn(|| batch.iter().try_for_each(write_student))).collect();
        writers.into_iter().try_for_each(|writer| writer.join().map_err(|_| anyhow!("a page could not be drawn"))?)
    })?;
    // Last, so that its links never lead to pages that are not there yet.
    files::write(&out.join("index.html"), IndexPage::new(results, &stems).render()?)?;
    Ok(undrawn.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// What a student gets if their feedback cannot be drawn.
fn mark_alone(graded: &Graded) -> String {
    format!("Mark: {} / {}. A bug in mazegrade kept the feedback from being shown.\n", graded.score, graded.max)
}

/// One file that needs no other. It holds nothing of a classmate's, no seed, and none of the staff's own notes.
pub fn student_page(graded: &Graded, run: &Provenance) -> Result<String> {
    let draw = AssertUnwindSafe(|| StudentPage::new(&graded.for_student(), run).render());
    Ok(catch_unwind(draw).unwrap_or_else(|_| Ok(mark_alone(graded)))?)
}

/// The styles and scripts that go with the parts which other pages borrow.
pub const STYLE: &str = concat!(include_str!("../templates/base.css"), include_str!("../templates/parts.css"));
pub const SCRIPT: &str = concat!(include_str!("../templates/names.js"), include_str!("../templates/replay.js"));

/// What the templates pass every value through: HTML's escapes, with hidden characters spelled out.
#[derive(Clone, Copy)]
pub struct AsText;

impl Escaper for AsText {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        Html.write_escaped_str(out, &visible(text))
    }
}

fn files_of(out: &Path, stem: &str) -> [PathBuf; 2] {
    [out.join("students").join(format!("{stem}.html")), out.join("feedback").join(format!("{stem}.txt"))]
}

fn remove_departed(out: &Path, stems: &[String]) -> Result<()> {
    // Without a ledger that we can read, nothing is known to be ours.
    let ledger = fs::read_to_string(out.join(LEDGER)).unwrap_or_default();
    let mut lines = ledger.lines();
    if lines.next() != Some(LEDGER_FORMAT) {
        return Ok(());
    }
    let present: HashSet<&str> = stems.iter().map(String::as_str).collect();
    let departed = lines.filter(|stem| stems::is_safe(stem) && !present.contains(stem));
    for path in departed.flat_map(|stem| files_of(out, stem)) {
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.with_context(|| format!("cannot remove {}", path.display()))?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_one_student_their_feedback_and_nobody_their_mark() {
        let class = ["a", "b", "c"].map(|id| Graded { id: id.into(), ..Graded::default() });
        let (results, out) = (Results::new(Provenance::default(), class.into()), tempfile::tempdir().unwrap());
        let draw = |graded: &Graded| {
            assert_ne!(graded.id, "b", "a planted bug");
            Ok(["page", "feedback"].map(String::from))
        };
        assert_eq!(write_with(&results, out.path(), |_| true, draw).unwrap(), [1]);
        let read = |id| fs::read_to_string(out.path().join(format!("feedback/{id}.txt"))).unwrap();
        assert!(read("b").starts_with("Mark: 0 / 0.") && read("c") == "feedback");
    }
}
