//! Changes a student's mark, and records which entry did so.

use super::adjustments::Entry;
use crate::types::{Adjustment, Graded, Points};

pub fn record(graded: &mut Graded, what: String, entry: &Entry, change: Points) {
    graded.adjust(Adjustment { what, reason: entry.reason.clone(), change, by: entry.by.clone() });
}
