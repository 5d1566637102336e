//! A rubric, checked and with its cases made.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::attempt::{MarkedPart, RecordedBinding};
use super::checks::search;
use super::feedback::{self, MistakeKind, NO_PROGRAM};
use super::invoke::slots::{self, Input, Slot};
use super::invoke::{Invoker, Runnable, StaffFault, Trust};
use super::part::{AnswerForm, AnyTask};
use super::patch_tester::{PatchTester, TestedPart};
use super::program::{self, template};
use super::rules::{self, Root, Subject};
use super::score::{PartResult, WeighedPart, total};
use super::spec::Spec;
use super::task::{Fixture, Sample};
use super::{model_solution, tasks, unseen};
use crate::languages::SCRIPTING;
use crate::rubric::{Invalid, Layers, PartRubric, Rubric};
use crate::types::{File, Flag, Marking, Points};

/// The answer forms and kinds of mistake that are defined outside the engine.
pub struct Extensions {
    pub forms: &'static [AnswerForm],
    pub kinds: &'static [&'static [&'static MistakeKind]],
}

pub struct CompiledRubric {
    pub rubric: Rubric,
    /// The user's rubric file, if there is one.
    pub file: Option<PathBuf>,
    /// The code of every kind of mistake, sorted.
    pub codes: Vec<String>,
    /// The enabled parts, in the order in which they are run.
    parts: Vec<Part>,
    layers: Layers,
}

struct Part {
    key: String,
    form: &'static AnswerForm,
    slots: Vec<Slot>,
    task: Box<dyn AnyTask>,
}

impl CompiledRubric {
    /// `source` is a built-in name or a path. `change` may alter the rubric first, say its seed.
    pub fn load(
        source: &Path,
        more: &Extensions,
        change: impl FnOnce(&mut Rubric) -> Result<()>,
    ) -> Result<CompiledRubric> {
        let layers = Layers::read(source)?;
        let mut rubric = layers.rubric()?;
        change(&mut rubric)?;
        let parts = build(&rubric, more).map_err(|invalid| layers.explain(&invalid))?;
        Ok(CompiledRubric {
            file: layers.file().map(Path::to_path_buf),
            codes: codes(&rubric, more),
            rubric,
            parts,
            layers,
        })
    }

    pub fn reseeded(&self, seed: u64, more: &Extensions) -> Result<CompiledRubric> {
        let (rubric, layers) = (Rubric { seed, ..self.rubric.clone() }, self.layers.clone());
        let parts = build(&rubric, more).map_err(|invalid| layers.explain(&invalid))?;
        Ok(CompiledRubric { file: self.file.clone(), codes: self.codes.clone(), rubric, parts, layers })
    }

    /// Whether students could work out the mazes from the built-in rubric.
    pub fn seed_is_public(&self) -> bool {
        self.public_seed() == Some(self.rubric.seed)
    }

    pub fn public_seed(&self) -> Option<u64> {
        self.layers.built_in_seed()
    }

    /// The key and title of each of a part's criteria that has marks.
    pub fn criteria(&self, key: &str) -> Vec<(&str, &str)> {
        let (Some(part), Some(rubric)) = (self.parts.iter().find(|part| part.key == key), self.rubric.part(key)) else {
            return Vec::new();
        };
        let marked = part.form.checks.iter().filter(|(check, _)| rubric.has_marks_for(check));
        let usual =
            |check, title| rubric.program.as_ref().and_then(|_| tasks::title_for_programs(check)).unwrap_or(title);
        marked
            .map(|&(check, title)| (check, rubric.titles.get(check).map_or(usual(check, title), String::as_str)))
            .collect()
    }

    fn spec<'a>(&'a self, part: &'a Part) -> Spec<'a> {
        Spec { rubric: &self.rubric, key: &part.key, part: &self.rubric.parts[&part.key], slots: &part.slots }
    }

    pub fn mark(&self, files: &[File], entry: &str, code: &mut dyn Runnable) -> Result<Marking> {
        self.mark_trusting(Trust::Student, files, entry, code)
    }

    /// The same marks, with a closer look for answers that were copied from the feedback on earlier work.
    pub fn mark_resubmission(&self, files: &[File], entry: &str, code: &mut dyn Runnable) -> Result<Marking> {
        let mut invoker = Invoker::new(&self.rubric, entry, code);
        invoker.is_resubmission = true;
        Ok(self.mark_with(&mut invoker, files, entry)?.0)
    }

    /// Where the program is the staff's own, a failure of their driver or check is an error that names its line.
    pub fn mark_trusting(&self, trust: Trust, files: &[File], entry: &str, code: &mut dyn Runnable) -> Result<Marking> {
        let mut invoker = Invoker::new(&self.rubric, entry, code);
        invoker.trust = trust;
        Ok(self.mark_with(&mut invoker, files, entry)?.0)
    }

    /// Marks a submission, and keeps it open for edits to be tried.
    pub fn patch_tester<'a>(
        &'a self,
        files: &[File],
        entry: &'a str,
        code: &'a mut dyn Runnable,
    ) -> Result<(Marking, PatchTester<'a>)> {
        let mut invoker = Invoker::new(&self.rubric, entry, code);
        let (marking, bindings) = self.mark_with(&mut invoker, files, entry)?;
        let tested = |(part, bindings): (&'a Part, _)| TestedPart::new(self.spec(part), &*part.task, bindings);
        Ok((marking, PatchTester { invoker, parts: self.parts.iter().zip(bindings).map(tested).collect() }))
    }

    /// Also gives the bindings that each part was run under.
    fn mark_with(
        &self,
        invoker: &mut Invoker,
        files: &[File],
        entry: &str,
    ) -> Result<(Marking, Vec<Vec<RecordedBinding>>)> {
        let mut marked: Vec<MarkedPart> = Vec::new();
        for part in &self.parts {
            invoker.begin_part(self.parts.len() - marked.len())?;
            let earlier: Vec<_> =
                self.parts.iter().zip(&marked).map(|(part, marked)| (&*part.key, &marked.result)).collect();
            marked.push(part.task.mark(invoker, &self.spec(part), &earlier).map_err(|error| self.placed(error))?);
        }
        let rubrics = || self.parts.iter().map(|part| (&*part.key, &self.rubric.parts[&part.key]));
        let found =
            rubrics().filter(|(_, part)| part.program.is_none()).map(|(key, part)| (&*part.id, invoker.function(key)));
        let mut subjects = Subject::of_functions(entry, found.collect(), |function| invoker.sources_of(function));
        subjects.extend(rubrics().filter_map(|(_, part)| {
            let files = invoker.candidates(part.program.as_ref()?).first()?.program.sources.clone();
            Some(Subject { part: part.id.clone(), files, root: Root::Program })
        }));
        let diagnostics = invoker.take_diagnostics();
        if invoker.trust == Trust::Student {
            // These runs come last, so that they can take neither time nor memory from one that is marked.
            let seed = unseen::seed_of(files, self.rubric.seed);
            for (part, marked) in self.parts.iter().zip(&mut marked) {
                part.task.try_unseen(invoker, &self.spec(part), seed, marked)?;
            }
        }
        let (results, bindings) = marked.into_iter().map(|part| (part.result, part.bindings)).unzip();
        let mut marking = self.total(results, &diagnostics, files);
        rules::apply(&mut marking, &self.rubric, invoker.trust, files, &subjects);
        Ok((marking, bindings))
    }

    /// The marks for work that holds nothing to run.
    pub fn mark_unusable(&self, why: &str) -> Marking {
        let kind = if self.rubric.functions().is_empty() { &program::mistakes::MISSING_PROGRAM } else { &NO_PROGRAM };
        let results =
            self.parts.iter().map(|_| PartResult::nothing(kind.says(why).versus("a program", "none"))).collect();
        self.total(results, &PartResult { flags: vec![why.into()], ..PartResult::default() }, &[])
    }

    /// No marks, as opposed to none earned.
    pub fn leave_unmarked(&self, why: &str) -> Marking {
        let mut parts = self.mark_unusable(why).parts;
        parts.iter_mut().flat_map(|part| &mut part.criteria).for_each(|criterion| criterion.unmarked = true);
        Marking { parts, flags: vec![Flag::Doubt(why.into())], is_provisional: true, ..Marking::default() }
    }

    fn total(&self, results: Vec<PartResult>, diagnostics: &PartResult, files: &[File]) -> Marking {
        let weighed = |(part, result): (&Part, _)| WeighedPart {
            rubric: &self.rubric.parts[&part.key],
            criteria: self.criteria(&part.key),
            result,
        };
        total(&self.parts.iter().zip(results).map(weighed).collect::<Vec<_>>(), diagnostics, files, &self.rubric.hints)
    }

    /// The mazes that submissions are marked on, each with its part's key and its case's id.
    pub fn fixtures(&self) -> Vec<(String, String, Fixture)> {
        let of_part = |part: &'_ Part| {
            let id = &self.rubric.parts[&part.key].id;
            let numbered = part.task.fixtures().into_iter().zip(1..);
            numbered.map(|(fixture, number)| (part.key.clone(), format!("{id}{number}"), fixture)).collect::<Vec<_>>()
        };
        self.parts.iter().flat_map(of_part).collect()
    }

    /// A maze outside the cases, and the key of the part that answers it.
    pub fn sample(&self, sample: &Sample) -> Result<(String, Fixture)> {
        let found = self.parts.iter().find_map(|part| Some((part.key.clone(), part.task.sample(sample)?)));
        let (key, fixture) = found.context("no part of this rubric is given a maze to work on")?;
        Ok((key, fixture?))
    }

    /// For each part that cannot be marked without the model solution's answers: its key, and what to ask.
    pub fn questions(&self) -> Vec<(String, Vec<Input>)> {
        let asked = self.parts.iter().map(|part| (part.key.clone(), part.task.questions()));
        asked.filter(|(_, inputs)| !inputs.is_empty()).collect()
    }

    pub fn learn(&mut self, key: &str, answers: Vec<Value>) -> Result<()> {
        let part = self.parts.iter_mut().find(|part| part.key == key).context("there is no such part")?;
        part.task
            .learn(answers)
            .map_err(|error| self.layers.explain(&Invalid::at(format!("parts.{key}.answer"), error)))
    }

    /// Calls the model solution exactly as the rubric says. The inner `Err` says how it failed.
    pub fn ask_model(
        &self,
        key: &str,
        input: &Input,
        entry: &str,
        code: &mut dyn Runnable,
    ) -> Result<Result<Value, String>> {
        let part = self.parts.iter().find(|part| part.key == key).context("there is no such part")?;
        let mut invoker = Invoker::new(&self.rubric, entry, code);
        invoker.trust = Trust::Model;
        let encoding = part.task.encoding(&invoker);
        model_solution::answer(&mut invoker, &self.spec(part), encoding, input).map_err(|error| self.placed(error))
    }

    fn placed(&self, error: anyhow::Error) -> anyhow::Error {
        error.downcast::<StaffFault>().map_or_else(|other| other, |fault| self.blame(&fault.key, fault.message))
    }

    /// An error that names the rubric's file, and the line of `key` if it is stated.
    pub fn blame(&self, key: &str, message: impl ToString) -> anyhow::Error {
        self.layers.explain(&Invalid::at(key, message))
    }
}

fn build(rubric: &Rubric, more: &Extensions) -> Result<Vec<Part>, Invalid> {
    let forms = || tasks::FORMS.iter().chain(more.forms);
    let (mut parts, mut reads_settings) = (Vec::new(), false);
    let mut keyed: Vec<(&String, &PartRubric)> = rubric.parts.iter().collect();
    keyed.sort_by_key(|(_, part)| &part.id);
    for (key, part) in keyed {
        let at = |field: &str| format!("parts.{key}.{field}");
        let name = part.answer.as_deref().ok_or(Invalid::at(at("answer"), "a part says what form its answer takes"))?;
        let unknown = || Invalid::unknown(at("answer"), name, forms().map(|form| form.name));
        let form = forms().find(|form| form.name == name).ok_or_else(unknown)?;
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
        Invalid::unless(can_be_proven, at("driver"), unproven)?;
        if part.enabled {
            check_languages(&Spec { rubric, key, part, slots: &slots }, form)?;
            let task = (form.build)(&Spec { rubric, key, part, slots: &slots })?;
            parts.push(Part { key: key.clone(), form, slots, task });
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

fn codes(rubric: &Rubric, more: &Extensions) -> Vec<String> {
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
    if let Some((table, check)) = named.find(|(_, check)| !known.contains(&check.as_str())) {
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
        ("model_answers", part.model_answers.is_some() && part.driver.is_none()),
    ];
    match stated.into_iter().find(|(option, is_stated)| *is_stated && !form.options.contains(option)) {
        Some((option, _)) => {
            Err(Invalid::at(format!("parts.{key}.{option}"), format!("answer = {:?} has no use for this", form.name)))
        }
        None => Ok(()),
    }
}

/// Refuses a part whose function could not be marked in one of the rubric's languages.
fn check_languages(Spec { rubric, key, part, slots }: &Spec, form: &AnswerForm) -> Result<(), Invalid> {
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
    let Some(names) = &part.arguments else { return Ok(vec![slots::GRID]) };
    let slot = |(index, name): (usize, &String)| {
        let unknown =
            || Invalid::unknown(format!("parts.{key}.arguments[{index}]"), name, slots::NAMED.map(|slot| slot.name));
        slots::NAMED.into_iter().find(|slot| slot.name == name).ok_or_else(unknown)
    };
    names.iter().enumerate().map(slot).collect()
}
