//! Shares submissions among workers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};

use super::Cache;
use crate::engine::{Scheme, overall};
use crate::model::{Entry, Graded, Marking, Provenance, RESULTS_FORMAT, Results, Submission};
use crate::runner::{self, Runner, Worker};

/// A scheme, and a sandbox that has been probed.
pub struct Marker<'a> {
    scheme: &'a Scheme,
    runner: &'a Runner,
    worker: Worker<'a>,
    /// The names of the protections in force.
    pub protections: Vec<String>,
}

impl<'a> Marker<'a> {
    pub fn new(scheme: &'a Scheme, runner: &'a Runner) -> Result<Marker<'a>> {
        let mut worker = runner.worker()?;
        Ok(Marker { scheme, runner, protections: worker.probe()?, worker })
    }

    pub fn mark(&mut self, submission: &Submission) -> Result<Marking> {
        mark(self.scheme, self.runner, &mut self.worker, submission)
    }

    /// Marks and saves each submission, calling `done` after each. The marks come in the order given.
    pub fn mark_all(
        &mut self,
        queue: &[&Submission],
        cache: &Cache,
        jobs: usize,
        done: impl Fn() + Sync,
    ) -> Result<Vec<Marking>> {
        let (scheme, runner, next) = (self.scheme, self.runner, AtomicUsize::new(0));
        let work = |worker: &mut Worker| -> Result<Vec<(usize, Marking)>> {
            let mut marked = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(submission) = queue.get(place) else { return Ok(marked) };
                let marking = mark(scheme, runner, worker, submission)?;
                cache.save(submission, &marking)?;
                marked.push((place, marking));
                done();
            }
        };
        // After a failure of the grader's own, the others finish what they hold and take no more.
        let stop = |_: &anyhow::Error| next.store(queue.len(), Ordering::Relaxed);
        let shares = thread::scope(|scope| {
            let help = || runner.worker().and_then(|mut worker| work(&mut worker)).inspect_err(stop);
            let helpers: Vec<_> = (1..jobs.min(queue.len())).map(|_| scope.spawn(help)).collect();
            let mut shares = vec![work(&mut self.worker).inspect_err(stop)];
            shares.extend(helpers.into_iter().map(|helper| helper.join().map_err(|_| anyhow!("a worker failed"))?));
            shares.into_iter().collect::<Result<Vec<_>>>()
        })?;
        let mut marked: Vec<_> = shares.into_iter().flatten().collect();
        marked.sort_by_key(|(place, _)| *place);
        Ok(marked.into_iter().map(|(_, marking)| marking).collect())
    }

    pub fn provenance(&self, inputs: String) -> Provenance {
        let rubric = &self.scheme.rubric;
        Provenance {
            grader: env!("CARGO_PKG_VERSION").into(),
            title: rubric.title.clone(),
            rubric: rubric.digest(),
            seed: rubric.seed,
            interpreter: self.runner.interpreter.name.clone(),
            compilers: self.runner.toolchains.in_use().map(|(_, installed)| installed.name.clone()).collect(),
            sandbox: self.protections.clone(),
            inputs,
            ..Provenance::default()
        }
    }

    pub fn results(&self, submissions: Vec<Graded>, inputs: String) -> Results {
        let (absent, not_downloaded) = Default::default();
        Results { format: RESULTS_FORMAT, run: self.provenance(inputs), submissions, absent, not_downloaded }
    }
}

fn mark(scheme: &Scheme, runner: &Runner, worker: &mut Worker, submission: &Submission) -> Result<Marking> {
    let attempt = || match &submission.entry {
        Entry::Unusable(why) => Ok(scheme.mark_unusable(why)),
        Entry::Program(entry) => {
            let mut marking = scheme.mark(&submission.files, entry, &mut worker.open(&submission.files, entry)?)?;
            overall::review(&mut marking, &submission.files, &runner.interpreter.name);
            Ok(marking)
        }
    };
    let bug = |_| bail!("mazegrade has a bug. Please report it, and move this submission aside to mark the others");
    let marking = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(bug);
    // A scheduler signals every process of a job, and a run that died of that has earned no mark.
    runner::check_interrupt()?;
    marking.with_context(|| format!("cannot mark {}", submission.id))
}
