//! What the markers' edits come to for one student's work.

use anyhow::{Result, bail};

use super::GradingPolicy;
use super::adjustments::Entry;
use super::agreement::{Agreement, Dispute};
use super::staleness::is_stale;
use crate::edits::{self, Unmade};
use crate::text::plain::clip;
use crate::types::{Replacement, Submission};

pub enum Editing {
    /// The work with its edits, to be marked in place of what was handed in.
    Made(Box<Submission>),
    /// They were for earlier work, and do not fit this. It holds the flag that says so.
    Dropped(String),
}

/// Which of a student's entries count for this work. Two markers whose edits overlap disagree, so no edit counts.
pub fn agreement_on<'a>(work: &Submission, entries: &[&'a Entry], policy: &GradingPolicy) -> Agreement<'a> {
    let mut agreement = Agreement::of(entries.iter().copied());
    let (edits, replacements) = edits_among(&agreement.in_force);
    if edits.iter().any(|edit| edit.marker() != edits[0].marker())
        && let Err(Unmade::Overlap(one, other)) = edits::make(work, &replacements)
        && edits[one].marker() != edits[other].marker()
        && !is_stale(edits[other], &work.digest(), work, policy)
    {
        agreement.in_force.retain(|entry| entry.replacement().is_none());
        agreement.disputes.push(Dispute(vec![edits[one], edits[other]]));
    }
    agreement
}

fn edits_among<'a>(entries: &[&'a Entry]) -> (Vec<&'a Entry>, Vec<&'a Replacement>) {
    entries.iter().filter_map(|&entry| Some((entry, entry.replacement()?))).unzip()
}

/// None if no edit is in force.
pub fn edit(work: &Submission, entries: &[&Entry], policy: &GradingPolicy) -> Result<Option<Editing>> {
    let (entries, replacements) = edits_among(&agreement_on(work, entries, policy).in_force);
    if entries.is_empty() {
        return Ok(None);
    }
    match edits::make(work, &replacements) {
        Ok(edited) => Ok(Some(Editing::Made(edited.into()))),
        Err(Unmade::NotFound(at) | Unmade::Overlap(_, at)) if is_stale(entries[at], &work.digest(), work, policy) => {
            Ok(Some(Editing::Dropped(format!(
                "The work has changed since it was edited. The edit no longer fits, so it was marked with none: {}",
                entries[at].reason
            ))))
        }
        Err(Unmade::NotFound(at)) => {
            let (Entry { place, student, .. }, Replacement { replace, file, line, .. }) =
                (entries[at], replacements[at]);
            let on_line = line.map_or(String::new(), |line| format!(" on line {line}"));
            let in_file = file.as_ref().map_or(String::new(), |file| format!(" in {file}"));
            bail!("{place}: the work that {student} handed in has no {:?}{on_line}{in_file}", clip(replace, 80))
        }
        Err(Unmade::Overlap(one, other)) => {
            let (one, Entry { place, student, .. }) = (entries[one], entries[other]);
            bail!("{place}: this edits the same text of {student} as {}. Remove one, or join them", one.place)
        }
        Err(Unmade::TooLong(at)) => bail!("{}: an edit may add at most 1 MiB to a file", entries[at].place),
    }
}
