//! Limits what a proven one-line slip costs.

use super::adjustments::{Action, Entry, Target};
use crate::types::{Adjustment, Graded, Points};

/// In the `what` of the adjustment.
pub const SLIP: &str = "One-line slip";

pub fn slip_reason(cost: Points) -> String {
    format!("One line was wrong, and the marks lost to that are limited to {cost}")
}

/// Comes after waivers and overrides, so that nothing is given back twice. A part that a marker has set stays so.
pub fn limit_slip(graded: &mut Graded, entries: &[&Entry]) {
    let Some(fix) = &graded.fix else { return };
    let sets = |entry: &&Entry, id: &str| match &entry.action {
        Action::Score(Target::Part(part), _) => part.eq_ignore_ascii_case(id),
        _ => false,
    };
    let is_set = |id: &String| entries.iter().any(|entry| sets(entry, id));
    let (policy, is_decided) = (fix.policy, fix.parts.keys().any(is_set));
    if is_decided {
        return graded.clear_fix_flag();
    }
    let (Some(cost), true) = (policy.costs_at_most, policy.is_granted) else { return };
    let mut change = Points::ZERO;
    for (id, score) in graded.with_slip_costing(cost) {
        for part in graded.parts.iter_mut().filter(|part| part.id == id) {
            (change, part.adjusted) = (change + score - part.counted(), Some(score));
        }
    }
    if change > Points::ZERO {
        graded.adjust(Adjustment { what: SLIP.into(), reason: slip_reason(cost), change, by: None });
    }
}
