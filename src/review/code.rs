//! One student's code as a marker edits it.

use anyhow::{Context, Result};

use super::hiding::Anonymiser;
use super::snapshot::{Snapshot, handle};
use crate::edits;
use crate::grade::{self, MarkedClass};
use crate::gradebook::adjustments::Entry;
use crate::gradebook::{Agreement, change_of};
use crate::text::unix_lines;
use crate::types::{Graded, Points, Replacement, Source, Submission, digest};

pub struct Code<'a> {
    pub graded: &'a Graded,
    pub handed_in: &'a Submission,
    /// With the edits that are in force.
    pub current: Submission,
    edits: Vec<&'a Entry>,
}

pub fn edits_in_force(entries: &[Entry]) -> Vec<&Entry> {
    Agreement::of(entries).in_force.into_iter().filter(|entry| entry.replacement().is_some()).collect()
}

impl<'a> Code<'a> {
    pub fn of(marked: &'a MarkedClass, snapshot: &'a Snapshot, student: usize) -> Result<Code<'a>> {
        let (graded, entries) = snapshot.student(student)?;
        let (handed_in, _) = marked.handed_in(&graded.id).context("that work is not at hand")?;
        let edits = edits_in_force(entries);
        let replacements: Vec<&Replacement> = edits.iter().filter_map(|entry| entry.replacement()).collect();
        let current = edits::make(handed_in, &replacements).unwrap_or_else(|_| handed_in.clone());
        Ok(Code { graded, handed_in, current, edits })
    }

    /// Changes whenever its edits do.
    pub fn version(&self) -> String {
        digest(self.edits.iter().map(|entry| handle(entry)).collect::<Vec<_>>().iter().map(String::as_bytes))
    }

    pub fn cost(&self) -> Points {
        Points::ZERO - self.edits.iter().map(|entry| change_of(entry)).sum()
    }

    pub fn reason(&self) -> String {
        self.edits.first().map(|entry| entry.reason.clone()).unwrap_or_default()
    }

    /// The sources as the marker is shown them.
    pub fn shown(&self, hide_names: bool) -> Vec<Source> {
        let mut sources = grade::sources(&self.current);
        if hide_names {
            Anonymiser::of(self.graded, &sources).hide_sources(&mut sources);
        }
        sources
    }

    /// Each text takes the place of the source with that number.
    pub fn with_texts(&self, texts: &[(usize, String)], hide_names: bool) -> Result<Submission> {
        let (real, shown, mut edited) = (self.shown(false), self.shown(hide_names), self.current.clone());
        for (at, typed) in texts {
            let (real, shown) = real.get(*at).zip(shown.get(*at)).context("there is no such file")?;
            let text = edits::with_lines_of(&real.text, &shown.text, &unix_lines(typed));
            edited
                .files
                .iter_mut()
                .filter(|file| file.path == real.path)
                .for_each(|file| file.bytes = text.clone().into());
        }
        Ok(edited)
    }

    /// With each of another student's replacements whose text it has, on any line. None if it has edits, or none fits.
    pub fn with_edits_of(&self, other: &Code) -> Option<Submission> {
        let theirs = other.edits.iter().filter_map(|entry| entry.replacement());
        let anywhere: Vec<Replacement> =
            theirs.map(|one| Replacement { file: None, line: None, ..one.clone() }).collect();
        let found: Vec<&Replacement> =
            anywhere.iter().filter(|one| edits::make(self.handed_in, &[one]).is_ok()).collect();
        edits::make(self.handed_in, &found).ok().filter(|_| self.edits.is_empty() && !found.is_empty())
    }
}
