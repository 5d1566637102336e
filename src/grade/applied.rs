//! Which of the markers' decisions a folder's results hold, so that no mark is sent out without a later one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::gradebook::adjustments::{self, Adjustments, FOLDER_NAME};
use crate::text::{listing, listing_of};
use crate::types::Results;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Applied {
    /// The `inputs` of the results that this describes.
    pub inputs: String,
    pub places: Places,
    /// By file name, a digest of the entries in each marker's file that had any.
    pub files: BTreeMap<String, String>,
    /// By id, a digest of the entries that each student's mark rests on.
    pub students: BTreeMap<String, String>,
    /// Those who were kept as they were, although the entries for them had changed.
    pub behind: BTreeSet<String>,
}

/// The files and folders in which a run looked for decisions, whether or not they existed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Places {
    /// Where the output folder was, so that the places can be found after the course's folder has moved.
    out: PathBuf,
    paths: Vec<PathBuf>,
}

impl Places {
    pub fn new(out: &Path, paths: &[PathBuf]) -> Places {
        Places { out: full_path(out), paths: paths.iter().map(|path| full_path(path)).collect() }
    }

    /// Where they are now that the output folder is `out`. None if it has moved, and they cannot be found.
    fn find(&self, out: &Path) -> Option<Vec<PathBuf>> {
        let out = full_path(out);
        if out == self.out {
            return Some(self.paths.clone());
        }
        let follow = |path: &PathBuf| {
            let mut folders = self.out.ancestors().zip(out.ancestors());
            folders.find_map(|(old, new)| Some(new.join(path.strip_prefix(old).ok()?)))
        };
        let moved_along: Vec<PathBuf> = self.paths.iter().filter_map(follow).collect();
        [moved_along, self.paths.clone()].into_iter().find(|paths| paths.iter().any(|path| path.exists()))
    }
}

impl Applied {
    /// Fails if the markers' files no longer say what the results in `out` hold. Gives false if they cannot be found.
    pub fn check_files(&self, out: &Path, results: &Results) -> Result<bool> {
        ensure!(
            self.inputs == results.run.inputs,
            "the results in {} are not those of the last run, and may lack decisions. Run `grade` again",
            out.display()
        );
        let Some(mut places) = self.places.find(out) else { return Ok(self.files.is_empty()) };
        places.retain(|place| place.exists());
        let read = || Adjustments::read(&adjustments::files_in(&places)?);
        let now = read().context("cannot tell whether the results hold every decision")?;
        now.check_wordings_agree()?;
        let now = now.digests_by_file();
        let names: BTreeSet<&String> = self.files.keys().chain(now.keys()).collect();
        let changed: Vec<&String> = names.into_iter().filter(|name| self.files.get(*name) != now.get(*name)).collect();
        ensure!(
            changed.is_empty(),
            "the decisions in {} have changed since the marks in {} were given. Run `grade` again to apply them",
            listing(&changed),
            out.display()
        );
        Ok(true)
    }

    /// Fails if the mark of any of these students lacks a decision.
    pub fn check_students<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<()> {
        let behind: Vec<&str> = ids.filter(|id| self.behind.contains(*id)).collect();
        ensure!(
            behind.is_empty(),
            "the decisions for {} have changed, and the last run kept those marks as they were. Run `grade` again on \
             the input that holds their work, or remove them from the results with --drop",
            listing_of(&behind, 20)
        );
        Ok(())
    }

    /// The record of the shard in the folder `shard`, for the results that are merged into `out`.
    pub fn merged_into(mut self, shard: &Path, out: &Path) -> Option<Applied> {
        let mut paths = self.places.find(shard)?;
        if paths.contains(&full_path(&shard.join(FOLDER_NAME))) {
            paths.push(out.join(FOLDER_NAME));
        }
        self.places = Places::new(out, &paths);
        Some(self)
    }
}

/// One spelling for a path, which need not exist yet, in characters that JSON can hold.
pub fn full_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_parent = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    let full = absolute.canonicalize().ok().or_else(in_real_parent).unwrap_or(absolute);
    full.to_string_lossy().into_owned().into()
}
