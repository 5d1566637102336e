//! A quick run of a program with one line changed, or of the program as it is to see which lines run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A run that gets no second chance, and uses none of the submission's time.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trial {
    pub edit: Option<LineEdit>,
    /// Whether to fill in `Tried::lines`, which is slow.
    pub covers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct LineEdit {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Whether the line that is there goes.
    pub removes: bool,
    /// What is put at that place.
    pub text: Option<String>,
}

impl LineEdit {
    pub fn apply(&self, source: &str) -> String {
        let mut lines: Vec<&str> = source.split('\n').collect();
        let at = (self.line - 1).min(lines.len());
        let end = (at + usize::from(self.removes)).min(lines.len());
        lines.splice(at..end, self.text.as_deref());
        lines.join("\n")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Tried {
    pub steps: u64,
    /// Those that ran, by file.
    pub lines: BTreeMap<String, Vec<usize>>,
    /// How many pieces of the edited file have a syntax error.
    pub faults: usize,
}
