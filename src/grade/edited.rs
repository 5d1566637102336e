//! The marks of work that a marker has edited, which stand in for those of what was handed in.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::splitting::split;
use crate::edits;
use crate::gradebook::Editing;
use crate::types::{Case, Edited, Evidence, Flag, Graded, Marking, RawMarks, Submission};

/// A student's id, and the digest of their work with its edits.
type Key = (String, String);

#[derive(Clone, Default)]
pub struct EditedMarks {
    /// The evidence has the code as it was handed in.
    marked: HashMap<Key, Arc<(RawMarks, Evidence)>>,
    /// What published results gave edited work, which it keeps for as long as it has that edit.
    published: HashMap<Key, Arc<Graded>>,
}

impl EditedMarks {
    pub fn has(&self, edited: &Submission) -> bool {
        self.marked.contains_key(&(edited.id.clone(), edited.digest()))
    }

    /// `unedited` holds the marks of `work`. Line numbers are changed to those of `work`, which the pages show.
    pub fn add(&mut self, work: &Submission, unedited: &RawMarks, edited: &Submission, mut marking: Marking) {
        let record = Edited { digest: edited.digest(), unedited: unedited.score(), hunks: edits::hunks(work, edited) };
        for finding in &mut marking.findings {
            finding.location.iter_mut().for_each(|at| at.line = record.line_handed_in(&at.file, at.line));
            finding.smallest.iter_mut().for_each(|case| trace_back(case, &record));
        }
        marking.parts.iter_mut().flat_map(|part| &mut part.cases).for_each(|case| trace_back(case, &record));
        let (mut raw, mut evidence) = split(work, marking);
        let key = (work.id.clone(), record.digest.clone());
        raw.edited = Some(record);
        if let Some(mut published) = self.published.get(&key).map(|graded| Graded::clone(graded)) {
            evidence.cases = published.take_evidence().cases;
            raw.keep_scores_of(published);
        }
        self.marked.insert(key, Arc::new((raw, evidence)));
    }

    pub fn keep(&mut self, published: Graded) {
        let digest = published.edited.as_ref().map(|edited| edited.digest.clone()).unwrap_or_default();
        self.published.insert((published.id.clone(), digest), published.into());
    }

    pub fn evidence(&self, graded: &Graded) -> Option<&Evidence> {
        Some(&self.marked.get(&(graded.id.clone(), graded.edited.as_ref()?.digest.clone()))?.1)
    }

    /// The marks that count in place of `unedited`.
    pub fn marks(&self, unedited: &RawMarks, editing: Option<&Editing>) -> Result<RawMarks> {
        if let Some(Editing::Made(edited)) = editing {
            let found = self.marked.get(&(edited.id.clone(), edited.digest()));
            return Ok(found
                .with_context(|| format!("the edited work of {} has not been marked", edited.id))?
                .0
                .clone());
        }
        let mut marks = unedited.clone();
        if let Some(Editing::Dropped(flag)) = editing {
            marks.flags.push(Flag::Doubt(flag.clone()));
        }
        Ok(marks)
    }
}

fn trace_back(case: &mut Case, record: &Edited) {
    let Some(lines) = case.picture.as_mut().and_then(|picture| picture.lines.as_mut()) else { return };
    let numbers =
        lines.numbers.split(' ').map(|number| record.line_handed_in(&lines.file, number.parse().unwrap_or(0)));
    lines.numbers = numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
}
