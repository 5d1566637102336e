//! One student's screen.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::{described, label, question};
use crate::gradebook::adjustments::{Action, Entry, Target};
use crate::gradebook::{Agreement, SLIP, answer, change_of, is_hand_mark};
use crate::report::site::{Code, Edit, Findings, Parts, Tests};
use crate::report::words::{self, heading, signed};
use crate::review::classroom::Classroom;
use crate::review::decisions::{answers, flag_handle, is_one_decision};
use crate::review::hiding::Anonymiser;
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
    /// The handle of each flag.
    flags: Vec<String>,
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
    /// For each dispute, a row for each answer.
    disputes: Vec<Vec<Row>>,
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
    let mut rows = rows(room, bare, entries, room.snapshot.disputes(at));
    let choice = |entry: &Entry| Row {
        what: described(entry),
        reason: answer(entry),
        by: entry.by.is_none().then(|| entry.marker()),
        handle: Some(handle(entry)),
        ..Row::default()
    };
    let choices = |rivals: &Vec<Entry>| rivals.iter().map(choice).collect();
    let mut disputes: Vec<Vec<Row>> = room.snapshot.disputes(at).iter().map(choices).collect();
    if hide_names {
        let anonymiser = Anonymiser::of(bare, &graded.sources);
        anonymiser.apply(&mut graded);
        rows.iter_mut()
            .chain(disputes.iter_mut().flatten())
            .for_each(|row| (row.what, row.reason) = (anonymiser.text(&row.what), anonymiser.text(&row.reason)));
    }
    let graded = &graded;
    let html = BTreeMap::from([
        ("head", Head { label: label(room, at, bare, hide_names), graded }.render()?),
        ("decided", Decided { graded, rows, disputes }.render()?),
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
    let flags = bare.review.iter().map(|flag| flag_handle(flag)).collect();
    Ok(Screen { student: at, hand, overrides, answers: answers(entries), teammates, flags, html })
}

fn rows(room: &Classroom, graded: &Graded, entries: &[Entry], disputes: &[Vec<Entry>]) -> Vec<Row> {
    let overruled = Agreement::of(entries).overruled;
    let row = |(at, entry): (usize, &Entry)| {
        // A hand mark has its box, and the steps below show what a waiver gave back.
        let has_box =
            matches!(entry.action, Action::Score(Target::Criterion { .. }, _)) && is_hand_mark(entry, &graded.parts);
        let is_listed = entries[..at].iter().any(|other| is_one_decision(entry, other));
        if has_box || is_listed || matches!(entry.action, Action::Waive { .. }) {
            return None;
        }
        let change: Points = entries.iter().filter(|other| is_one_decision(entry, other)).map(change_of).sum();
        let overruler = overruled.iter().find(|(own, _)| own.place == entry.place).map(|(_, theirs)| theirs.marker());
        let is_in_dispute = disputes.iter().flatten().any(|rival| is_one_decision(entry, rival));
        Some(Row {
            what: described(entry),
            reason: if let Action::Comment(wording, _) = &entry.action { &wording.comment } else { &entry.reason }
                .clone(),
            change: if change == Points::ZERO || is_in_dispute { String::new() } else { signed(change) },
            by: Some(entry.marker() + &overruler.map_or(String::new(), |by| format!(", overruled by {by}"))),
            handle: room.is_own(entry).then(|| handle(entry)),
        })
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
    entries.iter().enumerate().filter_map(row).chain(steps).collect()
}
