//! What `check` says before the marks, in every format.

use crate::report::plain::one_line;

pub struct Preface {
    /// The title of the assignment that was marked, and where its rubric is.
    pub assignment: String,
    /// What the work was free to do, if the sandbox is partial.
    pub warning: Option<String>,
}

impl Preface {
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("Assignment: {}", one_line(&self.assignment))];
        lines.extend(self.warning.iter().map(|warning| format!("Warning: {}", one_line(warning))));
        lines
    }

    /// The lines, and an empty one after them.
    pub fn text(&self) -> String {
        self.lines().join("\n") + "\n\n"
    }
}
