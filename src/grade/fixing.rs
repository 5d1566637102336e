//! Looks for a class's fixes: takes what is saved, and shares the rest among workers.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::marker::{guarded, share};
use super::{Cache, model_solution};
use crate::engine::Scheme;
use crate::fixes::{self, Finder, Searched};
use crate::model::{Graded, Submission};
use crate::runner::{Runner, Worker};

pub struct Fixer<'a> {
    scheme: &'a Scheme,
    fresh: Scheme,
    runner: &'a Runner,
}

/// Those of `class` for whom a search is worth while. Copies of one piece of work stand together, and share a search.
pub fn to_search<'a>(class: &'a [Submission], marks: &[Graded]) -> Vec<Vec<&'a Submission>> {
    let marks: BTreeMap<&str, &Graded> = marks.iter().map(|graded| (&*graded.id, graded)).collect();
    let mut copies: BTreeMap<&str, Vec<&Submission>> = BTreeMap::new();
    for (work, graded) in class.iter().filter_map(|work| Some((work, *marks.get(&*work.id)?))) {
        // Marks that are kept from other conditions say nothing of what an edit would gain.
        let is_comparable = graded.earlier_run.is_none() && !graded.is_unmarked();
        if graded.fix.is_none() && is_comparable && fixes::is_worth_a_search(work, &graded.parts) {
            copies.entry(&graded.digest).or_default().push(work);
        }
    }
    let mut queue: Vec<_> = copies.into_values().collect();
    queue.sort_by_key(|copies| &copies[0].id);
    queue
}

impl<'a> Fixer<'a> {
    pub fn new(scheme: &'a Scheme, runner: &'a Runner) -> Result<Fixer<'a>> {
        let reseed = || {
            let mut fresh = crate::builtin::reseeded(scheme, fixes::fresh_seed(scheme.rubric.seed))?;
            model_solution::teach(&mut fresh, runner).map(|()| fresh)
        };
        let fresh = reseed().context("cannot look for fixes, as they are proven on mazes from a second seed")?;
        Ok(Fixer { scheme, fresh, runner })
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
        let finder = Finder { scheme: self.scheme, fresh: &self.fresh };
        let workers = || Ok([self.runner.worker()?, self.runner.worker()?]);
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
