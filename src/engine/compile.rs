//! Checks each part of a rubric against its form of answer, and builds its task.

use anyhow::Result;
use serde_json::Value;

use super::cases::growth::Growth;
use super::checks::search;
use super::feedback::{self, MistakeKind};
use super::invoke::slots::{self, Input, Slot};
use super::part::{AnswerForm, AnyTask};
use super::program::{self, template};
use super::resources::MEMORY_SAFE;
use super::spec::Spec;
use super::{suite, tasks};
use crate::languages::SCRIPTING;
use crate::rubric::{Invalid, ModelAnswers, PartRubric, Rubric};
use crate::types::Points;

/// The answer forms and kinds of mistake that are defined outside the engine.
pub struct Extensions {
    pub forms: &'static [AnswerForm],
    pub kinds: &'static [&'static [&'static MistakeKind]],
}

pub struct Part {
    pub key: String,
    pub form: &'static AnswerForm,
    slots: Vec<Slot>,
    pub task: Box<dyn AnyTask>,
    growth: Option<Growth>,
}

impl Part {
    pub fn spec<'a>(&'a self, rubric: &'a Rubric) -> Spec<'a> {
        Spec {
            rubric,
            key: &self.key,
            part: &rubric.parts[&self.key],
            slots: &self.slots,
            growth: self.growth.as_ref(),
        }
    }

    /// What it still needs to ask the model solution.
    pub fn questions(&self) -> Vec<Input> {
        self.task.questions().into_iter().chain(self.growth.iter().flat_map(Growth::questions)).collect()
    }

    /// Keeps the answers to `questions`.
    pub fn learn(&mut self, mut answers: Vec<Value>) -> Result<()> {
        let steps = answers.split_off(self.task.questions().len());
        self.growth.iter_mut().try_for_each(|growth| growth.learn(&steps))?;
        if answers.is_empty() { Ok(()) } else { self.task.learn(answers) }
    }

    /// A rubric that students can read has the model's answers in place of the model.
    fn learn_stored(&mut self, stored: &ModelAnswers, seed: u64) -> Result<()> {
        let fits = stored.seed == seed && stored.values.len() == self.questions().len();
        anyhow::ensure!(fits, "these answers hold only for the rubric's own cases and seed {}", stored.seed);
        self.learn(stored.values.iter().map(|text| serde_json::from_str(text)).collect::<Result<_, _>>()?)
    }
}

/// The enabled parts, in the order in which they are run.
pub fn parts(rubric: &Rubric, more: &Extensions) -> Result<Vec<Part>, Invalid> {
    let (mut parts, mut reads_settings) = (Vec::new(), false);
    let mut keyed: Vec<(&String, &PartRubric)> = rubric.parts.iter().collect();
    keyed.sort_by_key(|(_, part)| &part.id);
    for (key, part) in keyed {
        let form = form_of(key, part, more)?;
        reads_settings |= form.options.contains(&"settings");
        check_keys(key, part, form)?;
        let slots = match &part.program {
            Some(name) => template::slots_of(name, &rubric.whole_programs[name])?,
            None => slots_of(key, part)?,
        };
        let has_own_driver = rubric.drivers_of(part).any(|driver| driver.path.is_some());
        let can_be_proven = !has_own_driver || part.model_answers.is_some() || !rubric.programs.model.is_empty();
        let unproven =
            "a driver is proven with a model solution: put model.py beside the rubric, or name it with `model`";
        Invalid::unless(can_be_proven, format!("parts.{key}.driver"), unproven)?;
        if part.enabled {
            parts.push(build(&Spec { rubric, key, part, slots: &slots, growth: None }, form)?);
        }
    }
    parts.sort_by_key(|part| !part.task.comes_first());
    if let Some(key) = rubric.settings.keys().next()
        && !reads_settings
    {
        return Err(Invalid::at(format!("settings.{key}"), "this assignment has no settings"));
    }
    let is_general = |part: &Part| !part.form.options.contains(&"settings");
    let reads_maze = rubric.maze.is_none() || parts.iter().any(is_general);
    Invalid::unless(reads_maze, "maze", "this handout's mazes are fixed; for other symbols, extend \"blank\"")?;
    let codes = codes(rubric, more);
    match rubric.hints.keys().find(|code| !codes.contains(code)) {
        Some(code) => Err(Invalid::unknown(format!("hints.{code}"), code, codes.iter().map(String::as_str))),
        None => Ok(parts),
    }
}

fn form_of(key: &str, part: &PartRubric, more: &Extensions) -> Result<&'static AnswerForm, Invalid> {
    let (forms, at) = (tasks::FORMS.iter().chain(more.forms), format!("parts.{key}.answer"));
    match part.answer.as_deref() {
        _ if part.suite.is_some() => Ok(&suite::FORM),
        _ if !part.calls.is_empty() => Ok(&tasks::CALLS),
        None => Err(Invalid::at(at, "a part says what form its answer takes")),
        Some(name) => {
            let unknown = || Invalid::unknown(at, name, forms.clone().map(|form| form.name));
            forms.clone().find(|form| form.name == name).ok_or_else(unknown)
        }
    }
}

fn build(spec: &Spec, form: &'static AnswerForm) -> Result<Part, Invalid> {
    check_languages(spec, form)?;
    let (task, growth) = ((form.build)(spec)?, Growth::of(spec)?);
    let mut part = Part { key: spec.key.into(), form, slots: spec.slots.to_vec(), task, growth };
    match &spec.part.model_answers {
        _ if part.questions().is_empty() => {}
        Some(stored) => {
            part.learn_stored(stored, spec.rubric.seed).map_err(|error| Invalid::at(spec.at("model_answers"), error))?
        }
        None => {
            let why =
                "this answer comes from a model solution: put model.py beside the rubric, or name it with `model`";
            Invalid::unless(!spec.rubric.programs.model.is_empty(), spec.at("answer"), why)?;
        }
    }
    Ok(part)
}

pub fn codes(rubric: &Rubric, more: &Extensions) -> Vec<String> {
    let kinds = [feedback::KINDS, search::mistakes::KINDS, program::mistakes::KINDS]
        .into_iter()
        .chain(more.kinds.iter().copied());
    let mut codes: Vec<String> = kinds.flatten().map(|kind| kind.code.into()).collect();
    codes.extend(rubric.coded_rules().into_iter().map(|(code, _)| code));
    codes.sort_unstable();
    codes.dedup();
    codes
}

fn check_keys(key: &str, part: &PartRubric, form: &AnswerForm) -> Result<(), Invalid> {
    let known: Vec<&str> = form.checks.iter().map(|(check, _)| *check).collect();
    // An edition that changes the answer's form drops the checks that it inherits by giving them no marks.
    let marked = part.marks.iter().filter(|(_, marks)| **marks != Points::ZERO).map(|(check, _)| ("marks", check));
    let mut named = marked.chain(part.titles.keys().map(|check| ("titles", check)));
    // A suite's tests are not known until the model solution has run them.
    if let Some((table, check)) = named.find(|(_, check)| !known.contains(&check.as_str()) && part.suite.is_none()) {
        let message = format!("unknown key for answer = {:?}, expected one of {}", form.name, known.join(", "));
        return Err(Invalid::at(format!("parts.{key}.{table}.{check}"), message).or_at(format!("parts.{key}.answer")));
    }
    let stated = [
        ("coordinates", part.coordinates.is_some()),
        ("includes_start", part.includes_start.is_some()),
        ("letters", !part.letters.is_empty()),
        ("pattern", part.pattern.is_some()),
        ("program", part.program.is_some()),
        ("mark", part.mark.is_some()),
        ("tried", part.tried.is_some()),
        ("no_path", part.no_path.is_some()),
        ("driver", part.driver.is_some()),
        ("own_maze", part.own_maze),
        ("check", part.check.is_some()),
        ("outputs", !part.outputs.is_empty()),
        ("hand", part.hand.is_some()),
        ("exit_code", part.exit_code.is_some()),
    ];
    match stated.into_iter().find(|(option, is_stated)| *is_stated && !form.options.contains(option)) {
        Some((option, _)) => {
            let what = match (&part.suite, part.calls.is_empty()) {
                (Some(_), _) => "a suite".into(),
                (_, false) => "a part with `calls`".into(),
                _ => format!("answer = {:?}", form.name),
            };
            Err(Invalid::at(format!("parts.{key}.{option}"), format!("{what} has no use for this")))
        }
        None => Ok(()),
    }
}

/// Refuses a part whose function could not be marked in one of the rubric's languages.
fn check_languages(Spec { rubric, key, part, slots, .. }: &Spec, form: &AnswerForm) -> Result<(), Invalid> {
    let needs_care = rubric.languages().iter().any(|language| language.manages_memory());
    let no_use = "this is for C and C++, and the rubric accepts neither: name them in `languages`";
    Invalid::unless(
        needs_care || !part.has_marks_for(MEMORY_SAFE),
        format!("parts.{key}.marks.{MEMORY_SAFE}"),
        no_use,
    )?;
    // Beside whole programs, `languages` may be meant for those alone.
    if rubric.has_programs() {
        return Ok(());
    }
    let symbols = rubric.maze.as_ref().map(|maze| maze.symbols()).transpose()?;
    for language in rubric.function_languages().into_iter().filter(|language| *language != SCRIPTING) {
        let is_rows = ["maze-grid", "maze-walls"].contains(&form.name);
        let obstacles = [
            (
                form.options.contains(&"settings"),
                format!("parts.{key}.answer"),
                format!("this handout is marked only in {SCRIPTING}"),
            ),
            (
                is_rows && !language.returns_lists(),
                format!("parts.{key}.answer"),
                "its functions cannot return rows: ask for \"maze-text\"".into(),
            ),
            (
                slots.contains(&slots::EXITS),
                format!("parts.{key}.arguments"),
                "\"exits\" mixes words and numbers in one list: use \"costs\"".into(),
            ),
            (
                symbols.is_some_and(|symbols| !symbols.all().all(|symbol| symbol.is_ascii())),
                "maze".into(),
                "the maze's symbols must be ASCII".into(),
            ),
        ];
        if let Some((_, at, why)) = obstacles.into_iter().find(|(holds, ..)| *holds) {
            return Err(Invalid::at(at, format!("PART {} cannot be marked in {language}, as {why}", part.id))
                .or_at("languages"));
        }
    }
    Ok(())
}

fn slots_of(key: &str, part: &PartRubric) -> Result<Vec<Slot>, Invalid> {
    let slot = |(index, name): (usize, &String)| slots::named(name, &format!("parts.{key}.arguments[{index}]"));
    match &part.arguments {
        _ if !part.calls.is_empty() => Ok(slots::SPELLED_OUT.into_iter().take(part.argument_count()).collect()),
        Some(names) => names.iter().enumerate().map(slot).collect(),
        None => Ok(vec![slots::GRID]),
    }
}
