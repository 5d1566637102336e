//! Writes down exactly what each case gave the code, what came back, and how that was judged.

use anyhow::Result;

use super::bind::Caller;
use super::invoke::slots::Slot;
use super::read::value::with_outputs;
use super::read::values::written;
use super::reproduce;
use super::score::{CaseMarks, PartResult};
use super::task::{RunOf, Task};
use crate::runtime::{Invocation, Request};
use crate::types::{CheckVerdict, Transcript};

pub fn attach<T: Task>(task: &T, caller: &mut Caller, runs: &[RunOf<T>], result: &mut PartResult) -> Result<()> {
    for (run, marks) in runs.iter().zip(&mut result.cases) {
        let input = task.input(&run.case);
        let mut given = given(&run.request, caller.binding.slots());
        if run.request.launch().is_none() {
            given.splice(..0, input.file_text().map(|maze| ("The maze".into(), maze)));
        }
        let returned = with_outputs(&run.seen, &caller.part.outputs);
        let is_call = matches!(run.request.invocation, Invocation::Call { .. }) && run.seen.ending.is_normal();
        let came_back = [
            ("Returned".into(), if is_call { written(&returned) } else { String::new() }),
            ("Printed".into(), run.seen.output.clone()),
            ("Standard error".into(), run.seen.program().errors.clone()),
        ];
        let wrote = run.seen.program().written.iter().map(|(name, text)| (format!("Wrote to {name}"), text.clone()));
        marks.transcript = Some(Box::new(Transcript {
            given,
            command: reproduce::of(caller, &run.request, &run.seen, &input)?.map(|reproduce| reproduce.command),
            came_back: came_back.into_iter().chain(wrote).filter(|(_, text)| !text.is_empty()).collect(),
            ending: (!run.ending().is_normal()).then(|| format!("It {}.", run.ending())),
            read_as: task.read_as(&run.answer).or_else(|| run.located.as_ref().map(|located| located.text.clone())),
            verdicts: verdicts(marks),
        }));
    }
    Ok(())
}

/// The maze is shown apart, so a call has only its name.
fn given(request: &Request, slots: &[Slot]) -> Vec<(String, String)> {
    match &request.invocation {
        Invocation::Program(launch) => {
            let words = [&launch.program.name].into_iter().chain(&launch.arguments).map(String::as_str);
            let typed = [
                ("Command".into(), shlex::try_join(words).unwrap_or_default()),
                ("Standard input".into(), launch.input.clone()),
            ];
            let files = launch.files.iter().map(|(name, text)| (format!("The file {name}"), text.clone()));
            typed.into_iter().filter(|(_, text)| !text.trim().is_empty()).chain(files).collect()
        }
        Invocation::Call { calls, driver: None, .. } => {
            let name_of = |place: usize| slots.get(place).filter(|slot| slot.is_maze()).map(|_| "maze".into());
            let written = calls.iter().map(|call| call.function.written_call(&call.arguments, request.size, name_of));
            written.map(|call| ("The call".into(), call)).collect()
        }
        Invocation::Call { .. } | Invocation::Suite { .. } => Vec::new(),
        Invocation::Script { .. } => vec![("Typed at its prompts".into(), request.environment.sizes.join("\n"))],
    }
}

fn verdicts(marks: &CaseMarks) -> Vec<CheckVerdict> {
    let verdicts = marks.verdicts.iter().map(|verdict| CheckVerdict {
        check: verdict.criterion.to_string(),
        share: verdict.share,
        why: verdict.miss.as_ref().map(|miss| miss.mistake.message.clone()),
    });
    verdicts.collect()
}
