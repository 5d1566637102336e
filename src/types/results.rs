//! The document stored as results.json.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Absent, Adjustment, Comment, Edited, Finding, Fix, Part, Points, Reviewed, Student};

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
    /// Those who handed in work that the download lacks, such as an attempt that has since been reopened.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_downloaded: Vec<Absent>,
}

impl Results {
    pub fn new(run: Provenance, submissions: Vec<Graded>) -> Results {
        Results { format: RESULTS_FORMAT, run, submissions, absent: Vec::new(), not_downloaded: Vec::new() }
    }

    /// Each list with an anchor, and a heading that claims no more than is known.
    pub fn lists_without_work(&self) -> [(&'static str, &'static str, &[Absent]); 2] {
        let is_in_doubt = self.absent.iter().any(|absent| absent.score.is_none() && absent.reason.is_some());
        [
            ("absent", if is_in_doubt { "No work found" } else { "Nothing handed in" }, &self.absent),
            ("not-downloaded", "Handed in, but not in this download", &self.not_downloaded),
        ]
    }

    /// Everyone on the roster for whom no work was marked.
    pub fn without_work(&self) -> impl Iterator<Item = &Absent> {
        self.absent.iter().chain(&self.not_downloaded)
    }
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
    /// The seed of the mazes. Keep a private one from students: `check` leaves it out.
    #[serde(default)]
    pub seed: u64,
    /// Such as "CPython 3.11.7".
    pub interpreter: String,
    /// The compilers that the class needed, such as "gcc 12.2.0".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub compilers: Vec<String>,
    /// The protections that the start-up probe found in force.
    pub sandbox: Vec<String>,
    /// A digest of the whole class's work, the same in every shard.
    pub inputs: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The rubric's `[late]` table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<serde_json::Value>,
}

impl Provenance {
    /// What differs that could make the same work earn another mark.
    pub fn differences(&self, other: &Provenance) -> Vec<&'static str> {
        let causes = [
            ("rubric", self.rubric != other.rubric),
            ("seed", self.seed != other.seed),
            ("interpreter", self.interpreter != other.interpreter),
            ("version of mazegrade", self.grader != other.grader),
            ("sandbox", self.sandbox != other.sandbox),
        ];
        causes.into_iter().filter(|(_, changed)| *changed).map(|(name, _)| name).collect()
    }
}

/// One of `count` parts of a class, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

/// One student's marks, with the reasons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Graded {
    pub id: String,
    /// The final mark: `raw_score` plus every adjustment.
    pub score: Points,
    pub max: Points,
    pub needs_review: bool,
    /// Whether a part still lacks a score, so that `score` is not final: it is marked by hand, or the grader failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// What the work earned, hand marks included, before adjustments.
    pub raw_score: Points,
    pub adjustments: Vec<Adjustment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    pub student: Student,
    /// The student on the roster that an adjustment gives this submission to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roster_id: Option<String>,
    /// Why a person should look at this mark.
    pub review: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reviewed: Vec<Reviewed>,
    /// What the last run would have given, had the marks not been published.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub would_be: Option<Points>,
    /// The run that marked it, if that was under other conditions than the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_run: Option<Box<Provenance>>,
    /// Which attempt and file were marked, and the like.
    pub notes: Vec<String>,
    /// One for each mistake, most useful first.
    pub findings: Vec<Finding>,
    /// One changed line that earns a part's full marks, if that was looked for and found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// A marker's edit, with which the parts and the findings were marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edited: Option<Edited>,
    pub parts: Vec<Part>,
    /// A digest of the files that were handed in.
    pub digest: String,
    /// The source files, the program first.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    pub path: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prose: Vec<Prose>,
}

/// A Markdown cell of the notebook that a source was taken from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prose {
    /// How many of the source's lines come before it.
    pub after_line: usize,
    pub markdown: String,
}

impl Graded {
    /// Whether the grader failed on it, and nobody has set its marks since.
    pub fn is_unmarked(&self) -> bool {
        self.unfinished
            && self.parts.iter().any(|part| !part.by_hand && part.is_unfinished() && part.adjusted.is_none())
    }

    pub fn adjust(&mut self, adjustment: Adjustment) {
        self.score = self.score + adjustment.change;
        self.adjustments.push(adjustment);
    }

    /// The finding to put right first, with its number, which counts from 1. That is a proven slip, or else the first of
    /// the kind of mistake that cost the most. One that is waived, or that cost nothing, is never it.
    pub fn main_finding(&self) -> Option<(usize, &Finding)> {
        let counted = || self.findings.iter().enumerate().filter(|(_, finding)| !finding.waived);
        let cost_of =
            |code: &str| counted().filter(|(_, other)| other.code == code).map(|(_, other)| other.lost).sum::<Points>();
        let costly = counted().filter(|(_, finding)| finding.is_slip() || finding.lost > Points::ZERO);
        let (place, finding) = costly.rev().max_by_key(|(_, finding)| (finding.is_slip(), cost_of(&finding.code)))?;
        Some((place + 1, finding))
    }

    /// What the grader gave the work as it is, which is what a fix's `score` compares with.
    pub fn score_unfixed(&self) -> Points {
        self.parts.iter().filter(|part| !part.by_hand).map(|part| part.score).sum()
    }

    pub fn clear_fix_flag(&mut self) {
        let own = self.fix.as_ref().map(|fix| fix.flag(&self.parts));
        self.review.retain(|flag| Some(flag) != own.as_ref());
        self.needs_review = !self.review.is_empty();
    }

    /// What each part counts for if the slip costs at most `cost`, where that is more than it counts for now.
    pub fn with_slip_costing(&self, mut cost: Points) -> Vec<(String, Points)> {
        let mut raised = Vec::new();
        for part in &self.parts {
            let Some(&fixed) = self.fix.as_ref().and_then(|fix| fix.parts.get(&part.id)) else { continue };
            let gain = (fixed - part.counted()).max(Points::ZERO);
            let charged = cost.min(gain);
            cost = cost - charged;
            raised.extend((charged < gain).then(|| (part.id.clone(), fixed - charged)));
        }
        raised
    }
}
