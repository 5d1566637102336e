//! Writes down how a student can make a failed run again, with their own tools.

use anyhow::Result;

use super::bind::Caller;
use super::invoke::slots::Input;
use super::resources::MEMORY_SAFE;
use super::score::PartResult;
use super::task::{RunOf, Task};
use crate::languages::{AtHome, SCRIPTING};
use crate::runtime::{Invocation, Observation, Request, Termination};
use crate::types::Reproduce;

/// Adds it to the first case that shows each mistake.
pub fn attach<T: Task>(task: &T, caller: &mut Caller, runs: &[RunOf<T>], result: &mut PartResult) -> Result<()> {
    let mut places: Vec<usize> = result.first_of_each_mistake().into_iter().map(|(place, _)| place).collect();
    places.dedup();
    for (place, run) in places.into_iter().filter_map(|place| Some((place, runs.get(place)?))) {
        result.cases[place].reproduce = of(caller, &run.request, &run.seen, &task.input(&run.case))?;
    }
    Ok(())
}

pub fn of(caller: &mut Caller, request: &Request, seen: &Observation, input: &Input) -> Result<Option<Reproduce>> {
    let built_with = match &request.invocation {
        Invocation::Call { calls, driver, .. } if request.language() != SCRIPTING => {
            Some(caller.invoker.program_for(&calls[0].function, driver.as_ref())?)
        }
        _ => None,
    };
    let (rubric, request) = (caller.invoker.rubric, &Request { built_with, ..request.clone() });
    let language = request.language();
    let prelude = rubric.prelude.iter().find(|(name, _)| crate::languages::named(name) == Some(language));
    let has_crashed = matches!(seen.ending, Termination::Raised { .. });
    let home = AtHome {
        request,
        work: caller.invoker.code.work(),
        flags: language.settings(&rubric.build).map_or(&[], |stated| &stated.flags),
        prelude: prelude.map_or("", |(_, text)| text),
        answer_file: caller.answer_file(),
        has_failing_statements: !seen.troubles.is_empty(),
        checks_memory: has_crashed || caller.part.has_marks_for(MEMORY_SAFE),
    };
    Ok(home.commands().map(|command| Reproduce { input: given(request, input), command }))
}

/// What a whole program reads, or else the maze, or else the arguments.
fn given(request: &Request, input: &Input) -> String {
    match (&request.invocation, input.file_text()) {
        (Invocation::Program(launch), _) if let Some((_, text)) = launch.files.first() => text.clone(),
        (Invocation::Program(launch), _) if !launch.input.trim().is_empty() => {
            launch.input.trim_end().to_string() + "\n"
        }
        (_, Some(maze)) => maze,
        (Invocation::Program(launch), _) => launch.arguments.join(" "),
        (Invocation::Call { calls, .. }, _) if let Some(call) = calls.last() => {
            call.function.written_call(&call.arguments, request.size, |_| None)
        }
        _ => request.environment.sizes.join(" "),
    }
}
