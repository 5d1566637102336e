//! Adds what the roster knows of a student to their marks, and says what is in doubt.

use super::matching::{Evidence, Match, why_unmatched};
use super::names;
use super::roster::Enrolled;
use crate::model::{Graded, IdKind};
use crate::text::who;

/// Returns what to warn of. `time_matters` if lateness is to be worked out from the roster's times.
pub fn enrol(graded: &mut Graded, outcome: &Match, roster: &[Enrolled], time_matters: bool) -> Vec<String> {
    let name = who(&graded.id, &graded.student);
    let &Match::Row(row, evidence) = outcome else {
        let why = why_unmatched(outcome, &graded.student, roster).unwrap_or_default();
        graded.review.push(format!("This submission {why}"));
        return vec![format!("{name} {why}")];
    };
    let row @ Enrolled { student: listed, id, line, status, .. } = &roster[row];
    let student = &mut graded.student;
    let mut doubts = Vec::new();
    graded.roster_id = (evidence == Evidence::Pinned).then(|| id.clone());
    if evidence == Evidence::Name {
        graded.notes.push(format!("Matched to {id} on the roster by name."));
    } else if evidence != Evidence::Pinned
        && !student.by_group
        && names::differ(student.name.as_deref(), listed.name.as_deref())
    {
        doubts.push(format!("{name} has the id of {} on the roster, but not the name.", who(id, listed)));
    }
    student.name = listed.name.clone().or(student.name.take());
    student.email = listed.email.clone().or(student.email.take());
    student.ids.extend(listed.ids.clone());
    student.section = listed.section.clone();
    student.group = listed.group.clone().or(student.group.take());
    student.submitted = student.submitted.or(listed.submitted);
    student.due = listed.due;

    let name = who(&graded.id, student);
    let unreadable = [
        (row.unreadable_time.as_ref().filter(|_| student.submitted.is_none()), "the time of submission"),
        (row.unreadable_due.as_ref(), "the extension or due date"),
    ];
    for (text, what) in unreadable.into_iter().filter(|_| time_matters) {
        let Some(text) = text else { continue };
        let fix = if status.is_some() { "download the worksheet in English" } else { "write it as 2026-03-09 23:59" };
        doubts.push(format!(
            "Line {line} of the roster gives {what} for {name} as \"{text}\", which is ambiguous or unreadable as a \
             date, so nothing was taken off for lateness: {fix}."
        ));
        student.submitted = None;
    }
    if let Some(status) = status {
        let state = status.state();
        if status.is_draft() {
            graded.review.push(format!("This is a draft, which was never submitted: Moodle has it as \"{state}\"."));
        } else if status.is_reopened() {
            student.submitted = None;
            graded.review.push("The attempt was reopened, so Moodle's time is not that of this work.".into());
        } else if !row.has_time() && student.platform() == Some(IdKind::Moodle) && status.is_moodles_own() {
            doubts.push(format!(
                "The worksheet has \"{state}\" for {name}, whose work is in the download. \
                 Is it older than the download, or another assignment's?"
            ));
        }
    }
    graded.review.extend(doubts.clone());
    doubts
}
