//! Runs one case of a program that has one line changed. Nothing is adapted to, traced or located, and a run has few
//! steps.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::Result;

use super::attempt::RecordedBinding;
use super::bind::{Binding, Caller};
use super::choose::first_binding;
use super::invoke::{Invoker, Runnable};
use super::spec::Spec;
use super::task::{Attempt, Context, Task};
use crate::runtime::{Answered, BuildError, Line, Observation, Outline, Program, Request, Termination, Trial, Work};
use crate::types::File;

/// What a run may take, unless the program as it was handed in needed more.
const FEWEST_STEPS: u64 = 768;
const STEPS_PER_SQUARE: u64 = 16;
/// What a run counts for before its first step.
const STEPS_PER_RUN: u64 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub case: usize,
    /// Whether the checks that need runs of their own follow it.
    pub finishes: bool,
}

/// What the runs of one test are allowed.
#[derive(Clone, Default)]
pub struct TrialLimits {
    pub trial: Trial,
    pub fewest_steps: u64,
    /// Multiplies the steps.
    pub patience: u64,
}

/// What came of one test.
#[derive(Clone, Default)]
pub struct Outcome {
    pub passed: bool,
    /// The work done, in steps. A run that was stopped counts for all that it was allowed, whatever stopped it.
    pub work: u64,
    /// The most steps of a run that ended by itself.
    pub longest: u64,
    /// Whether a run was still going when its steps ran out.
    pub was_cut_short: bool,
    /// Whether a run met a limit on time or memory, which steps do not measure.
    pub was_heavy: bool,
    pub lines: BTreeMap<String, BTreeSet<usize>>,
    pub crashed_at: Option<Line>,
    /// How many syntax errors the edited file has.
    pub(super) faults: Option<usize>,
}

impl TrialLimits {
    fn hurry(&self, request: &Request) -> Request {
        let usual = FEWEST_STEPS + STEPS_PER_SQUARE * (request.size.0 * request.size.1) as u64;
        let most_steps = Some(usual.max(self.fewest_steps).saturating_mul(self.patience.max(1)));
        Request { trial: Some(self.trial.clone()), most_steps, ..request.clone() }
    }
}

impl Outcome {
    /// Of a test that is not worth running.
    pub fn too_heavy() -> Outcome {
        Outcome { was_heavy: true, work: u64::MAX, ..Outcome::default() }
    }

    fn note(&mut self, request: &Request, seen: &mut Observation) {
        use Termination::*;
        let (tried, allowed) = (seen.tried.take(), request.most_steps.unwrap_or(0));
        let endings = || seen.troubles.iter().chain([&seen.ending]).chain(&seen.program().afterwards);
        let steps = tried.as_ref().map_or(0, |tried| tried.steps.min(allowed));
        let was_stopped = endings().any(Termination::is_endless);
        self.work += STEPS_PER_RUN + if was_stopped { allowed } else { steps };
        self.longest = self.longest.max(if was_stopped { 0 } else { steps });
        self.was_cut_short |= endings().any(|it| matches!(it, Steps { .. }));
        self.was_heavy |= endings().any(|it| {
            matches!(it, Cpu { .. } | Slow { .. } | SlowSetup | Blocked | Memory | Died | Threads | Scratch | Garbled)
        });
        if let Raised { at, .. } = &seen.ending {
            self.crashed_at = self.crashed_at.take().or(at.clone());
        }
        self.faults = tried.as_ref().map(|tried| tried.faults);
        for (file, lines) in tried.into_iter().flat_map(|tried| tried.lines) {
            self.lines.entry(file).or_default().extend(lines);
        }
    }
}

/// The trial that is under way, if one is, and what has come of it so far.
pub(super) type CurrentTrial = Rc<RefCell<Option<(TrialLimits, Outcome)>>>;

/// A submission whose every run is a trial, for as long as one is under way.
pub struct Patchable<'a> {
    code: &'a mut dyn Runnable,
    pub(super) trial: CurrentTrial,
}

impl<'a> Patchable<'a> {
    pub fn new(code: &'a mut dyn Runnable) -> Patchable<'a> {
        Patchable { code, trial: CurrentTrial::default() }
    }
}

impl Runnable for Patchable<'_> {
    fn run_until(&mut self, request: &Request, has_answered: Answered) -> Result<Observation> {
        let Some((limits, outcome)) = &mut *self.trial.borrow_mut() else {
            return self.code.run_until(request, has_answered);
        };
        let request = limits.hurry(request);
        let mut seen = self.code.run_until(&request, has_answered)?;
        outcome.note(&request, &mut seen);
        Ok(seen)
    }

    fn outline(&self) -> &Outline {
        self.code.outline()
    }

    fn work(&self) -> &Work {
        self.code.work()
    }

    fn begin_part(&mut self, parts_left: usize) {
        self.code.begin_part(parts_left);
    }

    fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        self.code.build_error(program)
    }

    fn open_apart<'s>(&'s mut self, files: &'s [File], entry: &'s str) -> Result<Box<dyn Runnable + 's>> {
        self.code.open_apart(files, entry)
    }
}

pub fn passes<T: Task>(
    task: &T,
    invoker: &mut Invoker,
    spec: &Spec,
    bindings: &[RecordedBinding],
    test: Test,
) -> Result<bool> {
    for recorded in bindings {
        if passes_under(recorded, task, invoker, spec, test)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn passes_under<T: Task>(
    recorded: &RecordedBinding,
    task: &T,
    invoker: &mut Invoker,
    spec: &Spec,
    test: Test,
) -> Result<bool> {
    let RecordedBinding { binding, sizes } = recorded.clone();
    let (function, asked) = (invoker.function(spec.key), Binding::new(spec.slots, task.encoding(invoker)));
    let mut caller =
        Caller { invoker, part: spec.part, function: function.as_ref(), binding: asked, misleading_size: None };
    // Full marks cannot be had under an adaptation that costs something.
    let is_kept = binding.is_free();
    caller.binding = if is_kept { binding } else { first_binding(task, &caller).0 };
    let usual = &task.cases()[test.case];
    let size = Some(sizes[test.case]).filter(|size| is_kept && *size != task.input(usual).size);
    let case = size.and_then(|size| task.resized(test.case, size)).unwrap_or_else(|| usual.clone());
    let runs = vec![task.observe(&mut caller, case, test.case)?];
    let result = task.judge(Context::of(&caller), &runs);
    let mut attempt = Attempt { binding: caller.binding.clone(), runs, result };
    let is_full = |attempt: &Attempt<T>| attempt.result.share(spec.part) > 1.0 - 1e-9;
    if test.finishes && is_full(&attempt) {
        task.finish(&mut caller, &mut attempt, &[])?;
    }
    Ok(is_full(&attempt))
}
