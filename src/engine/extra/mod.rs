//! Mazes besides the rubric's cases, which are the same for every student. They test what is said of the work:
//! `challenge` tests its full marks, and `shrink` finds the smallest maze that shows each mistake.

mod challenge;
mod shrink;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::attempt::judge_with_traces;
use super::bind::Caller;
use super::invoke::Trust;
use super::locate::locate;
use super::score::{CaseMarks, PartResult};
use super::spec::Spec;
use super::task::{Attempt, Context, Redraw, RunOf, Task, redraw_all};
use super::transcript;
use super::{hidden, reproduce};
use crate::languages::SCRIPTING;
use crate::maze::{Random, Size};
use crate::runtime::Termination;
use crate::types::digest;

/// Which extra maze is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wanted {
    /// The place of the rubric's case that it is like.
    like: usize,
    size: Size,
    number: usize,
}

/// Each is drawn for the first student who needs it. None where it cannot be drawn.
pub struct ExtraCases<C>(Mutex<HashMap<Wanted, Option<C>>>);

impl<C> Default for ExtraCases<C> {
    fn default() -> Self {
        ExtraCases(Mutex::default())
    }
}

/// Puts extra mazes to one student's code, in the way that it was marked.
struct Trying<'t, 'c, 'i, T: Task> {
    task: &'t T,
    drawn: &'t ExtraCases<T::Case>,
    spec: &'t Spec<'t>,
    caller: &'t mut Caller<'c, 'i>,
}

/// The last steps in marking a part, once its own cases have been judged.
pub fn conclude<T: Task>(
    (task, drawn): (&T, &ExtraCases<T::Case>),
    caller: &mut Caller,
    spec: &Spec,
    Attempt { mut runs, mut result, .. }: Attempt<T>,
) -> Result<PartResult> {
    reproduce::attach(task, caller, &runs, &mut result)?;
    let is_search = T::TRACES && !caller.binding.is_own_program() && result.cases.len() >= runs.len();
    let before = caller.invoker.step_aside();
    let mut trying = Trying { task, drawn, spec, caller };
    if is_search {
        trying.challenge(&mut runs, &mut result)?;
    }
    if trying.caller.invoker.keeps_transcripts {
        transcript::attach(task, trying.caller, &runs, &mut result)?;
    }
    let open = hidden::conceal(task, Context::of(trying.caller), runs, &mut result);
    if is_search && trying.caller.invoker.trust == Trust::Student {
        trying.shrink(open, &mut result)?;
    }
    caller.invoker.come_back(before);
    Ok(result)
}

impl<T: Task> Trying<'_, '_, '_, T> {
    /// Whether each run starts a process, and so takes many times as long.
    fn is_slow(&self) -> bool {
        self.spec.part.check.is_some() || self.caller.function.is_none_or(|function| function.language() != SCRIPTING)
    }

    fn size_of(&self, run: &RunOf<T>) -> Size {
        self.task.input(&run.case).size
    }

    /// Those that can be drawn, each with the place of the case that it is like.
    fn draw(&mut self, wanted: &[Wanted]) -> Result<Vec<(usize, T::Case)>> {
        let mut drawn = self.drawn.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<Wanted> = wanted.iter().copied().filter(|one| !drawn.contains_key(one)).collect();
        let request = |&Wanted { like, size: size @ (rows, cols), number }: &Wanted| {
            let name = digest([format!("{} {like} {rows} {cols} {number}", self.spec.key).as_bytes()]);
            let random = Random::on_stream(self.spec.rubric.seed, u64::from_str_radix(&name[..16], 16)?);
            Ok(Redraw { index: like, size, random, needs_trap: false })
        };
        let requests = new.iter().map(request).collect::<Result<_>>()?;
        drawn.extend(new.into_iter().zip(redraw_all(self.task, self.caller.invoker, self.spec, requests)?));
        Ok(wanted.iter().filter_map(|one| Some((one.like, drawn.get(one)?.clone()?))).collect())
    }

    /// The run, unless it is right. Nor is there one if the clock had a say.
    fn doubtful_run(&mut self, like: usize, case: T::Case) -> Result<Option<RunOf<T>>> {
        let run = self.task.observe(self.caller, case, like)?;
        let is_sure = !matches!(
            run.ending(),
            Termination::Skipped | Termination::Trouble { .. } | Termination::Cpu { .. } | Termination::Blocked
        );
        let passed = self.task.judge(Context::of(self.caller), std::slice::from_ref(&run)).passed();
        Ok((is_sure && !passed).then_some(run))
    }

    /// Judges `run`, which is called `id`, beside the `others`, since they show what the code's habits are.
    fn judge_beside(&mut self, others: &mut Vec<RunOf<T>>, run: RunOf<T>, id: &str) -> Result<(RunOf<T>, CaseMarks)> {
        self.caller.extra_case = Some((others.len(), id.into()));
        others.push(run);
        let mut result = judge_with_traces(self.task, self.caller, others)?;
        self.caller.extra_case = None;
        Ok((others.remove(others.len() - 1), result.cases.pop().unwrap_or_default()))
    }

    /// Adds the lines of its mistakes, and how to see them at home.
    fn explain(&mut self, run: RunOf<T>, marks: CaseMarks) -> Result<CaseMarks> {
        let (runs, mut result) = ([run], PartResult::of([marks]));
        if self.spec.part.is_function() {
            locate(self.caller, &runs, &mut result)?;
        }
        reproduce::attach(self.task, self.caller, &runs, &mut result)?;
        Ok(result.cases.remove(0))
    }
}
