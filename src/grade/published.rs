//! The record that a folder's marks have been published.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::OutFolder;
use crate::files;
use crate::text::listing;
use crate::types::{Points, Results};

const FILE: &str = "published.json";

/// That the file is there freezes the marks. What it holds is for people, who may be asked what was published and when.
#[derive(Serialize)]
struct Published<'a> {
    format: u32,
    at: jiff::Timestamp,
    /// Blank for those who had no final mark.
    marks: BTreeMap<&'a str, Option<Points>>,
}

impl OutFolder {
    pub fn is_published(&self) -> bool {
        OutFolder::has_published(&self.path)
    }

    pub fn has_published(path: &Path) -> bool {
        path.join(FILE).exists()
    }

    pub fn publish(&self, results: &Results) -> Result<()> {
        ensure!(
            results.run.shard.is_none(),
            "these are the results of one shard: join them all with `mazegrade merge`"
        );
        let marked = results
            .submissions
            .iter()
            .map(|graded| (&*graded.id, if graded.unfinished { None } else { Some(graded.score) }));
        let marks = marked.chain(results.without_work().map(|absent| (&*absent.id, absent.score))).collect();
        let record = Published { format: 1, at: jiff::Timestamp::now(), marks };
        files::write(&self.path.join(FILE), serde_json::to_string_pretty(&record)? + "\n")
    }

    /// A marker's file that is left off the command would take back all of their decisions.
    pub fn check_none_left_out(&self, read: &[PathBuf]) -> Result<()> {
        let is_read = |name: &String| read.iter().any(|path| path.ends_with(name));
        let missing: Vec<String> = self.origin().adjustments.into_iter().filter(|name| !is_read(name)).collect();
        ensure!(
            missing.is_empty(),
            "the published marks in {} rest on {}, which this run does not read. Name it with --adjustments, \
             or unfreeze the marks with `mazegrade publish --undo`",
            self.path.display(),
            listing(&missing)
        );
        Ok(())
    }

    pub fn unpublish(&self) -> Result<()> {
        ensure!(self.is_published(), "the marks in {} are not published", self.path.display());
        let path = self.path.join(FILE);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }
}
