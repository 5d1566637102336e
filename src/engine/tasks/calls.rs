//! A function that is not a search, marked on calls that the rubric spells out.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::engine::bind::Caller;
use crate::engine::cases::CallCase;
use crate::engine::checks::call::{judge, read};
use crate::engine::checks::value::CORRECT;
use crate::engine::invoke::slots::Input;
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::value::Wanted;
use crate::engine::read::values::describe;
use crate::engine::score::PartResult;
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Run, RunOf, Task};
use crate::rubric::Invalid;

const ANSWERS: [(&str, Wanted); 3] = [("value", Wanted::Any), ("number", Wanted::Number), ("boolean", Wanted::Boolean)];

struct Calls {
    cases: Vec<Arc<CallCase>>,
    wanted: Wanted,
    has_learnt: bool,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let name = spec.part.answer.as_deref().unwrap_or(ANSWERS[0].0);
    let unknown = || Invalid::unknown(spec.at("answer"), name, ANSWERS.map(|(name, _)| name));
    let (_, wanted) = ANSWERS.into_iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
    // With outputs, the answer is several values.
    let wanted = if spec.part.outputs.is_empty() { wanted } else { Wanted::Any };
    let case = |(index, call)| CallCase::of(spec, index, call).map(Arc::new);
    let cases = spec.part.calls.iter().enumerate().map(case).collect::<Result<_, _>>()?;
    Ok(boxed(Calls { cases, wanted, has_learnt: false }))
}

impl Task for Calls {
    type Case = Arc<CallCase>;
    type Answer = Option<Value>;
    /// Any other helper gives some of the same answers by chance.
    const LEAST_FIT: f64 = 0.99;

    fn main_check(&self) -> &'static str {
        CORRECT
    }

    fn cases(&self) -> &[Arc<CallCase>] {
        &self.cases
    }

    fn input(&self, case: &Arc<CallCase>) -> Input {
        case.input.clone()
    }

    fn observe(&self, caller: &mut Caller, case: Arc<CallCase>, draw: usize) -> Result<RunOf<Self>> {
        let ran = caller.run(&case.input, draw)?;
        Ok(Run::new(case, ran, |_, seen| read(seen, &caller.part.outputs)))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        judge(context, runs)
    }

    fn telling_cases(&self) -> Vec<usize> {
        (0..self.cases.len()).collect()
    }

    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        // A crash may come of Python 2. No other way of calling could explain a wrong value.
        attempt.runs.iter().position(|run| run.answer.is_none()).into_iter().collect()
    }

    fn questions(&self) -> Vec<Input> {
        if self.has_learnt { Vec::new() } else { self.cases.iter().map(|case| case.input.clone()).collect() }
    }

    fn learn(&mut self, answers: Vec<Value>) -> Result<()> {
        let useless =
            "the model solution returns nothing from any call: name the arguments that it changes in `outputs`";
        ensure!(answers.iter().any(|answer| !answer.is_null()), useless);
        for (case, answer) in self.cases.iter_mut().zip(answers) {
            let fits = self.wanted.may_be_returned(&answer);
            ensure!(fits, "the model solution gave {}, and not {}", describe(&answer), self.wanted.words());
            let is_opaque = answer.get("<type>").is_some_and(|name| name != "set" && name != "inf");
            ensure!(
                !is_opaque,
                "the model solution gave {}, which cannot be compared: use a `driver`",
                describe(&answer)
            );
            Arc::make_mut(case).expected = answer;
        }
        self.has_learnt = true;
        Ok(())
    }
}
