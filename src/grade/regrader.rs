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
        let saved: Vec<Option<Marking>> = works.iter().map(|work| self.cache.load(work)).collect();
        let queue: Vec<&Submission> =
            works.iter().zip(&saved).filter(|(_, saved)| saved.is_none()).map(|pair| pair.0).collect();
        let mut fresh = match queue.is_empty() {
            true => Vec::new().into_iter(),
            false => {
                Grader::new(&self.compiled, &self.runner)?.mark_all(&queue, &self.cache, self.jobs, || {})?.into_iter()
            }
        };
        Ok(saved.into_iter().filter_map(|saved| saved.or_else(|| fresh.next())).collect())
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
