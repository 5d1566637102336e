//! Where the rubric's deadlines and the roster disagree.

use super::MOST_NAMED;
use super::roster::Enrolled;
use crate::rubric::late::LatePolicy;
use crate::text::{listing_of, who};

pub fn warnings(policy: &LatePolicy, roster: &[Enrolled]) -> Vec<String> {
    let about = |what: &str, fits: &dyn Fn(&Enrolled) -> bool| {
        let names: Vec<String> = roster.iter().filter(|row| fits(row)).map(|row| who(&row.id, &row.student)).collect();
        (!names.is_empty()).then(|| format!("{what}: {}.", listing_of(&names, MOST_NAMED)))
    };
    let is_due_sooner =
        |row: &Enrolled| row.student.due.is_some_and(|due| policy.is_before(due, policy.due_for(&row.student)));
    let is_late_only_here = |row @ Enrolled { student, .. }: &Enrolled| {
        let due = policy.extension(student).unwrap_or(policy.due_for(student));
        let is_late = student.submitted.is_some_and(|time| policy.days_late(time, due) > 0);
        is_late && row.unreadable_due.is_none() && row.status.as_ref().is_some_and(|status| status.is_on_time())
    };
    let unused = policy.sections().filter(|section| !roster.iter().any(|row| row.student.is_in_section(section)));
    unused
        .map(|section| format!("The rubric has a deadline for section \"{section}\", but the roster has nobody in it."))
        .chain(about("The roster's deadline is earlier than the rubric's, which was used, for", &is_due_sooner))
        .chain(about(
            "Late by the rubric, but not by Moodle, so check the deadline and the time zone",
            &is_late_only_here,
        ))
        .collect()
}
