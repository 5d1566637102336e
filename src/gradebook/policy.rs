//! What turns the grader's marks into final marks, besides the roster and the adjustments.

use std::collections::HashMap;

use crate::rubric::Rubric;
use crate::rubric::late::LatePolicy;
use crate::types::{Graded, Part, Student};

#[derive(Clone, Default)]
pub struct GradingPolicy {
    pub late: Option<LatePolicy>,
    /// Unmarked.
    pub hand_parts: Vec<Part>,
    /// Of every kind of mistake that can be waived.
    pub codes: Vec<String>,
    /// By id, those whose lateness was settled when the marks were published, as they were then.
    pub published: HashMap<String, Student>,
    /// By id, the reasons for the overrides and reviews of work that has been replaced since.
    pub earlier_reasons: HashMap<String, Vec<String>>,
}

impl GradingPolicy {
    pub fn of(rubric: &Rubric, codes: &[String]) -> GradingPolicy {
        let hand_parts = rubric.hand_parts.iter().map(|hand| hand.part.clone()).collect();
        GradingPolicy { late: rubric.late.clone(), hand_parts, codes: codes.into(), ..GradingPolicy::default() }
    }

    pub(super) fn add_hand_parts(&self, graded: &mut Graded) {
        for part in &self.hand_parts {
            graded.max = graded.max + part.max;
            let after = graded.parts.iter().position(|other| other.id > part.id);
            graded.parts.insert(after.unwrap_or(graded.parts.len()), part.clone());
        }
    }
}
