//! One part of a rubric, as the engine is given it.

use super::cases::growth::Growth;
use super::invoke::slots::Slot;
use crate::rubric::{Invalid, PartRubric, Rubric};

/// What a task is built from.
pub struct Spec<'a> {
    pub rubric: &'a Rubric,
    pub key: &'a str,
    pub part: &'a PartRubric,
    pub slots: &'a [Slot],
    /// What `efficient` is judged on, if it has marks. None while the task is being built.
    pub growth: Option<&'a Growth>,
}

impl Spec<'_> {
    /// The dotted key that says what the function or the program is given.
    pub fn at_arguments(&self) -> String {
        self.part.program.as_ref().map_or_else(|| self.at("arguments"), |name| format!("programs.{name}"))
    }

    /// A check that no case tests would be given away. `needed` completes "some case needs".
    pub fn require_tested(&self, check: &str, is_tested: bool, needed: &str) -> Result<(), Invalid> {
        let message = format!("`{check}` has marks, so some case needs {needed}");
        Invalid::unless(is_tested || !self.part.has_marks_for(check), self.at("cases"), message)
            .map_err(|invalid| Invalid { untested: Some(Box::new((self.key.into(), check.into()))), ..invalid })
    }

    /// The dotted key of one of the part's fields.
    pub fn at(&self, field: impl std::fmt::Display) -> String {
        format!("parts.{}.{field}", self.key)
    }
}
