//! Shares submissions among workers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, anyhow};

use super::Cache;
use super::unattempted::{is_all_stubs, is_starter};
use crate::engine::{CompiledRubric, model_solution, overall};
use crate::runner::{Runner, Worker};
use crate::runtime;
use crate::similar::ModelCode;
use crate::types::{Entry, Flag, Marking, Points, Provenance, Submission};

const PANICKED: &str = "This work has no mark, because of a bug in mazegrade. Please report that. Meanwhile, set the \
                        score of each part, or the total, with an adjustment.";

/// A compiled rubric, and a sandbox that has been probed.
pub struct Grader<'a> {
    compiled: &'a CompiledRubric,
    runner: &'a Runner,
    worker: Worker<'a>,
    model: ModelCode,
    /// The names of the protections in force.
    pub protections: Vec<String>,
}

impl<'a> Grader<'a> {
    pub fn new(compiled: &'a CompiledRubric, runner: &'a Runner) -> Result<Grader<'a>> {
        let mut worker = runner.worker();
        let models = model_solution::of(&compiled.rubric).into_iter().chain(model_solution::others(&compiled.rubric));
        let model = ModelCode::new(&models.flat_map(|model| model.files).collect::<Vec<_>>());
        Ok(Grader { compiled, runner, protections: worker.probe()?, worker, model })
    }

    pub fn mark(&mut self, submission: &Submission) -> Result<Marking> {
        let marking = mark(self.compiled, self.runner, &self.model, &mut self.worker, submission)?;
        marking.with_context(|| format!("cannot mark {}: mazegrade has a bug. Please report it", submission.id))
    }

    /// Marks and saves each submission, calling `done` after each. The marks come in the order given.
    pub fn mark_all(
        &mut self,
        queue: &[&Submission],
        cache: &Cache,
        jobs: usize,
        done: impl Fn() + Sync,
    ) -> Result<Vec<Marking>> {
        let (compiled, runner, model) = (self.compiled, self.runner, &self.model);
        let work = |worker: &mut Worker, submission: &&Submission| {
            let marking =
                mark(compiled, runner, model, worker, submission)?.unwrap_or_else(|| compiled.leave_unmarked(PANICKED));
            cache.save(submission, &marking)?;
            done();
            Ok(marking)
        };
        share(queue, jobs, &mut self.worker, || Ok(runner.worker()), work)
    }

    pub fn provenance(&self, inputs: String) -> Provenance {
        let rubric = &self.compiled.rubric;
        Provenance {
            grader: env!("CARGO_PKG_VERSION").into(),
            title: rubric.title.clone(),
            rubric: rubric.digest(),
            seed: rubric.seed,
            interpreter: self.runner.interpreter().name.clone(),
            compilers: self.runner.compilers().map(|(_, installed)| installed.name.clone()).collect(),
            sandbox: self.protections.clone(),
            inputs,
            ..Provenance::default()
        }
    }
}

fn mark(
    compiled: &CompiledRubric,
    runner: &Runner,
    model: &ModelCode,
    worker: &mut Worker,
    submission: &Submission,
) -> Result<Option<Marking>> {
    let attempt = || match &submission.entry {
        Entry::Unusable(why) => Ok(compiled.mark_unusable(why)),
        Entry::Unread => Ok(compiled.leave_unmarked(PANICKED)),
        Entry::Program(_) if is_starter(submission, &compiled.rubric.programs) => Ok(compiled.mark_unattempted()),
        Entry::Program(entry) => {
            let files = &submission.files;
            let mut marking = match submission.is_resubmission {
                true => compiled.mark_resubmission(files, entry, &mut worker.open(files, entry)?)?,
                false => compiled.mark(files, entry, &mut worker.open(files, entry)?)?,
            };
            if marking.score() > Points::ZERO
                && marking.score() < marking.max()
                && is_all_stubs(submission, &compiled.rubric.programs)
            {
                return Ok(compiled.mark_unattempted());
            }
            overall::review(&mut marking, &submission.files, runner);
            if let Some(file) = model.copied_in(&submission.files) {
                let why = format!(
                    "Apart from names, comments and layout, its code is nearly that of {file} in the model solution."
                );
                marking.flags.push(Flag::Doubt(why));
            }
            Ok(marking)
        }
    };
    guarded(attempt).with_context(|| format!("cannot mark {}", submission.id))
}

/// One submission's work, whose outcome counts only if nothing interrupted it. None if it panicked.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).ok().transpose();
    // A scheduler signals every process of a job, and a run that died of that has earned no mark.
    runtime::check_interrupt()?;
    outcome
}

/// Does `work` on each item, in up to `jobs` threads. This one has `own`, and each other `hire`s its own worker.
pub(super) fn share<W, I: Sync, T: Send>(
    queue: &[I],
    jobs: usize,
    own: &mut W,
    hire: impl Fn() -> Result<W> + Sync,
    work: impl Fn(&mut W, &I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take = |worker: &mut W| -> Result<Vec<(usize, T)>> {
        let mut done = Vec::new();
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = queue.get(place) else { return Ok(done) };
            done.push((place, work(worker, item)?));
        }
    };
    // After a failure of the grader's own, the others finish what they hold and take no more.
    let stop = |_: &anyhow::Error| next.store(queue.len(), Ordering::Relaxed);
    let shares = thread::scope(|scope| {
        let help = || hire().and_then(|mut worker| take(&mut worker)).inspect_err(stop);
        let helpers: Vec<_> = (1..jobs.min(queue.len())).map(|_| scope.spawn(help)).collect();
        let mut shares = vec![take(own).inspect_err(stop)];
        shares.extend(helpers.into_iter().map(|helper| helper.join().map_err(|_| anyhow!("a worker failed"))?));
        shares.into_iter().collect::<Result<Vec<_>>>()
    })?;
    let mut done: Vec<_> = shares.into_iter().flatten().collect();
    done.sort_by_key(|(place, _)| *place);
    Ok(done.into_iter().map(|(_, outcome)| outcome).collect())
}
