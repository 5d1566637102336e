//! What a regrade compares its marks with.

use serde::Deserialize;

use crate::types::{Absent, Finding, Graded, Provenance, RESULTS_FORMAT, Results};

#[derive(Deserialize)]
struct Earlier {
    format: u32,
    run: Provenance,
    submissions: Vec<Bare>,
    #[serde(default)]
    absent: Vec<Absent>,
    #[serde(default)]
    not_downloaded: Vec<Absent>,
}

/// The evidence is most of the results' size, so each student's is dropped as soon as it is read.
#[derive(Deserialize)]
#[serde(from = "Graded")]
struct Bare(Graded);

impl From<Graded> for Bare {
    fn from(mut graded: Graded) -> Bare {
        graded.take_evidence();
        let bare = |finding: &Finding| Finding { code: finding.code.clone(), lost: finding.lost, ..Finding::default() };
        graded.findings = graded.findings.iter().map(bare).collect();
        Bare(graded)
    }
}

/// The marks in a results.json, without the evidence. None if it cannot be read.
pub fn marks_in(json: &[u8]) -> Option<Results> {
    let Earlier { format, run, submissions, absent, not_downloaded } = serde_json::from_slice(json).ok()?;
    let submissions = submissions.into_iter().map(|Bare(graded)| graded).collect();
    (format == RESULTS_FORMAT).then_some(Results { format, run, submissions, absent, not_downloaded })
}
