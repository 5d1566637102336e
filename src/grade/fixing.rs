//! Looks for a class's fixes: takes what is saved, and shares the rest among workers.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::grader::{guarded, share};
use super::{Cache, model_solution};
use crate::engine::CompiledRubric;
use crate::fixes::{self, Finder, Searched};
use crate::rubric::USUAL_CHALLENGE;
use crate::runner::{Runner, Worker};
use crate::types::{RawMarks, Submission};

pub struct Fixer<'a> {
    compiled: &'a CompiledRubric,
    fresh: CompiledRubric,
    runner: &'a Runner,
}

/// Those of `class` for whom a search is worth while. Copies of one piece of work stand together, and share a search.
pub fn to_search<'a>(class: &'a [Submission], marks: &[RawMarks]) -> Vec<Vec<&'a Submission>> {
    let marks: BTreeMap<&str, &RawMarks> = marks.iter().map(|raw| (&*raw.id, raw)).collect();
    let mut copies: BTreeMap<&str, Vec<&Submission>> = BTreeMap::new();
    for (work, raw) in class.iter().filter_map(|work| Some((work, *marks.get(&*work.id)?))) {
        // Marks that are kept from other conditions say nothing of what an edit would gain.
        let is_comparable = raw.earlier_run.is_none() && !raw.is_unmarked();
        if raw.fix.is_none() && is_comparable && fixes::is_worth_a_search(work, &raw.parts) {
            copies.entry(&raw.digest).or_default().push(work);
        }
    }
    let mut queue: Vec<_> = copies.into_values().collect();
    queue.sort_by_key(|copies| &copies[0].id);
    queue
}

impl<'a> Fixer<'a> {
    pub fn new(compiled: &'a CompiledRubric, runner: &'a Runner) -> Result<Fixer<'a>> {
        let reseed = || {
            let mut fresh = crate::builtin::reseeded(compiled, fixes::fresh_seed(compiled.rubric.seed))?;
            // A fix meets the challenge mazes even where students do not.
            fresh.rubric.challenge = fresh.rubric.challenge.filter(|count| *count > USUAL_CHALLENGE);
            model_solution::teach(&mut fresh, runner).map(|()| fresh)
        };
        let fresh = reseed().context("cannot look for fixes, as they are proven on mazes from a second seed")?;
        Ok(Fixer { compiled, fresh, runner })
    }

    /// Calls `done` once for each item of the queue, first for those that are saved. Stops early once that says no.
    pub fn find_all(
        &self,
        queue: &[Vec<&Submission>],
        cache: Option<&Cache>,
        jobs: usize,
        done: impl Fn(&[&Submission], &Searched) -> bool + Sync,
    ) -> Result<()> {
        let mut unsaved = Vec::new();
        for copies in queue {
            match cache.and_then(|cache| cache.load_search(copies[0])) {
                Some(searched) => _ = done(copies, &searched),
                None => unsaved.push(copies),
            }
        }
        let finder = Finder { compiled: self.compiled, fresh: &self.fresh };
        let workers = || Ok([self.runner.worker(), self.runner.worker()]);
        let find = |[sifter, prover]: &mut [Worker; 2], copies: &&Vec<&Submission>| {
            let searched = guarded(|| finder.find(sifter, prover, copies[0]))
                .with_context(|| format!("cannot look for a fix to {}", copies[0].id))?
                .unwrap_or_else(Searched::abandoned);
            cache.iter().try_for_each(|cache| cache.save_search(copies[0], &searched))?;
            anyhow::ensure!(done(copies, &searched), "the search for fixes was stopped");
            Ok(())
        };
        share(&unsaved, jobs, &mut workers()?, workers, find).map(drop)
    }
}
