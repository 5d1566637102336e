//! One student's page. It is given their marks alone, and no seed, so that it is safe to send to them.

use askama::Template;

use super::edit::Edit;
use super::{Code, Findings, Tests};
use crate::languages::{self, SCRIPTING};
use crate::report::words;
use crate::types::{Graded, Provenance};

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

    fn has_script(&self) -> bool {
        self.graded
            .sources
            .iter()
            .all(|source| languages::of(&source.path).is_none_or(|language| language == SCRIPTING))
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
