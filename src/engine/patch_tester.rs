//! Tells quickly whether a program with one line changed could earn a part's full marks. Passing here proves nothing:
//! only marking does.

use anyhow::Result;

use super::attempt::RecordedBinding;
use super::bind::Route;
use super::invoke::Invoker;
use super::part::AnyTask;
use super::spec::Spec;
use super::trial::Test;
use crate::languages::SCRIPTING;
use crate::runner::{TrialLimits, TrialOutcome};
use crate::runtime::{Invocation, LineEdit, Outline, Request, Trial};

/// A submission that has been marked, and is still open.
pub struct PatchTester<'a> {
    pub(super) invoker: Invoker<'a>,
    pub(super) parts: Vec<TestedPart<'a>>,
}

pub(super) struct TestedPart<'a> {
    spec: Spec<'a>,
    task: &'a dyn AnyTask,
    /// Those under which it ran code that can be edited.
    bindings: Vec<RecordedBinding>,
}

impl<'a> TestedPart<'a> {
    pub fn new(spec: Spec<'a>, task: &'a dyn AnyTask, mut bindings: Vec<RecordedBinding>) -> TestedPart<'a> {
        bindings.retain(|recorded| match recorded.binding.route() {
            Route::Launch(program) => program.language() == SCRIPTING,
            _ => true,
        });
        TestedPart { spec, task, bindings }
    }
}

impl PatchTester<'_> {
    pub fn outline(&self) -> &Outline {
        self.invoker.outline()
    }

    /// The names of the functions that are marked.
    pub fn functions(&self) -> Vec<String> {
        self.invoker.watched()
    }

    /// The cases of the part with this id, smallest first. None if it had no Python to run.
    pub fn cases(&self, id: &str) -> Vec<usize> {
        let part = self.parts.iter().find(|part| part.spec.part.id == id);
        let Some(RecordedBinding { sizes, .. }) = part.and_then(|part| part.bindings.first()) else {
            return Vec::new();
        };
        let mut cases: Vec<usize> = (0..sizes.len()).collect();
        cases.sort_by_key(|&case| sizes[case].0 * sizes[case].1);
        cases
    }

    pub fn test(&mut self, id: &str, test: Test, limits: TrialLimits) -> Result<TrialOutcome> {
        self.begin_trial(limits);
        let passed = match self.parts.iter().find(|part| part.spec.part.id == id) {
            Some(part) => part.task.passes(&mut self.invoker, &part.spec, &part.bindings, test)?,
            None => false,
        };
        Ok(TrialOutcome { passed, ..self.end_trial() })
    }

    /// Whether Python can read more of the file with this edit.
    pub fn mends(&mut self, edit: &LineEdit) -> Result<bool> {
        let before = self.outline().faults.iter().filter(|fault| fault.at.file == edit.file).count();
        self.begin_trial(TrialLimits {
            trial: Trial { edit: Some(edit.clone()), covers: false },
            ..TrialLimits::default()
        });
        self.invoker.run(&Request { invocation: Invocation::DEFINITIONS, ..Request::default() })?;
        Ok(self.end_trial().faults.is_some_and(|after| after < before))
    }

    fn begin_trial(&mut self, limits: TrialLimits) {
        self.invoker.forget_runs();
        *self.invoker.code.trial() = Some((limits, TrialOutcome::default()));
    }

    fn end_trial(&mut self) -> TrialOutcome {
        self.invoker.code.trial().take().map(|(_, outcome)| outcome).unwrap_or_default()
    }
}
