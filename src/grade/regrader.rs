//! Marks more work under the conditions of a run that has graded a class.

use anyhow::Result;

use super::{Cache, Grader, MarkedClass};
use crate::engine::CompiledRubric;
use crate::gradebook::Gradebook;
use crate::runner::Runner;
use crate::types::{Marking, Submission};

pub struct Regrader {
    pub compiled: CompiledRubric,
    pub runner: Runner,
    pub cache: Cache,
    pub jobs: usize,
}

impl Regrader {
    /// Takes what is saved, and marks the rest. The marks come in the order given.
    pub fn mark(&self, works: &[Submission]) -> Result<Vec<Marking>> {
        self.cache.load_or(&Vec::from_iter(works), |queue| match queue {
            [] => Ok(Vec::new()),
            _ => Grader::new(&self.compiled, &self.runner)?.mark_all(queue, &self.cache, self.jobs, || {}),
        })
    }

    /// A copy of the class that also has marks for every edit in `gradebook`. None if it had them all.
    pub fn with_edits(&self, marked: &MarkedClass, gradebook: &Gradebook) -> Result<Option<MarkedClass>> {
        let works = marked.unmarked_edits(gradebook)?;
        if works.is_empty() {
            return Ok(None);
        }
        let mut marked = marked.clone();
        works.iter().zip(self.mark(&works)?).for_each(|(edited, marking)| marked.add_edited(edited, marking));
        Ok(Some(marked))
    }
}
