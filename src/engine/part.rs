//! One part of an assignment, whatever its form of answer, and whether it is a function or a whole program.

use anyhow::Result;
use serde_json::Value;

use super::attempt::{MarkedPart, RecordedBinding};
use super::extra::ExtraCases;
use super::invoke::Invoker;
use super::invoke::slots::{ArgumentEncoding, Input};
use super::score::PartResult;
use super::spec::Spec;
use super::task::{Fixture, Sample, Task};
use super::trial::{self, Test};
use super::{function, program, unseen};
use crate::rubric::Invalid;

/// One value of a part's `answer`.
pub struct AnswerForm {
    pub name: &'static str,
    /// Each check's name and title.
    pub checks: &'static [(&'static str, &'static str)],
    /// The keys of a part that only some forms read, and "settings" if it reads that table.
    pub options: &'static [&'static str],
    pub build: fn(&Spec) -> Result<Box<dyn AnyTask>, Invalid>,
}

/// A `Task` with its types forgotten, or a suite. The defaults are for the latter, which has no mazes.
pub trait AnyTask: Send + Sync {
    fn mark(&self, invoker: &mut Invoker, spec: &Spec, earlier: &[(&str, &PartResult)]) -> Result<MarkedPart>;
    fn questions(&self) -> Vec<Input>;
    fn learn(&mut self, answers: Vec<Value>) -> Result<()>;

    fn passes(&self, _: &mut Invoker, _: &Spec, _: &[RecordedBinding], _: Test) -> Result<bool> {
        Ok(false)
    }

    fn try_unseen(&self, _: &mut Invoker, _: &Spec, _seed: u64, _: &mut MarkedPart) -> Result<()> {
        Ok(())
    }

    fn comes_first(&self) -> bool {
        false
    }

    fn encoding(&self, _earlier: &Invoker) -> ArgumentEncoding {
        ArgumentEncoding::PLAIN
    }

    fn fixtures(&self) -> Vec<Fixture> {
        Vec::new()
    }

    fn sample(&self, _: &Sample) -> Option<Result<Fixture>> {
        None
    }
}

/// A task, with the extra mazes that have been drawn for it.
struct Erased<T: Task> {
    task: T,
    extra: ExtraCases<T::Case>,
}

pub fn boxed<T: Task + 'static>(task: T) -> Box<dyn AnyTask> {
    Box::new(Erased { task, extra: ExtraCases::default() })
}

impl<T: Task> AnyTask for Erased<T> {
    fn mark(&self, invoker: &mut Invoker, spec: &Spec, earlier: &[(&str, &PartResult)]) -> Result<MarkedPart> {
        match &spec.part.program {
            Some(name) => program::mark((&self.task, &self.extra), invoker, spec, name),
            None => function::mark((&self.task, &self.extra), invoker, spec, earlier),
        }
    }

    fn passes(&self, invoker: &mut Invoker, spec: &Spec, bindings: &[RecordedBinding], test: Test) -> Result<bool> {
        trial::passes(&self.task, invoker, spec, bindings, test)
    }

    fn try_unseen(&self, invoker: &mut Invoker, spec: &Spec, seed: u64, marked: &mut MarkedPart) -> Result<()> {
        unseen::check(&self.task, invoker, spec, seed, marked)
    }

    fn comes_first(&self) -> bool {
        self.task.comes_first()
    }

    fn encoding(&self, earlier: &Invoker) -> ArgumentEncoding {
        self.task.encoding(earlier)
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.task.fixtures()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        self.task.sample(sample)
    }

    fn questions(&self) -> Vec<Input> {
        self.task.questions()
    }

    fn learn(&mut self, answers: Vec<Value>) -> Result<()> {
        self.task.learn(answers)
    }
}
