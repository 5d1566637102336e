//! Marks a part that is a whole program: finds it, builds it, and runs its cases as the rubric says.

pub mod mistakes;
pub mod template;

use anyhow::Result;

use super::attempt::{MarkedPart, RecordedBinding, attempt};
use super::bind::{Binding, Caller};
use super::extra::{ExtraCases, conclude};
use super::feedback::{EMPTY, Mistake, of_ending};
use super::find::Candidate;
use super::invoke::slots::ArgumentEncoding;
use super::invoke::{Invoker, Located, note_run};
use super::resources;
use super::score::{CLEAR_GAIN, INTERFACE, PartResult, Severity};
use super::spec::Spec;
use super::task::{Attempt, Task};
use crate::runtime::{Cause, Observation, Program, Termination};
use crate::text::listing;
use crate::types::File;
use mistakes::*;

/// One run, and where its answer was found.
type Seen<'a> = (&'a Observation, &'a Located);

/// Where several files could be the program, the one that does best is, for this part and those after it.
pub fn mark<T: Task>(
    (task, extra): (&T, &ExtraCases<T::Case>),
    invoker: &mut Invoker,
    spec: &Spec,
    name: &str,
) -> Result<MarkedPart> {
    let candidates = invoker.candidates(name).to_vec();
    let works = |result: &PartResult| !result.cases.is_empty() && result.earned(task.main_check()) > CLEAR_GAIN;
    let mut tried: Vec<(&Candidate, MarkedPart)> = Vec::new();
    for candidate in &candidates {
        if tried.iter().all(|(_, marked)| marked.result.share(spec.part) < 1.0) {
            tried.push((candidate, mark_as((task, extra), invoker, spec, candidate)?));
        }
    }
    // A crash keeps a few marks, and is no reason to prefer a less likely file.
    if tried.iter().any(|(_, marked)| marked.result.merit(spec.part) > 0.0) {
        tried.sort_by(|(_, one), (_, other)| other.result.share(spec.part).total_cmp(&one.result.share(spec.part)));
    }
    let mut bindings: Vec<RecordedBinding> = tried.iter().flat_map(|(_, marked)| marked.bindings.clone()).collect();
    let mut tried = tried.into_iter().map(|(candidate, marked)| (candidate, marked.result));
    let is_program =
        |(candidate, result): &(&Candidate, PartResult)| candidate.is_named || works(result) || result.cases.is_empty();
    let Some((chosen, mut result)) = tried.next().filter(is_program) else {
        return Ok(MarkedPart { result: PartResult::no_attempt(missing(invoker, name)), bindings });
    };
    let entry = &chosen.program.entry;
    if !chosen.is_named && works(&result) {
        let message =
            format!("No file or folder is called {name}. {entry} behaves like it, and was marked in its place.");
        result.flags.push(message.clone());
        result.slip(spec.rubric.credit, INTERFACE, (Severity::Minor, PROGRAM_NAME.says(message).versus(name, entry)));
    }
    let rivals = tried.filter(|(_, other)| result.share(spec.part) < 1.0 && (works(other) || !works(&result)));
    let rivals: Vec<&str> = rivals.map(|(rival, _)| &*rival.program.entry).collect();
    if !rivals.is_empty() {
        result.flags.push(format!("{entry} was marked, but {} could also be the program.", listing(&rivals)));
    }
    if works(&result) {
        bindings.truncate(1);
    }
    invoker.keep_candidate(chosen, works(&result));
    Ok(MarkedPart { result, bindings })
}

/// How the model solution's program is run. The inner `Err` says why it cannot be.
pub fn binding_of_model(invoker: &mut Invoker, spec: &Spec, name: &str) -> Result<Result<Binding, String>> {
    let Some(Candidate { program, .. }) = invoker.candidates(name).first().cloned() else {
        return Ok(Err(missing(invoker, name).message));
    };
    Ok(match invoker.build_error(&program)? {
        Some(build_error) => Err(of_build_error(&program.label, &build_error).message),
        None => Ok(Binding::launching(&program, spec.slots, ArgumentEncoding::PLAIN)),
    })
}

fn missing(invoker: &Invoker, name: &str) -> Mistake {
    let own: Vec<&str> = invoker.own_sources().map(|file| &*file.path).collect();
    let got = if own.is_empty() { "no source files".into() } else { listing(&own) };
    let message = format!("There is no {name}: no file or folder of that name holds a program.");
    MISSING_PROGRAM.says(message).versus(format!("a program called {name}"), got)
}

fn mark_as<T: Task>(
    (task, extra): (&T, &ExtraCases<T::Case>),
    invoker: &mut Invoker,
    spec: &Spec,
    candidate: &Candidate,
) -> Result<MarkedPart> {
    let program = &candidate.program;
    let is_blank =
        |file: &File| file.path == program.entry && file.source().is_some_and(|(_, text)| text.trim().is_empty());
    if invoker.own_sources().any(is_blank) {
        return Ok(MarkedPart::never_run(PartResult::no_attempt(EMPTY.says(format!("{} is empty.", program.entry)))));
    } else if let Some(build_error) = invoker.build_error(program)? {
        // A person can often see what was meant, and what is missing may be installed by the next time.
        let result = PartResult::no_attempt(of_build_error(&program.label, &build_error));
        return Ok(MarkedPart::never_run(PartResult { is_provisional: build_error.may_pass(), ..result }));
    } else if let Some(unreadable) = invoker.fault_in(&program.sources[..1]) {
        return Ok(MarkedPart::never_run(PartResult::no_attempt(unreadable)));
    }
    let binding = Binding::launching(program, spec.slots, task.encoding(invoker));
    let mut caller = Caller::new(invoker, spec.part, None, binding);
    let mut all = attempt(task, &mut caller, &(0..task.cases().len()).collect::<Vec<_>>(), true)?;
    task.finish(&mut caller, &mut all, &[])?;
    let bindings = vec![RecordedBinding::of(task, &all)];
    resources::judge(task, &mut caller, spec, &mut all)?;
    let Attempt { runs, mut result, binding } = all;
    let seen: Vec<Seen> = runs.iter().filter_map(|run| Some((&run.seen, run.located.as_ref()?))).collect();
    note_endings(program, &seen, &mut result);
    if seen.iter().any(|(_, located)| located.has_answer) {
        // A refusal is judged on its exit code already.
        let refuses = spec.part.cases.iter().any(|case| case.bad);
        let exit_code = if refuses { None } else { spec.rubric.whole_programs[&program.name].exit_code };
        slips(program, &seen, exit_code)
            .for_each(|slip| result.slip(spec.rubric.credit, INTERFACE, (Severity::Minor, slip)));
    } else if let Some(unreadable) = caller.invoker.fault_in(&program.sources) {
        // A module that is needed only after the answer, such as one that draws, may be unreadable at no cost.
        result = PartResult::no_attempt(unreadable);
    } else if let Some(mistake) = result.first_mistake().cloned() {
        result.flags.push(format!("No answer from {} could be read in any case.", program.label));
        // With not even a crash to show for it, it cannot be told from a stub.
        let is_attempt = |(_, located): &Seen| {
            matches!(
                located.ending,
                Termination::Raised { cause: Cause::Bug, .. } | Termination::Cpu { .. } | Termination::Stalled { .. }
            )
        };
        if !seen.iter().any(is_attempt) {
            result.charge(INTERFACE, 0.0, mistake);
        }
    }
    let result = conclude((task, extra), &mut caller, spec, Attempt { binding, runs, result })?;
    Ok(MarkedPart { result, bindings })
}

fn note_endings(program: &Program, seen: &[Seen], result: &mut PartResult) {
    for (index, (seen, located)) in seen.iter().enumerate() {
        let has_passed = result.cases[index].passed();
        if !has_passed {
            note_run(&located.ending, &seen.troubles, result);
        }
        // Where the answer is right, an exception may come of there being no screen or keyboard. A signal cannot.
        let is_telling = !has_passed || program.language().crashes_by_signal();
        let crash = located
            .afterwards
            .as_ref()
            .filter(|ending| is_telling && matches!(ending, Termination::Raised { cause: Cause::Bug, .. }));
        let subject = format!("After what it printed or wrote was marked, {}", program.label);
        result.advice.extend(
            crash
                .and_then(|ending| of_ending(&subject, ending))
                .map(|mistake| Mistake { kind: &LATE_CRASH, ..mistake }),
        );
    }
}

fn slips(program: &Program, seen: &[Seen], exit_code: Option<u8>) -> impl Iterator<Item = Mistake> {
    let (name, answered) = (&program.label, || seen.iter().filter(|(_, located)| located.has_answer));
    let misplaced = answered().find_map(|(_, located)| located.misplaced.as_ref()).map(|(asked, found)| {
        OUTPUT_FORM.says(format!("The answer from {name} is {found}, and should be {asked}.")).versus(asked, found)
    });
    let wrong_code = exit_code.and_then(|wanted| {
        let code =
            answered().filter_map(|(seen, _)| seen.program().exit_code).find(|code| *code != i32::from(wanted))?;
        Some(EXIT_CODE.says(format!("{name} ends with exit code {code}, and not {wanted}.")).versus(wanted, code))
    });
    misplaced.into_iter().chain(wrong_code)
}
