//! One student's screen.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::hiding::Anonymiser;
use super::{label, question};
use crate::gradebook::adjustments::{Action, Entry, Target};
use crate::gradebook::{SLIP, is_hand_mark};
use crate::report::site::{Code, Findings, Parts, Tests};
use crate::report::words::{self, heading, signed};
use crate::review::classroom::Classroom;
use crate::review::decisions::answers;
use crate::review::snapshot::handle;
use crate::types::{Graded, Points};

#[derive(Serialize)]
pub struct Screen {
    student: usize,
    hand: Vec<HandMark>,
    /// The question and title of each thing that can be overridden.
    overrides: Vec<(String, String)>,
    answers: BTreeMap<String, String>,
    teammates: usize,
    /// By the id of the element that each fills.
    html: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
struct HandMark {
    question: String,
    title: String,
    max: Points,
    by: Option<String>,
}

#[derive(Template)]
#[template(path = "head.html", config = "src/review/templates/askama.toml")]
struct Head<'a> {
    label: String,
    graded: &'a Graded,
}

#[derive(Template)]
#[template(path = "decided.html", config = "src/review/templates/askama.toml")]
struct Decided<'a> {
    graded: &'a Graded,
    rows: Vec<Row>,
}

#[derive(Template)]
#[template(path = "found.html", config = "src/review/templates/askama.toml")]
struct Found<'a> {
    graded: &'a Graded,
}

/// One decision, or one step that follows from a rule for the whole class.
#[derive(Default)]
struct Row {
    what: String,
    reason: String,
    change: String,
    by: Option<String>,
    /// Only for the marker's own.
    handle: Option<String>,
}

pub fn student(room: &Classroom, at: usize, hide_names: bool) -> Result<Screen> {
    let (bare, entries) = room.snapshot.student(at)?;
    let mut graded = room.marked.with_evidence(bare.clone());
    let mut rows = rows(room, bare, entries);
    if hide_names {
        let anonymiser = Anonymiser::of(bare, &graded.sources);
        anonymiser.apply(&mut graded);
        rows.iter_mut()
            .for_each(|row| (row.what, row.reason) = (anonymiser.text(&row.what), anonymiser.text(&row.reason)));
    }
    let graded = &graded;
    let html = BTreeMap::from([
        ("head", Head { label: label(room, at, bare, hide_names), graded }.render()?),
        ("decided", Decided { graded, rows }.render()?),
        ("found", Found { graded }.render()?),
        ("parts", Parts::of(graded).render()?),
        ("code", Code::of(graded, true).render()?),
    ]);
    let (mut hand, mut overrides) = (Vec::new(), Vec::new());
    for part in &graded.parts {
        overrides.push((format!("score:{}", part.id), format!("PART {}, of {}", part.id, part.max)));
        for criterion in part.criteria.iter().filter(|criterion| criterion.max > Points::ZERO) {
            let (question, title) = (question(&part.id, &criterion.id), heading(&criterion.title));
            match part.by_hand {
                true => hand.push(HandMark { question, title, max: criterion.max, by: criterion.by.clone() }),
                false => overrides.push((question, format!("PART {}: {title}, of {}", part.id, criterion.max))),
            }
        }
    }
    overrides.push(("score".into(), format!("The final mark, of {}", graded.max)));
    let teammates = room.snapshot.teammates(bare);
    Ok(Screen { student: at, hand, overrides, answers: answers(entries), teammates, html })
}

fn rows(room: &Classroom, graded: &Graded, entries: &[Entry]) -> Vec<Row> {
    let row = |entry: &Entry| {
        let mut reason = entry.reason.clone();
        let (what, change) = match &entry.action {
            Action::Score(Target::Criterion { .. }, _) if is_hand_mark(entry, &graded.parts) => return None,
            Action::Score(Target::Criterion { part, criterion }, score) => {
                (format!("PART {part} {criterion} set to {score}"), None)
            }
            Action::Score(Target::Part(part), score) => (format!("PART {part} set to {score}"), None),
            Action::Score(Target::Total, score) => (format!("Final mark set to {score}"), None),
            Action::Change { change, .. } => {
                (if *change > Points::ZERO { "Bonus" } else { "Deduction" }.into(), Some(*change))
            }
            Action::Comment(wording, span) => {
                reason.clone_from(&wording.comment);
                (span.as_ref().map_or("Comment".into(), |span| format!("Line {}", span.line)), Some(wording.change))
            }
            Action::Due(due) => (format!("Due {due}"), None),
            Action::DaysLate(days) => (format!("Days late set to {days}"), None),
            Action::RosterId(id) => (format!("Given to {id} on the roster"), None),
            Action::Nothing => ("Reviewed".into(), None),
            // The steps below show what it gave back.
            Action::Waive { .. } => return None,
        };
        let change = change.filter(|change| *change != Points::ZERO).map(signed).unwrap_or_default();
        Some(Row { what, reason, change, by: Some(entry.marker()), handle: room.is_own(entry).then(|| handle(entry)) })
    };
    let steps = graded
        .adjustments
        .iter()
        .filter(|step| step.what.starts_with("Waived") || step.what == SLIP || step.what.ends_with(" late"));
    let steps = steps.map(|step| Row {
        what: step.what.clone(),
        reason: step.reason.clone(),
        change: signed(step.change),
        by: step.by.clone(),
        ..Row::default()
    });
    entries.iter().filter_map(row).chain(steps).collect()
}
