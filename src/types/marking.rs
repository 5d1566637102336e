//! What a submission earned, and why it lost the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Picture, Points, Transcript};

/// The verdict on one submission's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub parts: Vec<Part>,
    pub findings: Vec<Finding>,
    pub flags: Vec<Flag>,
    /// The grader itself had trouble, so these marks are not saved for the next run.
    #[serde(skip)]
    pub is_provisional: bool,
    /// What it imports that is not installed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_libraries: Vec<String>,
}

impl Marking {
    pub fn score(&self) -> Points {
        self.parts.iter().map(|part| part.score).sum()
    }

    pub fn max(&self) -> Points {
        self.parts.iter().map(|part| part.max).sum()
    }
}

/// A reason for a person to look at a mark. The results store its sentence alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flag {
    Doubt(String),
    /// The code's syntax does not show whether it keeps a rule.
    UncheckedRule(String),
}

impl std::fmt::Display for Flag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Flag::Doubt(sentence) | Flag::UncheckedRule(sentence)) = self;
        f.write_str(sentence)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// Such as "A".
    pub id: String,
    pub score: Points,
    pub max: Points,
    pub title: String,
    /// Whether people mark it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_hand: bool,
    /// What it counts for after waivers and overrides, if any touched it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Points>,
    pub criteria: Vec<Criterion>,
    pub cases: Vec<Case>,
}

impl Part {
    pub fn counted(&self) -> Points {
        self.adjusted.unwrap_or(self.score)
    }

    /// Whether a criterion still waits for a person's mark.
    pub fn is_unfinished(&self) -> bool {
        self.criteria.iter().any(|criterion| criterion.unmarked)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Criterion {
    /// Its key in the rubric, such as "traversal".
    pub id: String,
    pub score: Points,
    pub max: Points,
    pub title: String,
    /// Whether it has no score yet: it is marked by hand, or the grader failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unmarked: bool,
    /// What it counts for after waivers and overrides, if any touched it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Points>,
    /// Who marked it by hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// What they said of their mark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Criterion {
    pub fn counted(&self) -> Points {
        self.adjusted.unwrap_or(self.score)
    }
}

/// One input that the submission was run on. A case that passed keeps no detail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Case {
    /// Such as "C4".
    pub id: String,
    /// What it tests, such as "deep backtracking, 20x35".
    pub title: String,
    /// Whether students see only its title, and what it cost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Empty if the case passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<Loss>,
    /// The whole of a right answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// The end of what the submission printed or returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// A unified diff from `expected` to `actual`, where they are alike enough for one to help.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// How the run ended, if not normally.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    #[serde(skip)]
    pub transcript: Option<Box<Transcript>>,
}

impl Case {
    pub fn passed(&self) -> bool {
        self.losses.is_empty()
    }
}

/// Marks lost to one criterion in one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Loss {
    /// The criterion's `id`.
    pub criterion: String,
    pub lost: Points,
    pub expected: String,
    pub got: String,
}

/// One mistake, however many cases show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The kind of mistake, such as "no-backtracking".
    pub code: String,
    /// The kind in a few words: the same for every student with this `code`.
    pub title: String,
    /// The part's `id`, unless the whole file is meant.
    pub part: Option<String>,
    /// May be zero, for advice.
    pub lost: Points,
    /// What happened in this submission.
    pub message: String,
    /// Where to look. Never a solution.
    pub hint: Option<String>,
    pub location: Option<Location>,
    /// The ids of the cases that show it. `message` speaks of `smallest`, or else of the first of these.
    pub cases: Vec<String>,
    /// What was wanted where `message` found something else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub got: Option<String>,
    /// The submission's own text that `got` was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_from: Option<String>,
    /// Which criteria `lost` came from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<Charge>,
    /// Whether an adjustment gives back what it cost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waived: bool,
    /// Whether it may tell something of a hidden case, so that only staff see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// A smaller maze that shows the same mistake. It is not one of the marked cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub smallest: Option<Box<Case>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduce: Option<Reproduce>,
}

/// How a student sees the case that a finding speaks of, with their own tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reproduce {
    /// The maze, or a generator's settings, as the handout writes them.
    pub input: String,
    /// For a POSIX shell, in the folder that holds their work.
    pub command: String,
}

impl Finding {
    /// Adds to what it cost.
    pub fn charge(&mut self, part: &str, criterion: &str, lost: Points) {
        self.lost = self.lost + lost;
        match self.costs.iter_mut().find(|cost| cost.part == part && cost.criterion == criterion) {
            Some(cost) => cost.lost = cost.lost + lost,
            None if lost == Points::ZERO => {}
            None => self.costs.push(Charge { part: part.into(), criterion: criterion.into(), lost }),
        }
    }
}

/// What one finding took from one criterion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Charge {
    pub part: String,
    pub criterion: String,
    pub lost: Points,
}

/// A line of the student's own source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    pub text: String,
}
