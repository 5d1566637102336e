//! One student's page. It is given their marks alone, and no seed, so that it is safe to send to them.

use askama::Template;

use super::{Code, Findings, Tests};
use crate::model::{Finding, Graded, Points, Provenance};
use crate::report::words;

#[derive(Template)]
#[template(path = "student.html", config = "src/report/templates/askama.toml")]
pub struct StudentPage<'a> {
    title: &'a str,
    grader: &'a str,
    interpreter: &'a str,
    graded: &'a Graded,
}

impl<'a> StudentPage<'a> {
    pub fn new(graded: &'a Graded, run: &'a Provenance) -> Self {
        let Provenance { grader, interpreter, .. } = graded.earlier_run.as_deref().unwrap_or(run);
        StudentPage { title: &run.title, grader, interpreter, graded }
    }

    /// A proven slip, or else the finding that cost the most if any cost anything, and its number.
    fn main_cause(&self) -> Option<(usize, &'a Finding)> {
        (1..)
            .zip(&self.graded.findings)
            .find(|(_, it)| !it.waived)
            .filter(|(_, it)| it.lost > Points::ZERO || it.is_slip())
    }
}

/// Each part with its criteria, as they count.
#[derive(Template)]
#[template(path = "parts.html", config = "src/report/templates/askama.toml")]
pub struct Parts<'a> {
    graded: &'a Graded,
}

impl<'a> Parts<'a> {
    pub fn of(graded: &'a Graded) -> Self {
        Parts { graded }
    }
}
