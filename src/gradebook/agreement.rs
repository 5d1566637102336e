//! Which of one student's entries count, when several answer the same question.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::adjustments::{Action, Entry, Span, Target, Wording};
use crate::types::Points;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Question<'a> {
    Score(&'a Target),
    Lateness,
    RosterId,
    Change(&'a Option<String>, Points, &'a str),
    Comment(&'a Wording, &'a Option<Span>),
}

pub fn question(entry: &Entry) -> Option<Question<'_>> {
    Some(match &entry.action {
        Action::Score(target, _) => Question::Score(target),
        Action::Due(_) | Action::DaysLate(_) => Question::Lateness,
        Action::RosterId(_) => Question::RosterId,
        Action::Change { part, change } => Question::Change(part, *change, &entry.reason),
        Action::Comment(wording, span) => Question::Comment(wording, span),
        Action::Waive { .. } | Action::Nothing => return None,
    })
}

/// One answer to each question, in the order written. Entries that agree count once, and two that differ are an error.
pub fn in_force<'a>(entries: &[&'a Entry], warnings: &mut Vec<String>) -> Result<Vec<&'a Entry>> {
    let mut answers: BTreeMap<Question, Vec<usize>> = BTreeMap::new();
    let mut kept = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        match question(entry) {
            Some(question) => answers.entry(question).or_default().push(at),
            None => kept.push(at),
        }
    }
    for rivals in answers.into_values() {
        let standing = not_overruled(rivals, entries);
        let first = entries[standing[0]];
        for other in standing[1..].iter().map(|&at| entries[at]) {
            if other.action != first.action {
                bail!(
                    "{}: this sets the same thing for {} as {}, and they disagree: {} here, and {} there. \
                     Remove one, or add overrules = {:?} to this one",
                    other.place,
                    other.student,
                    first.place,
                    answer(other),
                    answer(first),
                    first.marker()
                );
            }
            if change_of(other) != Points::ZERO {
                let (student, place) = (&other.student, &first.place);
                warnings.push(format!("{}: this repeats {place} for {student}, and counts once.", other.place));
            }
        }
        kept.push(standing[0]);
    }
    kept.sort_unstable();
    Ok(kept.into_iter().map(|at| entries[at]).collect())
}

/// Never empty: where each overrules another, none gives way.
fn not_overruled(rivals: Vec<usize>, entries: &[&Entry]) -> Vec<usize> {
    let mut overruled: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &at in &rivals {
        entries[at].overrules.iter().for_each(|name| overruled.entry(name.to_lowercase()).or_default().push(at));
    }
    if overruled.is_empty() {
        return rivals;
    }
    let stands = |at: &usize| overruled.get(&entries[*at].marker().to_lowercase()).is_none_or(|by| *by == [*at]);
    let standing: Vec<usize> = rivals.iter().copied().filter(stands).collect();
    if standing.is_empty() { rivals } else { standing }
}

/// What a relative change or a comment adds to a mark.
pub fn change_of(entry: &Entry) -> Points {
    match entry.action {
        Action::Change { change, .. } | Action::Comment(Wording { change, .. }, _) => change,
        _ => Points::ZERO,
    }
}

fn answer(entry: &Entry) -> String {
    let answer = match &entry.action {
        Action::Score(_, score) => score.to_string(),
        Action::Due(due) => format!("due {due}"),
        Action::DaysLate(days) => format!("days_late = {days}"),
        Action::RosterId(id) => id.clone(),
        _ => entry.reason.clone(),
    };
    entry.by.as_ref().map_or(answer.clone(), |by| format!("{answer} by {by}"))
}
