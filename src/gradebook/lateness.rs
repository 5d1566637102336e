//! What lateness costs one student, after any extension.

use super::adjustments::{Action, Entry};
use super::recording::record;
use crate::rubric::late::LatePolicy;
use crate::types::{Adjustment, Graded, Points};

pub fn apply(graded: &mut Graded, entries: &[&Entry], policy: &LatePolicy) {
    let (mut due, mut days, mut ruling) = (policy.due_for(&graded.student), None, None);
    let is_ruled = entries.iter().any(|entry| matches!(entry.action, Action::Due(_) | Action::DaysLate(_)));
    if let Some(extended) = policy.extension(&graded.student)
        && !is_ruled
    {
        due = extended;
        let (what, reason) =
            (format!("Due date moved to {}", policy.local(due)), "By an extension or an override".into());
        graded.adjust(Adjustment { what, reason, change: Points::ZERO, by: None });
    }
    for entry in entries {
        match entry.action {
            Action::Due(extended) => {
                due = extended;
                record(graded, format!("Due date moved to {}", policy.local(due)), entry, Points::ZERO);
            }
            Action::DaysLate(given) => (days, ruling) = (Some(given), Some(entry)),
            _ => {}
        }
    }
    let submitted = graded.student.submitted;
    let Some(days) = days.or_else(|| Some(policy.days_late(submitted?, due))) else {
        // The platform's flag was for the deadline that has since been moved.
        if graded.student.late == Some(true) && (is_ruled || policy.extension(&graded.student).is_some()) {
            graded.student.late = Some(false);
        } else if graded.student.late == Some(true) {
            let doubt = "The platform calls this late but gives no time, so nothing was taken off.";
            graded.review.push(format!("{doubt} Set `days_late` in the adjustments file."));
        }
        return;
    };
    graded.student.late = Some(days > 0);
    let what = match days {
        0 => "Counted as on time".into(),
        1 => "1 day late".into(),
        _ => format!("{days} days late"),
    };
    let reason = match (ruling, submitted) {
        (Some(entry), _) => entry.reason.clone(),
        (None, Some(time)) if days > 0 => {
            format!("Handed in {}, due {}. {}", policy.local(time), policy.local(due), policy.rule())
        }
        _ => return,
    };
    let change = Points::ZERO - policy.penalty(days, graded.score, graded.max);
    graded.adjust(Adjustment { what, reason, change, by: ruling.and_then(|entry| entry.by.clone()) });
}
