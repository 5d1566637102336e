//! What people decided about a submission, as the results record it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;

/// A marker's words to the student. A deduction that comes with them is also among the adjustments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comment {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Lines>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Points>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// Some lines of the student's source, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Lines {
    pub file: String,
    pub line: usize,
    pub last_line: usize,
}

impl std::fmt::Display for Lines {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.last_line > self.line {
            true => write!(f, "{}, lines {} to {}", self.file, self.line, self.last_line),
            false => write!(f, "{}, line {}", self.file, self.line),
        }
    }
}

/// That somebody dealt with a submission's flags. It is for staff, and no student's report shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reviewed {
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The flags that it cleared.
    pub flags: Vec<String>,
}
