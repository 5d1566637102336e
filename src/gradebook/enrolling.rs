//! Adds what the roster knows of a student to their marks, and says what is in doubt.

use super::adjustments::{Action, Entry};
use super::matching::{Evidence, Match, why_unmatched};
use super::names;
use super::roster::Enrolled;
use super::worksheet::Status;
use crate::text::who;
use crate::types::{Graded, IdKind};

/// What Moodle says of the work itself, which a review can clear.
pub fn flag_status(graded: &mut Graded, outcome: &Match, roster: &[Enrolled]) {
    let Match::Row(row, _) = outcome else { return };
    let row @ Enrolled { status: Some(status), .. } = &roster[*row] else { return };
    let state = status.state();
    let is_unexpected = !row.has_time() && graded.student.platform() == Some(IdKind::Moodle) && status.is_moodles_own();
    graded.review.push(match () {
        _ if status.is_draft() => format!("This is a draft, which was never submitted: Moodle has it as \"{state}\"."),
        _ if status.is_reopened() => "The attempt was reopened, so Moodle's time is not that of this work.".into(),
        _ if is_unexpected => {
            format!("The worksheet has \"{state}\" for this student. Is it older than the download, or another assignment's?")
        }
        _ => return,
    });
}

/// Returns what to warn of. `entries` are the student's, and `has_policy` says whether lateness costs anything.
pub fn enrol(
    graded: &mut Graded,
    outcome: &Match,
    roster: &[Enrolled],
    entries: &[&Entry],
    has_policy: bool,
) -> Vec<String> {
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
    let has_days = entries.iter().any(|entry| matches!(entry.action, Action::DaysLate(_)));
    let has_due = entries.iter().any(|entry| matches!(entry.action, Action::Due(_)));
    let unreadable = [
        (if student.submitted.is_none() { row.unreadable_time.as_ref() } else { None }, "the time of submission"),
        (if has_due { None } else { row.unreadable_due.as_ref() }, "the extension or due date"),
    ];
    if has_policy && !has_days {
        for (text, what) in unreadable {
            let Some(text) = text else { continue };
            let fix =
                if status.is_some() { "download the worksheet in English" } else { "write it as 2026-03-09 23:59" };
            doubts.push(format!(
                "Line {line} of the roster gives {what} for {name} as \"{text}\", which is ambiguous or unreadable as \
                 a date, so nothing was taken off for lateness: {fix}, or set `days_late` in the adjustments."
            ));
            student.submitted = None;
        }
    }
    if status.as_ref().is_some_and(Status::is_reopened) {
        student.submitted = None;
    }
    graded.review.extend(doubts.clone());
    doubts
}
