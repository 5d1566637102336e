//! Marks a part that is a function: finds it, chooses a binding, and points each mistake at its line.

use anyhow::Result;

use super::attempt::{MarkedPart, RecordedBinding, attempt};
use super::bind::{Adaptation, Binding, Caller, Route};
use super::choose::{choose, first_binding};
use super::extra::{ExtraCases, conclude};
use super::feedback::{HUGE_VALUE, IGNORES_PARAMETERS, NOT_ATTEMPTED, PARAMETERS, raised};
use super::invoke::slots::{TEXT, in_words};
use super::invoke::{Invoker, lookup_slips};
use super::locate::locate;
use super::read::values::{describe, is_huge};
use super::resources;
use super::score::{INTERFACE, PartResult, Severity};
use super::spec::Spec;
use super::task::{Attempt, Context, Task};
use crate::languages::SCRIPTING;
use crate::runtime::{Cause, Function, Scope, Termination};

const MOST_LISTS_FOR_A_GUESS: usize = 6;

pub fn mark<T: Task>(
    (task, extra): (&T, &ExtraCases<T::Case>),
    invoker: &mut Invoker,
    spec: &Spec,
    earlier: &[(&str, &PartResult)],
) -> Result<MarkedPart> {
    let (part, asked) = (spec.part, Binding::new(spec.slots, task.encoding(invoker)));
    let function = invoker.find(spec.key, part, |invoker, guess| {
        fit(task, &mut Caller::new(invoker, part, Some(guess), asked.clone()))
    })?;
    if function.is_none() && invoker.unreadable().is_some() {
        return Ok(MarkedPart::never_run(PartResult::nothing(invoker.missing(part))));
    }
    if let Some(function) = &function
        && let Some(unbuilt) = invoker.unbuilt(function, spec)?
    {
        let result = PartResult { is_provisional: unbuilt.may_pass, ..PartResult::no_attempt(unbuilt.mistake) };
        return Ok(MarkedPart::never_run(result));
    }
    let mut caller = Caller::new(invoker, part, function.as_ref(), asked);
    let mut best = choose(task, &mut caller)?;
    if best.runs.is_empty() {
        return Ok(MarkedPart::never_run(best.result));
    }
    if let Some(function) = caller.function.filter(|_| matches!(best.binding.route(), Route::Call))
        && best.result.earned(task.main_check()) < 1.0
        && caller.invoker.is_stub(function)
    {
        let mistake = NOT_ATTEMPTED.says(format!("{} has no code of its own yet.", function.name));
        let mistake = mistake.at(Some(&function.at)).versus("your own code", "starter code");
        return Ok(MarkedPart::never_run(PartResult::nothing(mistake)));
    }
    caller.binding = best.binding.clone();
    let bindings = vec![RecordedBinding::of(task, &best)];
    if let Some(run) = best.runs.iter().find(|run| !run.seen.value().is_null()) {
        caller.invoker.returned.insert(spec.key.into(), run.seen.value().clone());
    }
    charge_size_from_elsewhere(task, &mut caller, &mut best)?;
    task.finish(&mut caller, &mut best, earlier)?;
    if let Some(function) = function.as_ref()
        && !best.binding.is_script()
    {
        for mistake in lookup_slips(function, part) {
            let severity = if function.scope == Scope::Class { Severity::Major } else { Severity::Minor };
            best.result.slip(caller.credit(), INTERFACE, (severity, mistake));
        }
        charge_uncallable(task, caller.invoker, function, spec, &mut best);
    }
    if !best.result.passed()
        && let Some(huge) = best.runs.iter().map(|run| run.seen.value()).find(|value| is_huge(value))
    {
        let message = format!("{} returned {}. It is too large to read.", Context::of(&caller).who, describe(huge));
        best.result.flags.push(message.clone());
        best.result.advice.push(HUGE_VALUE.says(message));
    }
    locate(&mut caller, &best.runs, &mut best.result)?;
    resources::judge(task, &mut caller, spec, &mut best)?;
    Ok(MarkedPart { result: conclude((task, extra), &mut caller, spec, best)?, bindings })
}

/// How well a function with some other name does the part's job. Nothing unless it clearly does.
fn fit<T: Task>(task: &T, caller: &mut Caller) -> Result<f64> {
    let (first, others) = first_binding(task, caller);
    if caller.part.driver.is_none() && caller.function.is_some_and(|function| !function.accepts(first.slots().len())) {
        return Ok(0.0);
    }
    let wants_more = first.slots().len() > first.asked().len();
    let is_likely = |list: &Adaptation| wants_more || list.slots.as_ref().is_some_and(|slots| slots.contains(&TEXT));
    let others = others.into_iter().filter(is_likely).take(MOST_LISTS_FOR_A_GUESS).map(|list| first.with(list));
    for binding in [first.clone()].into_iter().chain(others) {
        let result = attempt(task, &mut caller.bound(binding), &task.telling_cases(), true)?.result;
        if result.earned(task.main_check()) > T::LEAST_FIT {
            return Ok(result.share(caller.part));
        }
    }
    Ok(0.0)
}

/// Prompts are answered with each case's size, which hides a function that goes by them. So they are told another.
fn charge_size_from_elsewhere<T: Task>(task: &T, caller: &mut Caller, best: &mut Attempt<T>) -> Result<()> {
    let (Some(function), None) = (caller.function, &caller.part.driver) else { return Ok(()) };
    let is_called = function.language() == SCRIPTING
        && matches!(best.binding.route(), Route::Call)
        && best.binding.slots().first().is_some_and(|slot| !slot.is_spelled_out());
    if !is_called || best.binding.size().is_some() || !(caller.invoker.outline().may_ask || function.owner.is_some()) {
        return Ok(());
    }
    let marked = best.runs.iter().zip(&best.result.cases).enumerate();
    let worked = marked.filter(|(_, (_, marks))| marks.earned(task.main_check()) >= 1.0);
    let sizes: Vec<_> = worked.map(|(index, (run, _))| (index, task.input(&run.case).size)).collect();
    // A size that is too small shows more than one that is too large.
    let with_smaller = |&(index, (rows, cols)): &(usize, (usize, usize))| {
        Some((index, sizes.iter().map(|(_, size)| *size).find(|other| other.0 < rows || other.1 < cols)?))
    };
    let Some((index, other)) = sizes.iter().find_map(with_smaller) else { return Ok(()) };
    caller.misleading_size = Some(other);
    let misled = task.observe(caller, best.runs[index].case.clone(), index)?;
    caller.misleading_size = None;
    let usual = &best.runs[index];
    let merit = |run| task.judge(Context::of(caller), std::slice::from_ref(run)).merit(caller.part);
    if misled.seen.ending != Termination::Skipped && task.was_misled(usual, &misled) && merit(&misled) < merit(usual) {
        let source = if function.owner.is_some() { "its object" } else { "the command line, a prompt or a global" };
        let message = format!("{} takes the maze's size from {source}, and not from its parameters.", function.name);
        let mistake = IGNORES_PARAMETERS.says(message).versus("the size from its parameters", format!("from {source}"));
        best.result.slip(caller.credit(), INTERFACE, (Severity::Major, mistake.at(Some(&function.at))));
    }
    Ok(())
}

/// A crash keeps the interface marks, unless our call may be its cause or the body is yet to be written.
fn charge_uncallable<T: Task>(task: &T, invoker: &Invoker, function: &Function, spec: &Spec, attempt: &mut Attempt<T>) {
    let (Attempt { binding, runs, result }, part) = (attempt, spec.part);
    let always = |holds: fn(&Termination) -> bool| runs.iter().all(|run| holds(&run.seen.ending));
    let is_guess = !function.accepts(binding.asked().len()) && !binding.slots().is_empty();
    let crashed =
        always(|ending| matches!(ending, Termination::Raised { .. })) && result.earned(task.main_check()) == 0.0;
    let is_uncalled = always(|ending| matches!(ending, Termination::Raised { cause: Cause::Call, .. }));
    if let Some(first) =
        result.first_mistake().filter(|_| always(|ending| matches!(ending, Termination::Uncompiled { .. })))
    {
        *result = PartResult::no_attempt(first.clone());
    } else if crashed && part.driver.is_none() && (is_guess || is_uncalled) && function.signature.is_some() {
        *result = PartResult::no_attempt(invoker.cannot_call(function, spec));
    } else if crashed && part.driver.is_none() && (is_guess || is_uncalled) {
        let (name, wanted, got) =
            (&function.name, in_words(binding.asked()), format!("({})", function.parameters.join(", ")));
        let message = format!("{name} takes {got}, and no way was found to call it. The handout gives {wanted}.");
        *result = PartResult::no_attempt(PARAMETERS.says(message).versus(wanted, got).at(Some(&function.at)));
    } else if let Some(first) = result.first_mistake()
        && crashed
        && (is_uncalled || always(|ending| raised(ending, "NotImplementedError")))
    {
        result.charge(INTERFACE, 0.0, first.clone());
    }
}
