//! One changed line that is proven to earn a part's full marks.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::edit::without_shared_indent;
use super::{Finding, Location, Part, Points};

/// Begins the code of the finding that tells a student of their slip.
const CODE: &str = "slip-";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fix {
    pub file: String,
    /// Counted from 1. A line that is added gets this number.
    pub line: usize,
    /// The whole line as it was handed in. Empty if one is added.
    pub before: String,
    /// The whole line as it should be. Empty if it is removed. `check` leaves this out unless `shows_edit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// What the grader gives the work with the fix, without hand marks or adjustments.
    pub score: Points,
    pub kind: SlipKind,
    /// What each part that gains would earn, by its id.
    pub parts: BTreeMap<String, Points>,
    #[serde(flatten)]
    pub policy: FixPolicy,
}

/// What the rubric says of a proven slip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FixPolicy {
    /// Whether the student sees the edit.
    pub shows_edit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs_at_most: Option<Points>,
    /// Whether `costs_at_most` holds without a marker's grant.
    pub is_granted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SlipKind {
    Operator,
    Comparison,
    OffByOne,
    Constant,
    Order,
    Name,
    Method,
    Condition,
    Indentation,
    Return,
    Flow,
    Copy,
    Global,
    Statement,
    Syntax,
}

impl SlipKind {
    /// Its code, what the slip is in, and a hint that stops short of the edit.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        use SlipKind::*;
        match self {
            Operator => ("operator", "an operator", "Work this line out by hand, with the values of a small maze."),
            Comparison => ("comparison", "a comparison", "Try it with values below, at and above the boundary."),
            OffByOne => ("off-by-one", "a number", "Try the first and the last value that this line can meet."),
            Constant => ("constant", "a constant", "Say what each fixed value on this line stands for."),
            Order => ("order", "the order of things", "What comes first here, and what does the rest expect first?"),
            Name => ("name", "a name", "Print each name on this line. Does it hold what you meant?"),
            Method => ("method", "a call", "Look up exactly what each function or method on this line does."),
            Condition => ("condition", "a condition", "Say in words when this should hold, and when it does."),
            Indentation => ("indentation", "indentation", "When, and how many times, should this line run?"),
            Return => {
                ("return", "what is given back", "Follow each way through the function. What does its caller get?")
            }
            Flow => ("flow", "what runs next", "Which line runs after this one, and which should?"),
            Copy => ("copy", "a shared list", "When one of these lists changes, what else changes with it?"),
            Global => {
                ("global", "a variable's scope", "Which variables are this function's own, and which are shared?")
            }
            Statement => ("statement", "a whole statement", "Print your variables before and after this line."),
            Syntax => ("syntax", "syntax", "Read the line one character at a time."),
        }
    }

    pub fn code(self) -> String {
        format!("{CODE}{}", self.words().0)
    }

    pub fn title(self) -> String {
        format!("A one-line slip in {}", self.words().1)
    }
}

impl Finding {
    /// Whether it tells of a fix. What the slip cost is shown by the other findings.
    pub fn is_slip(&self) -> bool {
        self.code.starts_with(CODE)
    }
}

impl Fix {
    /// Such as "line 7 of maze.py". It gives nothing of the edit away.
    pub fn place(&self) -> String {
        match self.before.is_empty() {
            true => format!("a line that is missing after line {} of {}", self.line - 1, self.file),
            false => format!("line {} of {}", self.line, self.file),
        }
    }

    /// The lines of a diff, without the indentation that both share.
    pub fn diff(&self) -> Vec<(char, &str)> {
        let sides = [('-', &*self.before), ('+', self.after.as_deref().unwrap_or_default())];
        without_shared_indent(sides.into_iter().filter(|(_, text)| !text.is_empty()).collect())
    }

    /// The ids of those of `parts` that it earns full marks for.
    fn repaired<'p>(&self, parts: &'p [Part]) -> Vec<&'p str> {
        parts.iter().filter(|part| self.parts.get(&part.id) == Some(&part.max)).map(|part| &*part.id).collect()
    }

    pub(super) fn flag(&self, parts: &[Part]) -> String {
        format!(
            "One line from right: a change to {} earns full marks for PART {}.",
            self.place(),
            self.repaired(parts).join(", ")
        )
    }

    /// Tells the student as much as the rubric allows.
    pub(super) fn finding(&self, parts: &[Part], quoted: Option<Location>) -> Finding {
        let (place, ids) = (self.place(), self.repaired(parts));
        let mut message =
            format!("One change, to {place}, was tried, and it earns full marks for PART {}.", ids.join(", "));
        if self.policy.shows_edit {
            message += &format!(" {}", self.edit_in_words());
        }
        Finding {
            code: self.kind.code(),
            title: self.kind.title(),
            part: if let [only] = ids[..] { Some(only.into()) } else { None },
            message,
            hint: Some(self.kind.words().2.into()),
            location: quoted,
            ..Finding::default()
        }
    }

    fn edit_in_words(&self) -> String {
        let after = self.after.as_deref().unwrap_or_default();
        let indent = |text: &str| text.len() - text.trim_start().len();
        match after.trim() {
            "" => "Remove it.".into(),
            text if self.before.is_empty() => format!("Add this, indented by {}: {text}", indent(after)),
            text if text == self.before.trim() => {
                format!("Indent it by {}, and not by {}.", indent(after), indent(&self.before))
            }
            text => format!("It should read: {text}"),
        }
    }
}
