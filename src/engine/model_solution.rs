//! The rubric's model solution as a submission, and its answer to one case.

use anyhow::Result;
use serde_json::Value;

use super::bind::{Binding, Caller};
use super::invoke::Invoker;
use super::invoke::slots::{ArgumentEncoding, Input};
use super::read::value::with_outputs;
use super::spec::Spec;
use super::{program, resources, suite};
use crate::languages::SCRIPTING;
use crate::rubric::{MODEL_FOLDER, Rubric, StaffFile};
use crate::text::unix_lines;
use crate::types::{Entry, File, Submission};

/// None if the rubric has no model, as in a kit for students.
pub fn of(rubric: &Rubric) -> Option<Submission> {
    match &rubric.programs.model[..] {
        [] => None,
        [only] => Some(submission(&only.name, vec![file(path_of(only), &only.text)], path_of(only))),
        all @ [first, ..] => {
            let files = all.iter().map(|source| file(&source.name, &source.text)).collect();
            Some(submission(MODEL_FOLDER, files, first.name.clone()))
        }
    }
}

/// The model in each of the other languages that the rubric accepts.
pub fn others(rubric: &Rubric) -> impl Iterator<Item = Submission> {
    let accepted = rubric.languages();
    let others = rubric
        .programs
        .other_models
        .iter()
        .filter(move |other| accepted.iter().any(|language| language.owns(&other.name)));
    others.map(|other| submission(&other.name, vec![file(&other.name, &other.text)], other.name.clone()))
}

pub fn submission(id: &str, mut files: Vec<File>, entry: String) -> Submission {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Submission { id: id.into(), files, entry: Entry::Program(entry), ..Submission::default() }
}

pub fn file(path: impl Into<String>, text: &str) -> File {
    File { path: path.into(), bytes: unix_lines(text).into() }
}

/// A script is given its language's extension, whatever it was called.
pub fn path_of(program: &StaffFile) -> String {
    if program.is_script() {
        format!("{}.{}", stem(&program.name), SCRIPTING.extensions()[0])
    } else {
        program.name.clone()
    }
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Calls the model, which `invoker` holds, exactly as the rubric says. The inner `Err` says how it failed.
pub fn answer(
    invoker: &mut Invoker,
    spec: &Spec,
    encoding: ArgumentEncoding,
    input: &Input,
) -> Result<Result<Value, String>> {
    let part = spec.part;
    invoker.begin_part(1)?;
    if part.suite.is_some() {
        return suite::tests_of_model(invoker, spec).map(|names| Ok(names.into()));
    }
    let function = invoker.function(spec.key).filter(|function| function.name == part.function);
    let binding = match (&part.program, &function) {
        (Some(name), _) => program::binding_of_model(invoker, spec, name)?,
        (None, None) => Err(invoker.missing(part).message),
        (None, Some(function)) => match invoker.unbuilt(function, spec)? {
            Some(unbuilt) => Err(unbuilt.mistake.message),
            None => Ok(Binding::new(spec.slots, encoding)),
        },
    };
    match binding {
        Ok(binding) => ask(Caller::new(invoker, part, function.as_ref(), binding), input),
        Err(why) => Ok(Err(why)),
    }
}

fn ask(mut caller: Caller, input: &Input) -> Result<Result<Value, String>> {
    let part = caller.part;
    if input.asks_for_steps {
        let steps = resources::measure(&mut caller, input)?;
        return Ok(steps
            .map(|measured| measured.steps.into())
            .map_err(|ending| format!("counting its steps, it {ending}")));
    } else if let Some(name) = &part.program {
        let (.., located) = caller.launch(caller.request(input, 0), &|text| !text.trim().is_empty())?;
        let ending = located.afterwards.unwrap_or(located.ending);
        return Ok(if ending.is_normal() { Ok(located.text.into()) } else { Err(format!("{name} {ending}")) });
    }
    let (_, seen) = caller.run(input, 0)?;
    Ok(match (seen.ending.is_normal(), seen.ending.at()) {
        (true, _) if seen.value().is_null() && part.pattern.is_some() => Ok(seen.output.into()),
        (true, _) => Ok(with_outputs(&seen, &part.outputs)),
        (false, Some(at)) => Err(format!("at line {}, {} {}", at.line, part.function, seen.ending)),
        (false, None) => Err(format!("{} {}", part.function, seen.ending)),
    })
}

/// The model's answers, got in a sandbox that the student's code never enters. Each is None if there is no model, or
/// it fails.
pub fn answers_apart(
    student: &mut Invoker,
    spec: &Spec,
    encoding: ArgumentEncoding,
    inputs: &[Input],
) -> Result<Vec<Option<Value>>> {
    let Some(Submission { files, entry: Entry::Program(entry), .. }) = of(spec.rubric) else {
        return Ok(vec![None; inputs.len()]);
    };
    let mut model = student.code.open_apart(&files, &entry)?;
    let mut invoker = Invoker::new(spec.rubric, &entry, &mut *model);
    let ask = |input| {
        // No answer may depend on how many were asked for before it.
        invoker.code.allowance().total_time = spec.rubric.limits.total();
        Ok(answer(&mut invoker, spec, encoding.clone(), input)?.ok())
    };
    inputs.iter().map(ask).collect()
}
