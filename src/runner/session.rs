//! A worker, and the runs of the one submission that it holds.

use std::path::Path;

use anyhow::Result;

use super::Runner;
use super::trial::{TrialLimits, TrialOutcome};
use crate::languages::{self, Language, SCRIPTING};
use crate::runtime::{
    Allowance, Answered, BuildError, Executor, Observation, Outline, Program, Request, Supplied, Work,
};
use crate::types::File;

/// What a run counts as under `steps_per_square`, if its maze is smaller or it has none.
const FEWEST_SQUARES: usize = 100;

/// Runs one submission at a time. Keep it on the thread that made it: on Linux its processes die with that thread.
pub struct Worker<'r> {
    runner: &'r Runner,
    /// In the order of `languages::ALL`. Each is made when it is first needed.
    executors: Vec<Option<Box<dyn Executor + 'r>>>,
    /// For the staff's code that sees expected answers, with folders and processes of its own.
    apart: Option<Box<Worker<'r>>>,
}

impl Runner {
    pub fn worker(&self) -> Worker<'_> {
        Worker { runner: self, executors: languages::ALL.iter().map(|_| None).collect(), apart: None }
    }
}

impl<'r> Worker<'r> {
    /// The names of the `PROTECTIONS` that hold, found by trying to break each.
    pub fn probe(&mut self) -> Result<Vec<String>> {
        self.probe_file(&self.runner.setup.folder.canary())
    }

    /// The same, where `reading` and `writing` are tried on this file.
    pub(super) fn probe_file(&mut self, canary: &Path) -> Result<Vec<String>> {
        self.executor(SCRIPTING)?.probe(canary)
    }

    pub fn open<'w>(&'w mut self, files: &[File], entry: &str) -> Result<Session<'w, 'r>> {
        let setup = &self.runner.setup;
        let work = with_staff_files(files, entry, &setup.supplied);
        let allowance = Allowance { total_time: setup.limits.total(), ..Allowance::default() };
        let mut session =
            Session { worker: self, work, outline: Outline::default(), trial: None, steps_per_square: None, allowance };
        session.outline = session.worker.executor(SCRIPTING)?.open(&session.work, &mut session.allowance)?;
        Ok(session)
    }

    fn executor(&mut self, language: &'static dyn Language) -> Result<&mut (dyn Executor + 'r)> {
        let (runner, slot) = (self.runner, &mut self.executors[languages::place_of(language)]);
        let executor = slot.take().map_or_else(|| runner.runtime(language)?.executor(&runner.setup), Ok)?;
        Ok(&mut **slot.insert(executor))
    }
}

/// The staff's scripts are left out, as the interpreter is given those apart from the student's.
fn with_staff_files(own: &[File], entry: &str, supplied: &[Supplied]) -> Work {
    let is_replaced = |file: &&File| {
        let is_marked = file.path == entry && file.script().is_some();
        !is_marked && supplied.iter().any(|staff| staff.replaces && staff.name == file.name())
    };
    let mut files: Vec<File> = own.iter().filter(|file| !is_replaced(file)).cloned().collect();
    // A source is found in any folder, and data only at the top.
    let stands_for = |file: &File, name: &str| {
        file.path.split('/').next() == Some(name) || file.name() == name && file.source().is_some()
    };
    let is_wanted =
        |staff: &&Supplied| !SCRIPTING.owns(&staff.name) && !files.iter().any(|file| stands_for(file, &staff.name));
    let staff: Vec<&Supplied> = supplied.iter().filter(is_wanted).collect();
    files.extend(staff.iter().map(|file| File { path: file.name.clone(), bytes: file.text.clone().into() }));
    Work { files, staff: staff.iter().map(|file| file.name.clone()).collect(), entry: entry.into() }
}

/// One submission, open for running. Its processes end when this is dropped.
pub struct Session<'w, 'r> {
    worker: &'w mut Worker<'r>,
    pub work: Work,
    pub outline: Outline,
    /// While this is set, every run is a trial.
    pub trial: Option<(TrialLimits, TrialOutcome)>,
    /// While this is set, a script is stopped after so many steps for each square of its maze.
    pub steps_per_square: Option<u64>,
    pub allowance: Allowance,
}

impl<'r> Session<'_, 'r> {
    /// Gives the next part its share of the time, so that one part's loop never costs another's marks.
    pub fn begin_part(&mut self, parts_left: usize) {
        let total_time = self.allowance.total_time;
        self.allowance =
            Allowance { total_time, part_time: total_time / parts_left.max(1) as u32, ..Allowance::default() };
    }

    /// Builds the program, if its language needs that, and says why the build failed.
    pub fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        self.worker.executor(program.language())?.build_error(&self.work, program)
    }

    /// An `Err` is the grader's failure. Whatever the submission does is an `Observation`.
    pub fn run(&mut self, request: &Request, has_answered: Answered) -> Result<Observation> {
        let language = request.program().map_or(SCRIPTING, Program::language);
        let executor = self.worker.executor(language)?;
        let mut run = |request: &Request| executor.run(&self.work, request, &mut self.allowance, has_answered);
        if let Some(each) = self.steps_per_square {
            let most = each * (request.size.0 * request.size.1).max(FEWEST_SQUARES) as u64;
            return run(&Request { most_steps: Some(request.most_steps.unwrap_or(most).min(most)), ..request.clone() });
        }
        let Some((limits, outcome)) = &mut self.trial else { return run(request) };
        let request = limits.hurry(request);
        let mut seen = run(&request)?;
        outcome.note(&self.work, &request, &mut seen);
        Ok(seen)
    }

    /// Opens a program of the staff's in a sandbox that no submission has been in.
    pub fn open_apart<'s>(&'s mut self, files: &[File], entry: &str) -> Result<Session<'s, 'r>> {
        let runner = self.worker.runner;
        self.worker.apart.get_or_insert_with(|| Box::new(runner.worker())).open(files, entry)
    }
}

impl Drop for Session<'_, '_> {
    fn drop(&mut self) {
        self.worker.executors.iter_mut().flatten().for_each(|executor| executor.close());
    }
}
