//! Tells quickly whether a program with one line changed could earn a part's full marks. Nothing is adapted to,
//! traced or located, and a run has few steps. Passing here proves nothing: only marking does.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::bind::{Binding, Caller, Route};
use super::choose::first_binding;
use super::invoke::Invoker;
use super::part::{AnyTask, Spec};
use super::task::{Attempt, Context, Task};
use crate::maze::Size;
use crate::model::Language;
use crate::runner::{Ending, Line, LineEdit, Load, Observation, Outline, Request, Trial};

/// What a run may take, unless the program as it was handed in needed more.
const FEWEST_STEPS: u64 = 768;
const STEPS_PER_SQUARE: u64 = 16;
/// What a run counts for before its first step.
const STEPS_PER_RUN: u64 = 1000;

/// How a part was marked.
#[derive(Clone)]
pub struct Way {
    pub binding: Binding,
    /// Of each case, as it was run.
    pub sizes: Vec<Size>,
}

impl Way {
    pub(super) fn of<T: Task>(task: &T, Attempt { binding, runs, .. }: &Attempt<T>) -> Way {
        Way { binding: binding.clone(), sizes: runs.iter().map(|run| task.input(&run.case).size).collect() }
    }

    fn can_be_edited(&self) -> bool {
        !matches!(self.binding.route(), Route::Launch(program) if program.language != Language::Python)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub case: usize,
    /// Whether the checks that need runs of their own follow it.
    pub finishes: bool,
}

/// What the runs of one test are allowed.
#[derive(Clone, Default)]
pub struct Terms {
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
    faults: Option<usize>,
}

impl Terms {
    pub(super) fn hurry(&self, request: &Request) -> Request {
        let usual = FEWEST_STEPS + STEPS_PER_SQUARE * (request.rows * request.cols) as u64;
        let most_steps = Some(usual.max(self.fewest_steps).saturating_mul(self.patience.max(1)));
        Request { trial: Some(self.trial.clone()), most_steps, ..request.clone() }
    }
}

impl Outcome {
    /// Of a test that is not worth running.
    pub fn too_heavy() -> Outcome {
        Outcome { was_heavy: true, work: u64::MAX, ..Outcome::default() }
    }

    pub(super) fn note(&mut self, request: &Request, seen: &mut Observation) {
        use Ending::*;
        let (tried, allowed) = (seen.tried.take(), request.most_steps.unwrap_or(0));
        let endings = || seen.troubles.iter().chain([&seen.ending]).chain(&seen.afterwards);
        let steps = tried.as_ref().map_or(0, |tried| tried.steps.min(allowed));
        let was_stopped = endings().any(Ending::is_endless);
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

/// A submission that has been marked, and is still open.
pub struct Sieve<'a> {
    pub(super) invoker: Invoker<'a>,
    pub(super) parts: Vec<(Spec<'a>, &'a dyn AnyTask)>,
}

impl Sieve<'_> {
    pub fn outline(&self) -> &Outline {
        self.invoker.outline()
    }

    /// The names of the functions that are marked.
    pub fn functions(&self) -> Vec<String> {
        self.invoker.watched()
    }

    /// The cases of the part with this id, smallest first. None if it had no Python to run.
    pub fn cases(&self, id: &str) -> Vec<usize> {
        let spec = self.parts.iter().find(|(spec, _)| spec.part.id == id);
        let way = spec.and_then(|(spec, _)| self.invoker.ways.get(spec.key)?.iter().find(|way| way.can_be_edited()));
        let sizes = way.map_or(&[][..], |way| &way.sizes);
        let mut cases: Vec<usize> = (0..sizes.len()).collect();
        cases.sort_by_key(|&case| sizes[case].0 * sizes[case].1);
        cases
    }

    pub fn test(&mut self, id: &str, test: Test, terms: Terms) -> Result<Outcome> {
        let Some((spec, task)) = self.parts.iter().find(|(spec, _)| spec.part.id == id) else {
            return Ok(Outcome::default());
        };
        self.invoker.begin_trial(terms);
        let passed = task.passes(&mut self.invoker, spec, test)?;
        Ok(Outcome { passed, ..self.invoker.end_trial() })
    }

    /// Whether Python can read more of the file with this edit.
    pub fn mends(&mut self, edit: &LineEdit) -> Result<bool> {
        let before = self.outline().faults.iter().filter(|fault| fault.at.file == edit.file).count();
        self.invoker
            .begin_trial(Terms { trial: Trial { edit: Some(edit.clone()), covers: false }, ..Terms::default() });
        self.invoker.run(&Request { load: Load::Definitions, ..Request::default() })?;
        Ok(self.invoker.end_trial().faults.is_some_and(|after| after < before))
    }
}

pub(super) fn passes<T: Task>(task: &T, invoker: &mut Invoker, spec: &Spec, test: Test) -> Result<bool> {
    for way in invoker.ways.get(spec.key).cloned().unwrap_or_default() {
        if way.can_be_edited() && passes_in(way, task, invoker, spec, test)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn passes_in<T: Task>(way: Way, task: &T, invoker: &mut Invoker, spec: &Spec, test: Test) -> Result<bool> {
    let Way { binding, sizes } = way;
    let (function, asked) = (invoker.function(spec.key), Binding::new(spec.slots, task.spelling_beside(invoker)));
    let mut caller =
        Caller { invoker, part: spec.part, function: function.as_ref(), binding: asked, misleading_size: None };
    // Full marks cannot be had under an adaptation that costs something.
    let is_kept = binding.is_free();
    caller.binding = if is_kept { binding } else { first_binding(task, &caller).0 };
    let usual = &task.cases()[test.case];
    let size = Some(sizes[test.case]).filter(|size| is_kept && *size != task.input(usual).size);
    let case = size.and_then(|size| task.resized(test.case, size)).unwrap_or_else(|| usual.clone());
    let runs = vec![task.observe(&mut caller, case, test.case)?];
    let card = task.judge(Context::of(&caller), &runs);
    let mut attempt = Attempt { binding: caller.binding.clone(), runs, card };
    let is_full = |attempt: &Attempt<T>| attempt.card.share(spec.part) > 1.0 - 1e-9;
    if test.finishes && is_full(&attempt) {
        task.finish(&mut caller, &mut attempt, &[])?;
    }
    Ok(is_full(&attempt))
}
