//! Runs one case of a program that has one line changed. Nothing is adapted to, traced or located, and a run has few
//! steps.

use anyhow::Result;

use super::attempt::RecordedBinding;
use super::bind::{Binding, Caller};
use super::choose::first_binding;
use super::invoke::Invoker;
use super::spec::Spec;
use super::task::{Attempt, Context, Task};

#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub case: usize,
    /// Whether the checks that need runs of their own follow it.
    pub finishes: bool,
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
    let mut caller = Caller::new(invoker, spec.part, function.as_ref(), asked);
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
