//! Tries one student's edit on the others who have one of the findings that the student had.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::Shared;
use super::code::Code;
use crate::types::{Finding, Points, Submission};

/// Those whose mark it would raise, once its cost is taken off. The classroom is not held while they are marked.
pub fn helped_by(shared: &Shared, student: usize) -> Result<Vec<usize>> {
    let (marked, snapshot, regrader) = {
        let room = shared.lock();
        (room.marked.clone(), room.snapshot.clone(), room.setup.regrader.clone())
    };
    let source = Code::of(&marked, &snapshot, student)?;
    let (_, unedited) = marked.handed_in(&source.graded.id).context("that work is not at hand")?;
    let had: HashSet<&String> = unedited.findings.iter().map(|finding| &finding.code).collect();
    let is_shared = |finding: &Finding| !finding.waived && had.contains(&finding.code);

    let (mut students, mut works): (Vec<(usize, Points)>, Vec<Submission>) = Default::default();
    for (at, graded, _) in snapshot.students().filter(|(_, graded, _)| graded.findings.iter().any(is_shared)) {
        if let Some(edited) = Code::of(&marked, &snapshot, at)?.with_edits_of(&source) {
            students.push((at, graded.parts.iter().filter(|part| !part.by_hand).map(|part| part.counted()).sum()));
            works.push(edited);
        }
    }
    let scores = regrader.mark(&works)?.into_iter().map(|marking| marking.score());
    Ok(students
        .into_iter()
        .zip(scores)
        .filter(|((_, now), then)| *then - source.cost() > *now)
        .map(|((at, _), _)| at)
        .collect())
}
