//! The `[fixes]` table: what a student is told of a proven one-line slip, and what it costs.

use serde::{Deserialize, Serialize};

use super::{Invalid, Rubric};
use crate::types::{FixPolicy, Points};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FixesRubric {
    show_edit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs_at_most: Option<Points>,
    /// Whether `costs_at_most` waits for a marker.
    needs_grant: bool,
}

impl Rubric {
    pub fn fix_policy(&self) -> FixPolicy {
        let FixesRubric { show_edit, costs_at_most, needs_grant } = self.fixes.clone().unwrap_or_default();
        FixPolicy { shows_edit: show_edit, costs_at_most, is_granted: costs_at_most.is_some() && !needs_grant }
    }
}

pub(super) fn validate(rubric: &Rubric) -> Result<(), Invalid> {
    let is_sound = rubric.fix_policy().costs_at_most.is_none_or(|cost| cost >= Points::ZERO);
    Invalid::unless(is_sound, "fixes.costs_at_most", "a cost cannot be negative")
}
