//! A marker's edit to a student's code: what it says, and what the results record of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;

/// Plain text to replace, wherever it stands in the work as it was handed in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Replacement {
    pub replace: String,
    pub with: String,
    /// None for every source file.
    pub file: Option<String>,
    /// Only where the text begins on this line.
    pub line: Option<usize>,
}

/// That the parts and the findings are those of the work with a marker's edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Edited {
    /// A digest of the files with the edit.
    pub digest: String,
    /// What the grader gave the work as it was handed in.
    pub unedited: Points,
    pub hunks: Vec<Hunk>,
}

/// Some neighbouring lines that an edit changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hunk {
    pub file: String,
    /// The first of them in the work as it was handed in, counted from 1.
    pub line: usize,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl Hunk {
    pub fn diff(&self) -> Vec<(char, &str)> {
        let before = self.before.iter().map(|text| ('-', &**text));
        without_shared_indent(before.chain(self.after.iter().map(|text| ('+', &**text))).collect())
    }
}

/// Takes the lines of a diff, each with its sign.
pub(super) fn without_shared_indent(lines: Vec<(char, &str)>) -> Vec<(char, &str)> {
    let indent = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().filter(|(_, text)| !text.is_empty()).map(|(_, text)| indent(text)).min().unwrap_or(0);
    lines.into_iter().map(|(sign, text)| (sign, text.get(shared..).unwrap_or(""))).collect()
}

impl Edited {
    /// The line of the work as it was handed in that a `line` of the edited `file` stands for.
    pub fn line_handed_in(&self, file: &str, line: usize) -> usize {
        let (mut added, mut removed) = (0, 0);
        for hunk in self.hunks.iter().filter(|hunk| hunk.file == file) {
            let Some(within) = line.checked_sub(hunk.line + added - removed) else { break };
            if within < hunk.after.len() {
                return (hunk.line + (within + 1).min(hunk.before.len())).saturating_sub(1).max(1);
            }
            (added, removed) = (added + hunk.after.len(), removed + hunk.before.len());
        }
        line + removed - added
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_the_edited_code_are_traced_back() {
        let hunk = |line, before, after| Hunk {
            file: "a.py".into(),
            line,
            before: vec![String::new(); before],
            after: vec![String::new(); after],
        };
        let hunks = vec![hunk(2, 0, 2), hunk(4, 2, 1), hunk(7, 1, 0)];
        let edited = Edited { digest: String::new(), unedited: Points::ZERO, hunks };
        assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|line| edited.line_handed_in("a.py", line)), [1, 1, 1, 2, 3, 4, 6, 8]);
        assert_eq!(edited.line_handed_in("b.py", 5), 5);
    }
}
