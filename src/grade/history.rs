//! The work that reached an output folder after its first run, and what that work replaced.
//!
//! Most downloads give no times, so only this record can tell that an input's work is older than what was marked.
//! A copy of the later work is saved too. A run on the first download can then apply new decisions to it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::OutFolder;
use crate::files;
use crate::gradebook::reasons_tied_to;
use crate::types::{Graded, Moment, Submission, digest};

/// The format's version is in the names.
const INDEX: &str = "history-1.json";
const COPIES: &str = "work-1";

const DOUBT: &str = "This work replaced other work that was marked with --only, and nothing says which is newer. \
    To go back, grade the other work again with --only and --replace-newer.";

pub struct History {
    folder: PathBuf,
    records: BTreeMap<String, Record>,
    /// The work whose copies `save` has yet to write.
    unsaved: Vec<Submission>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// The digest of the work that stands.
    digest: String,
    arrival: Arrival,
    /// Whether the work that it replaced may have been newer.
    is_in_doubt: bool,
    replaced: Vec<Version>,
    /// The reasons for the overrides and reviews of the work that it replaced.
    earlier_reasons: Vec<String>,
}

/// How work reached the folder.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub input: PathBuf,
    /// Whether a person named the student on the command line.
    pub is_named: bool,
}

/// One piece of work. The same files with a later time are another, since a student may go back to them.
#[derive(Serialize, Deserialize)]
pub struct Version {
    pub digest: String,
    pub submitted: Option<Moment>,
}

impl Version {
    pub fn of(work: &Submission) -> Version {
        // A group member's copy may have its time from the roster, which can be newer than the download.
        let is_copy = work.student.handed_as.is_some();
        Version { digest: work.digest(), submitted: if is_copy { None } else { work.student.submitted } }
    }
}

impl History {
    pub fn read(out: &OutFolder) -> Result<History> {
        let (folder, path) = (out.state(), out.state().join(INDEX));
        let mut records = BTreeMap::new();
        if path.exists() {
            let read = || -> Result<_> { Ok(serde_json::from_slice(&fs::read(&path)?)?) };
            records =
                read().with_context(|| format!("cannot read {}, which says whose work is newer", path.display()))?;
        }
        Ok(History { folder, records, unsaved: Vec::new() })
    }

    /// The record of the work that the results hold, unless something else has put other work there since.
    fn record_of(&self, marked: &Graded) -> Option<&Record> {
        self.records.get(&marked.id).filter(|record| record.digest == marked.digest)
    }

    /// Whether `work` is known to have come before the work that was `marked`.
    pub fn is_older(&self, work: &Version, marked: &Graded, input: &Path) -> bool {
        if is_before(work.submitted, marked.student.submitted) {
            return true;
        }
        let Some(record) = self.records.get(&marked.id) else { return false };
        // If the input that brought the newer work now holds the earlier again, somebody has put it back on purpose.
        if !record.arrival.is_named && record.arrival.input == input {
            return false;
        }
        record.replaced.iter().any(|old| old.digest == work.digest && !is_before(old.submitted, work.submitted))
    }

    /// Whether the work that was `marked` came with a person's word, and from somewhere other than `input`.
    pub fn came_separately(&self, marked: &Graded, input: &Path) -> bool {
        self.record_of(marked).is_some_and(|record| record.arrival.is_named && record.arrival.input != input)
    }

    /// The work that was `marked`, if a copy was saved.
    pub fn copy_of(&self, marked: &Graded) -> Option<Submission> {
        self.record_of(marked)?;
        let json = fs::read(self.copy_path(&marked.id, &marked.digest)).ok()?;
        serde_json::from_slice(&json).ok().filter(|work: &Submission| work.digest() == marked.digest)
    }

    /// Notes that `work` takes the place of the `old`, if there was any.
    pub fn add(&mut self, work: &Submission, old: Option<&Graded>, arrival: Arrival) {
        let mut record = Record {
            digest: work.digest(),
            is_in_doubt: old.is_some_and(|old| self.may_be_older(work, old, &arrival)),
            arrival,
            replaced: Vec::new(),
            earlier_reasons: Vec::new(),
        };
        if let Some(earlier) = self.records.remove(&work.id) {
            record.replaced = earlier.replaced.into_iter().filter(|old| old.digest != record.digest).collect();
            record.earlier_reasons = earlier.earlier_reasons;
        }
        if let Some(old) = old {
            record.replaced.push(Version { digest: old.digest.clone(), submitted: old.student.submitted });
            record.earlier_reasons.extend(reasons_tied_to(old));
        }
        self.records.insert(work.id.clone(), record);
        self.unsaved.push(work.clone());
    }

    /// Work that was sent by email may be newer than a download's, even if the download was made after it.
    fn may_be_older(&self, work: &Submission, marked: &Graded, arrival: &Arrival) -> bool {
        !arrival.is_named
            && self.came_separately(marked, &arrival.input)
            && !is_before(marked.student.submitted, Version::of(work).submitted)
            && self.copy_of(marked).is_none_or(|copy| code_of(&copy) != code_of(work))
    }

    pub fn replaced_other_work(&self, work: &Submission) -> bool {
        self.records.get(&work.id).is_some_and(|record| !record.replaced.is_empty() && record.digest == work.digest())
    }

    /// Asks a person to look, in every run, at work that may have replaced newer work.
    pub fn flag_doubt(&self, work: &mut Submission) {
        if self.records.get(&work.id).is_some_and(|record| record.is_in_doubt && record.digest == work.digest()) {
            work.review.push(DOUBT.into());
        }
    }

    pub fn earlier_reasons(&self) -> HashMap<String, Vec<String>> {
        self.records.iter().map(|(id, record)| (id.clone(), record.earlier_reasons.clone())).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Forgets the students for whom `is_known` is false.
    pub fn retain(&mut self, is_known: impl Fn(&str) -> bool) {
        self.records.retain(|id, _| is_known(id));
    }

    pub fn save(&self) -> Result<()> {
        for work in &self.unsaved {
            files::write(&self.copy_path(&work.id, &work.digest()), serde_json::to_vec(work)?)?;
        }
        files::write(&self.folder.join(INDEX), serde_json::to_vec(&self.records)?)?;
        let wanted: HashSet<PathBuf> =
            self.records.iter().map(|(id, record)| self.copy_path(id, &record.digest)).collect();
        for entry in fs::read_dir(self.folder.join(COPIES)).into_iter().flatten().flatten() {
            if !wanted.contains(&entry.path()) {
                // A copy that cannot be removed does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    fn copy_path(&self, id: &str, work_digest: &str) -> PathBuf {
        self.folder.join(COPIES).join(digest([id, work_digest].map(str::as_bytes)) + ".json")
    }
}

/// False unless both times are known.
fn is_before(first: Option<Moment>, second: Option<Moment>) -> bool {
    first.zip(second).is_some_and(|(first, second)| first.clock_in(&TimeZone::UTC) < second.clock_in(&TimeZone::UTC))
}

/// The source files without their names, which a platform changes.
fn code_of(work: &Submission) -> Vec<&str> {
    let mut texts: Vec<&str> = work.files.iter().filter_map(|file| Some(file.source()?.1)).collect();
    texts.sort_unstable();
    texts
}
