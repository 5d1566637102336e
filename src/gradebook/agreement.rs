//! Which of one student's entries count, when several answer the same question.

use std::collections::BTreeMap;

use super::adjustments::{Action, Entry, Span, Target, Wording};
use crate::text::plain::clip;
use crate::types::{Graded, Points};

/// The flag of a student on whom markers disagree.
pub const DISPUTED: &str = "Two markers disagree, and neither decision counts until that is settled.";

pub fn is_disputed(graded: &Graded) -> bool {
    graded.review.iter().any(|flag| flag == DISPUTED)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Question<'a> {
    Score(&'a Target),
    Lateness,
    RosterId,
    Change(&'a Option<String>, Points, &'a str),
    Comment(&'a Wording, &'a Option<Span>),
    /// What is to take the place of a text, in a file and on a line.
    Edit(&'a str, &'a Option<String>, Option<usize>),
}

pub fn question(entry: &Entry) -> Option<Question<'_>> {
    Some(match &entry.action {
        Action::Score(target, _) => Question::Score(target),
        Action::Due(_) | Action::DaysLate(_) => Question::Lateness,
        Action::RosterId(_) => Question::RosterId,
        Action::Change { part, change } => Question::Change(part, *change, &entry.reason),
        Action::Comment(wording, span) => Question::Comment(wording, span),
        Action::Edit(edit, _) => Question::Edit(&edit.replace, &edit.file, edit.line),
        Action::Waive { .. } | Action::Nothing => return None,
    })
}

/// One student's entries, sorted by whether they count.
#[derive(Default)]
pub struct Agreement<'a> {
    /// One answer to each question on which the markers agree, in the order written.
    pub in_force: Vec<&'a Entry>,
    pub disputes: Vec<Dispute<'a>>,
    /// Each entry that another marker has set aside, and the entry that does so.
    pub overruled: Vec<(&'a Entry, &'a Entry)>,
    pub warnings: Vec<String>,
}

/// Answers to one question, of which some differ from the first, or two edits that overlap. None of them counts.
pub struct Dispute<'a>(pub Vec<&'a Entry>);

impl Dispute<'_> {
    pub fn explain(&self) -> String {
        let first = self.0[0];
        let other = self.0.iter().find(|other| other.action != first.action).unwrap_or(&first);
        let does = if first.replacement().is_some() { "edits the same text of" } else { "sets the same thing for" };
        format!(
            "{}: this {does} {} as {}, and they disagree: {} here, and {} there. \
             Remove one, add overrules = {:?} to this one, or settle it in `mazegrade review`",
            other.place,
            other.student,
            first.place,
            answer(other),
            answer(first),
            first.marker()
        )
    }
}

impl<'a> Agreement<'a> {
    pub fn of(entries: impl IntoIterator<Item = &'a Entry>) -> Agreement<'a> {
        let entries: Vec<&Entry> = entries.into_iter().collect();
        let mut agreement = Agreement::default();
        let overruling: Vec<&Entry> = entries.iter().copied().filter(|entry| !entry.overrules.is_empty()).collect();
        let mut answers: BTreeMap<Question, Vec<usize>> = BTreeMap::new();
        let mut kept = Vec::new();
        for (at, &entry) in entries.iter().enumerate() {
            match (overruling.iter().find(|other| sets_aside(other, entry)), question(entry)) {
                (Some(other), _) => agreement.overruled.push((entry, other)),
                (None, Some(question)) => answers.entry(question).or_default().push(at),
                (None, None) => kept.push(at),
            }
        }
        for places in answers.into_values() {
            let rivals: Vec<&Entry> = places.iter().map(|&at| entries[at]).collect();
            if rivals.iter().any(|other| other.action != rivals[0].action) {
                agreement.disputes.push(Dispute(rivals));
                continue;
            }
            if change_of(rivals[0]) != Points::ZERO && rivals.iter().all(|entry| entry.overrules.is_empty()) {
                let repeat = |Entry { place, student, .. }: &Entry| {
                    format!("{place}: this repeats {} for {student}, and counts once.", rivals[0].place)
                };
                agreement.warnings.extend(rivals[1..].iter().map(|other| repeat(other)));
            }
            kept.push(places[0]);
        }
        kept.sort_unstable();
        agreement.in_force = kept.into_iter().map(|at| entries[at]).collect();
        agreement
    }
}

/// Where each overrules the other, neither gives way. A marker's edits stand or fall together.
fn sets_aside(one: &Entry, other: &Entry) -> bool {
    let are_edits = one.replacement().is_some() && other.replacement().is_some();
    let is_same_question = are_edits || question(one).is_some_and(|asked| Some(asked) == question(other));
    is_same_question && one.overrules(other) && !other.overrules(one)
}

/// What a relative change, a comment or an edit adds to a mark.
pub fn change_of(entry: &Entry) -> Points {
    match entry.action {
        Action::Change { change, .. } | Action::Comment(Wording { change, .. }, _) | Action::Edit(_, change) => change,
        _ => Points::ZERO,
    }
}

/// Such as "6 by ta1".
pub fn answer(entry: &Entry) -> String {
    let answer = match &entry.action {
        Action::Score(_, score) => score.to_string(),
        Action::Due(due) => format!("due {due}"),
        Action::DaysLate(days) => format!("days_late = {days}"),
        Action::RosterId(id) => id.clone(),
        Action::Edit(edit, change) => {
            format!("{:?} to {:?}, with change = {change}", clip(&edit.replace, 80), clip(&edit.with, 80))
        }
        _ => entry.reason.clone(),
    };
    entry.by.as_ref().map_or(answer.clone(), |by| format!("{answer} by {by}"))
}
