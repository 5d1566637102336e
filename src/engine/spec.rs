//! One part of a rubric, as the engine is given it.

use super::invoke::slots::Slot;
use crate::rubric::{PartRubric, Rubric};

/// What a task is built from.
pub struct Spec<'a> {
    pub rubric: &'a Rubric,
    pub key: &'a str,
    pub part: &'a PartRubric,
    pub slots: &'a [Slot],
}

impl Spec<'_> {
    /// The dotted key that says what the function or the program is given.
    pub fn at_arguments(&self) -> String {
        self.part.program.as_ref().map_or_else(|| self.at("arguments"), |name| format!("programs.{name}"))
    }

    /// The dotted key of one of the part's fields.
    pub fn at(&self, field: impl std::fmt::Display) -> String {
        format!("parts.{}.{field}", self.key)
    }
}
