//! The editor's code, and what an edit would earn.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::edits::suggest_renaming;
use crate::report::words::heading;
use crate::review::classroom::Classroom;
use crate::review::code::Code;
use crate::review::hiding::Anonymiser;
use crate::review::snapshot::Snapshot;
use crate::text::plain::clip;
use crate::types::{Points, Source};

#[derive(Serialize)]
pub struct Editor {
    sources: Vec<Source>,
    version: String,
    cost: Points,
    reason: String,
    is_edited: bool,
    outcome: Outcome,
}

#[derive(Serialize)]
pub struct Outcome {
    score: Points,
    max: Points,
    findings: Vec<Found>,
    flags: Vec<String>,
    /// Each name in the code that may be in the way, and what the findings call it.
    renaming: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Found {
    title: String,
    lost: Points,
    message: String,
}

pub fn editor(room: &Classroom, student: usize, hide_names: bool) -> Result<Editor> {
    let code = Code::of(&room.marked, &room.snapshot, student)?;
    Ok(Editor {
        sources: code.shown(hide_names),
        version: code.version(),
        cost: code.cost(),
        reason: code.reason(),
        is_edited: code.graded.edited.is_some(),
        outcome: trial(room, &room.snapshot, student, hide_names)?,
    })
}

/// How a student stands in `snapshot`, which need not have been saved.
pub fn trial(room: &Classroom, snapshot: &Snapshot, student: usize, hide_names: bool) -> Result<Outcome> {
    let code = Code::of(&room.marked, snapshot, student)?;
    let mut graded = code.graded.clone();
    let renaming = suggest_renaming(&code.current, graded.findings.iter().map(|finding| &*finding.message));
    if hide_names {
        Anonymiser::of(code.graded, room.marked.sources(&graded.id)).apply(&mut graded);
    }
    let findings = graded.findings.iter().map(|finding| {
        let line = finding.location.as_ref().map_or(String::new(), |at| format!(" ({}, line {})", at.file, at.line));
        Found {
            title: heading(&finding.title),
            lost: finding.lost,
            message: clip(&finding.message, 400).to_string() + &line,
        }
    });
    Ok(Outcome { score: graded.score, max: graded.max, findings: findings.collect(), flags: graded.review, renaming })
}
