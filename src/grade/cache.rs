//! Each finished submission's marks, saved so that no run repeats another's work.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::OutFolder;
use crate::files;
use crate::fixes::Searched;
use crate::runner::Runner;
use crate::types::{Marking, Provenance, Submission, digest};

/// The format's version is in the folder's name.
const FOLDER: &str = "marks-1";
const SEARCHES: &str = "fixes-1";
const BUILDS: &str = "builds-1";
/// Enough for a few programs, each also built with its squares recorded and with checks.
const BUILDS_EACH: usize = 12;

/// One file a submission, named by a digest of all that decides its marks.
pub struct Cache {
    folder: PathBuf,
    searches: PathBuf,
    builds: PathBuf,
    conditions: String,
}

impl Cache {
    pub fn new(out: &OutFolder, run: &Provenance, runner: &Runner) -> Cache {
        let (interpreter, builds) = (runner.interpreter(), out.state().join(BUILDS));
        runner.keep_builds_in(builds.clone());
        // A rebuilt grader or a newly installed package can change marks with no change of version.
        let grader = std::env::current_exe().unwrap_or_default();
        let programs = [&grader, &interpreter.executable].into_iter().chain(&interpreter.packages);
        let stamps: Vec<Value> = programs.map(|path| files::stamp(path)).collect();
        let conditions =
            json!([run.grader, run.rubric, run.seed, run.interpreter, run.compilers, run.sandbox, stamps]).to_string();
        Cache { folder: out.state().join(FOLDER), searches: out.state().join(SEARCHES), builds, conditions }
    }

    /// The marks of each submission, in order. `mark` is given those that have none saved.
    pub fn load_or(
        &self,
        class: &[&Submission],
        mark: impl FnOnce(&[&Submission]) -> Result<Vec<Marking>>,
    ) -> Result<Vec<Marking>> {
        let saved: Vec<Option<Marking>> = class.iter().map(|work| self.load(work)).collect();
        let unsaved = class.iter().zip(&saved).filter(|(_, saved)| saved.is_none());
        let mut fresh = mark(&unsaved.map(|(work, _)| *work).collect::<Vec<_>>())?.into_iter();
        Ok(saved.into_iter().filter_map(|saved| saved.or_else(|| fresh.next())).collect())
    }

    /// None if it was never saved, or cannot be read: either way it is marked again.
    pub(super) fn load(&self, submission: &Submission) -> Option<Marking> {
        serde_json::from_slice(&fs::read(self.folder.join(self.name(submission))).ok()?).ok()
    }

    pub fn save(&self, submission: &Submission, marking: &Marking) -> Result<()> {
        if marking.is_provisional {
            return Ok(());
        }
        files::write(&self.folder.join(self.name(submission)), serde_json::to_vec(marking)?)
    }

    pub fn load_search(&self, submission: &Submission) -> Option<Searched> {
        serde_json::from_slice(&fs::read(self.searches.join(self.name(submission))).ok()?).ok()
    }

    pub fn save_search(&self, submission: &Submission, searched: &Searched) -> Result<()> {
        if searched.is_provisional {
            return Ok(());
        }
        files::write(&self.searches.join(self.name(submission)), serde_json::to_vec(searched)?)
    }

    /// Forgets the marks of earlier work and earlier conditions, and old builds. What cannot be removed does no harm.
    pub fn keep_only(&self, class: &[&Submission]) {
        let wanted: HashSet<OsString> = class.iter().map(|submission| self.name(submission).into()).collect();
        for entry in [&self.folder, &self.searches].into_iter().flat_map(fs::read_dir).flatten().flatten() {
            if !wanted.contains(&entry.file_name()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let mut builds: Vec<_> = fs::read_dir(&self.builds).into_iter().flatten().flatten().collect();
        builds.sort_by_cached_key(|entry| Reverse(entry.metadata().and_then(|metadata| metadata.modified()).ok()));
        builds.iter().skip(BUILDS_EACH * class.len()).for_each(|entry| drop(fs::remove_file(entry.path())));
    }

    fn name(&self, submission: &Submission) -> String {
        digest([&self.conditions, &submission.id, &submission.digest()].map(String::as_bytes)) + ".json"
    }
}
