//! Runs the model solution, whose failure is the rubric's error and never a student's mark.

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

use crate::engine::CompiledRubric;
use crate::engine::invoke::Trust;
use crate::engine::invoke::slots::Input;
use crate::engine::model_solution::{self, file, path_of, stem, submission};
use crate::engine::read::values::written;
use crate::engine::task::{Expected, Fixture};
use crate::languages;
use crate::languages::SCRIPTING;
use crate::rubric::code::Role;
use crate::rubric::{MODEL_FILE, MODEL_FOLDER, Rubric, StaffFile, WRONG_FOLDER};
use crate::runner::{Runner, Worker};
use crate::runtime;
use crate::types::{Entry, Marking, Submission};
use crate::types::{Finding, Flag};

/// A wrong solution. Where the model is several files, it stands in for the one whose name its own begins with.
///
/// Python may import what it stands in for: as `model`, or else from the package of that name.
pub fn wrong(program: &StaffFile, model: &[StaffFile]) -> Result<Submission> {
    let imports_model = program.is_script() && program.text.contains("model");
    let (entry, mut files) = match model {
        [] | [_] => {
            let beside = if imports_model && program.name != MODEL_FILE { model } else { &[] };
            (path_of(program), beside.iter().map(|model| file(MODEL_FILE, &model.text)).collect::<Vec<_>>())
        }
        _ => {
            let begins_it = |source: &&StaffFile| {
                !languages::is_header(&source.name)
                    && program.name.starts_with(stem(source.name.rsplit('/').next().unwrap_or_default()))
            };
            let replaced =
                model.iter().filter(begins_it).max_by_key(|source| source.name.len()).with_context(|| {
                    format!(
                        "{WRONG_FOLDER}/{} must begin with the name of the model's file that it stands in for",
                        program.name
                    )
                })?;
            let kept = model
                .iter()
                .filter(|source| source.name != replaced.name)
                .map(|source| file(&source.name, &source.text));
            let beside = imports_model.then(|| file(format!("{MODEL_FOLDER}/{}", replaced.name), &replaced.text));
            let entry = program.name.replacen(stem(&program.name), stem(&replaced.name), 1);
            (entry, kept.chain(beside).collect())
        }
    };
    files.push(file(&entry, &program.text));
    Ok(submission(&program.name, files, entry))
}

pub fn of(compiled: &CompiledRubric) -> Result<Submission> {
    let missing = || compiled.blame("model", "there is no model solution: put model.py beside the rubric, or name one");
    model_solution::of(&compiled.rubric).ok_or_else(missing)
}

/// The model's answers to `inputs`, for the part called `key`.
pub fn answers(compiled: &CompiledRubric, runner: &Runner, key: &str, inputs: &[Input]) -> Result<Vec<Value>> {
    let (model, mut worker) = (of(compiled)?, runner.worker());
    let Entry::Program(entry) = &model.entry else { bail!("the model solution is not a program") };
    let mut session = worker.open(&model.files, entry)?;
    let answer = |input: &Input| {
        let answer = compiled.ask_model(key, input, entry, &mut session)?;
        answer.map_err(|why| failure(compiled, &format!("fails on {}: {why}", input.in_words())))
    };
    inputs.iter().map(answer).collect()
}

/// The right answers to fixtures. Python is started only if one of them is the model's.
pub struct Expectations<'s, F> {
    compiled: &'s CompiledRubric,
    start: F,
    runner: Option<Runner>,
}

impl<'s, F: Fn() -> Result<Runner>> Expectations<'s, F> {
    pub fn new(compiled: &'s CompiledRubric, start: F) -> Self {
        Expectations { compiled, start, runner: None }
    }

    pub fn of(&mut self, key: &str, fixture: &Fixture) -> Result<String> {
        let input = match &fixture.expected {
            Expected::Known(text) => return Ok(text.clone()),
            Expected::OfModel(input) => std::slice::from_ref(&**input),
        };
        let runner = self.runner.take().map_or_else(&self.start, Ok)?;
        let answer = answers(self.compiled, self.runner.insert(runner), key, input)?.pop().unwrap_or_default();
        Ok(answer.as_str().map_or_else(|| written(&answer), String::from))
    }
}

/// Gives the compiled rubric the answers that it marks against.
pub fn teach(compiled: &mut CompiledRubric, runner: &Runner) -> Result<()> {
    for (key, inputs) in compiled.questions() {
        let answers = answers(compiled, runner, &key, &inputs)?;
        compiled.learn(&key, answers).map_err(|error| anyhow!("{error:#}{}", by_way_of(compiled, &key)))?;
    }
    Ok(())
}

/// Makes a compiled rubric ready to mark with. A course's own model, driver or check is first proven by the model's marks.
pub fn prepare(compiled: &mut CompiledRubric, runner: &Runner) -> Result<()> {
    teach(compiled, runner)?;
    let Rubric { programs, parts, .. } = &compiled.rubric;
    // A kit's code was proven when the kit was made, and its model stayed behind.
    let is_kit = parts.values().any(|part| part.model_answers.is_some());
    let has_own_code = !programs.model.is_empty()
        && (programs.code.iter().any(|code| code.path.is_some())
            || compiled.rubric.preludes().contains_key(SCRIPTING.name()));
    if programs.model_path.is_some() || has_own_code && !is_kit {
        require_full_marks(compiled, &mark(compiled, &mut runner.worker(), &of(compiled)?, Trust::Model)?)?;
    }
    Ok(())
}

/// Marks one of the staff's own programs.
pub fn mark(compiled: &CompiledRubric, worker: &mut Worker, program: &Submission, trust: Trust) -> Result<Marking> {
    mark_within(None, compiled, worker, program, trust)
}

/// The same, with any limit on a script's steps for each square.
pub fn mark_within(
    steps_per_square: Option<u64>,
    compiled: &CompiledRubric,
    worker: &mut Worker,
    program: &Submission,
    trust: Trust,
) -> Result<Marking> {
    let Entry::Program(entry) = &program.entry else { bail!("{} is not a program", program.id) };
    let mut session = worker.open(&program.files, entry)?;
    session.steps_per_square = steps_per_square;
    let marking = compiled.mark_trusting(trust, &program.files, entry, &mut session);
    runtime::check_interrupt()?;
    marking
}

/// Marks any work, with a transcript of each case.
pub fn transcribe(compiled: &CompiledRubric, runner: &Runner, work: &Submission) -> Result<Marking> {
    match &work.entry {
        Entry::Program(entry) => {
            compiled.mark_with_transcripts(&work.files, entry, &mut runner.worker().open(&work.files, entry)?)
        }
        Entry::Unusable(why) => Ok(compiled.mark_unusable(why)),
        Entry::Unread => bail!("{} could not be read", work.id),
    }
}

/// An answer of the wrong shape may be the driver's doing as well as the model's.
fn by_way_of(compiled: &CompiledRubric, key: &str) -> String {
    let driver = compiled.rubric.code(&Role::Driver(key.into()));
    let place = driver.and_then(|driver| Some((driver.place(), driver.entry_line()?)));
    place.map_or(String::new(), |(file, line)| format!("\nIts answers come by way of the driver: {file}, line {line}"))
}

pub fn require_full_marks(compiled: &CompiledRubric, model: &Marking) -> Result<()> {
    let (Some(finding), true) = (model.findings.first(), model.score() < model.max()) else { return Ok(()) };
    let at = finding.location.as_ref().map_or(String::new(), |at| format!(" (line {})", at.line));
    let short = model.parts.iter().find(|part| part.score < part.max);
    let part = compiled.rubric.parts.iter().find(|(_, part)| short.is_some_and(|short| short.id == part.id));
    let driver = part.map_or(String::new(), |(key, _)| by_way_of(compiled, key));
    Err(failure(compiled, &format!("gets {} of {}: {}{at}{driver}", model.score(), model.max(), finding.message)))
}

/// An error if the course's own model breaks a rule, even one that costs nothing. A warning if a built-in one does.
pub fn check_rules(compiled: &CompiledRubric, model: &Marking) -> Result<Option<String>> {
    let mut doubts = model.flags.iter().filter(|flag| matches!(flag, Flag::UncheckedRule(_)));
    for (place, (code, _)) in compiled.rubric.coded_rules().iter().enumerate() {
        let Some(Finding { message, location, .. }) = model.findings.iter().find(|finding| finding.code == *code)
        else {
            continue;
        };
        let at = location.as_ref().map_or(String::new(), |at| format!(" (line {})", at.line));
        return match &compiled.rubric.programs.model_path {
            Some(path) => {
                let what = format!("the model solution {} breaks this rule: {message}{at}", path.display());
                Err(compiled.blame(&format!("rule[{place}]"), what))
            }
            None => Ok(Some(format!(
                "the built-in model solution breaks the rule `{code}`, so nothing shows that the rules can be kept: \
                 name a model of your own with `model`"
            ))),
        };
    }
    Ok(doubts.next().map(|reason| format!("the model solution would be flagged for review: {reason}")))
}

fn failure(compiled: &CompiledRubric, what: &str) -> anyhow::Error {
    let path = compiled.rubric.programs.model_path.as_ref();
    let name =
        path.map_or("the built-in model solution".into(), |path| format!("the model solution {}", path.display()));
    compiled.blame("model", format!("{name} {what}"))
}
