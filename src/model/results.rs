//! The document stored as results.json.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Absent, Adjustment, Finding, Marking, Part, Points, Student, Submission};

pub const RESULTS_FORMAT: u32 = 1;

/// The marks of a class, or of one submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// The version of this format.
    pub format: u32,
    pub run: Provenance,
    /// Sorted by `id`.
    pub submissions: Vec<Graded>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<Absent>,
}

/// Everything besides the submissions that decides the marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Provenance {
    /// The version of mazegrade.
    pub grader: String,
    /// The rubric's title.
    pub title: String,
    /// A digest of the rubric in effect, less its seed.
    pub rubric: String,
    /// The seed of the mazes. Keep a private one from students.
    pub seed: u64,
    /// Such as "CPython 3.11.7".
    pub interpreter: String,
    /// The protections that the start-up probe found in force.
    pub sandbox: Vec<String>,
    /// A digest of the whole class's work, the same in every shard.
    pub inputs: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// One of `count` parts of a class, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

/// One student's marks, with the reasons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Graded {
    pub id: String,
    /// The final mark: `raw_score` plus every adjustment.
    pub score: Points,
    pub max: Points,
    pub needs_review: bool,
    /// What the work earned, before adjustments.
    pub raw_score: Points,
    pub adjustments: Vec<Adjustment>,
    pub student: Student,
    /// Why a person should look at this mark.
    pub review: Vec<String>,
    /// Which attempt and file were marked, and the like.
    pub notes: Vec<String>,
    /// One for each mistake, most useful first.
    pub findings: Vec<Finding>,
    pub parts: Vec<Part>,
    /// A digest of the files that were marked.
    pub digest: String,
    /// The Python files, the program first.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    pub path: String,
    pub text: String,
}

impl Graded {
    pub fn new(submission: &Submission, marking: Marking) -> Graded {
        let score = marking.parts.iter().map(|part| part.score).sum();
        let review = [submission.review.clone(), marking.review].concat();
        let mut sources: Vec<Source> = (submission.files.iter())
            .filter_map(|file| Some(Source { path: file.path.clone(), text: file.source()?.1.into() }))
            .collect();
        sources.sort_by_key(|source| !matches!(&submission.entry, super::Entry::Program(path) if *path == source.path));
        Graded {
            id: submission.id.clone(),
            score,
            max: marking.parts.iter().map(|part| part.max).sum(),
            needs_review: !review.is_empty(),
            raw_score: score,
            adjustments: Vec::new(),
            student: submission.student.clone(),
            review,
            notes: submission.notes.clone(),
            findings: marking.findings,
            parts: marking.parts,
            digest: submission.digest(),
            sources,
        }
    }
}
