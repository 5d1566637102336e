//! A rubric, checked and with its cases made.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::attempt::{MarkedPart, RecordedBinding};
use super::compile::{self, Extensions, Part, codes};
use super::feedback::{NO_PROGRAM, NOT_ATTEMPTED};
use super::invoke::slots::{self, Input};
use super::invoke::{Invoker, Runnable, StaffFault, Trust};
use super::patch_tester::{PatchTester, TestedPart};
use super::rules::{self, Root, Subject};
use super::score::{PartResult, WeighedPart, total};
use super::spec::Spec;
use super::task::{Fixture, Sample};
use super::{model_solution, program, tasks, unseen};
use crate::rubric::{Invalid, Layers, Rubric};
use crate::types::{File, Flag, Marking};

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
        let parts = loop {
            match compile::parts(&rubric, more) {
                // A check that only hidden cases test is left out of practice.
                Err(Invalid { untested: Some(untested), .. }) if rubric.is_practice => {
                    rubric.drop_check(&untested.0, &untested.1)
                }
                built => break built.map_err(|invalid| layers.explain(&invalid))?,
            }
        };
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
        let parts = compile::parts(&rubric, more).map_err(|invalid| layers.explain(&invalid))?;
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
        let is_usual = |name: &&String| part.form.checks.iter().any(|(check, _)| check == name);
        let tests = rubric.marks.keys().filter(|name| !is_usual(name)).map(|name| (&**name, &**name));
        let marked = part.form.checks.iter().copied().chain(tests).filter(|(check, _)| rubric.has_marks_for(check));
        let usual =
            |check, title| rubric.program.as_ref().and_then(|_| tasks::title_for_programs(check)).unwrap_or(title);
        marked
            .map(|(check, title)| (check, rubric.titles.get(check).map_or(usual(check, title), String::as_str)))
            .collect()
    }

    /// What a part's function is given, such as "the maze as one string, then the number of rows".
    pub fn parameters(&self, key: &str) -> Option<String> {
        self.parts.iter().find(|part| part.key == key).map(|part| slots::in_words(self.spec(part).slots))
    }

    /// The marks for starter code that was handed in as it was given.
    pub fn mark_unattempted(&self) -> Marking {
        let mistake = NOT_ATTEMPTED.says("This is the starter code, with nothing added.");
        let nothing = |_| PartResult::nothing(mistake.clone().versus("your own code", "starter code"));
        self.total(self.parts.iter().map(nothing).collect(), &PartResult::default(), &[])
    }

    fn spec<'a>(&'a self, part: &'a Part) -> Spec<'a> {
        part.spec(&self.rubric)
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

    /// The same marks, with a transcript of each case.
    pub fn mark_with_transcripts(&self, files: &[File], entry: &str, code: &mut dyn Runnable) -> Result<Marking> {
        let mut invoker = Invoker::new(&self.rubric, entry, code);
        invoker.keeps_transcripts = true;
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
            rubrics().filter(|(_, part)| part.is_function()).map(|(key, part)| (&*part.id, invoker.function(key)));
        let mut subjects = Subject::of_functions(entry, found.collect(), |function| invoker.sources_of(function));
        subjects.extend(rubrics().filter_map(|(_, part)| {
            let files = match &part.program {
                Some(name) => invoker.candidates(name).first()?.program.sources.clone(),
                None => part.suite.as_ref().map(|_| invoker.own_sources().map(|file| file.path.clone()).collect())?,
            };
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
        let kind = if self.rubric.has_functions() { &NO_PROGRAM } else { &program::mistakes::MISSING_PROGRAM };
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
            let rubric = &self.rubric.parts[&part.key];
            // A set that is made from the public seed is for handing out.
            let is_kept = |(_, number): &(Fixture, usize)| !rubric.hides(number - 1) || !self.seed_is_public();
            let (id, numbered) = (&rubric.id, part.task.fixtures().into_iter().zip(1..).filter(is_kept));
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
        let asked = self.parts.iter().map(|part| (part.key.clone(), part.questions()));
        asked.filter(|(_, inputs)| !inputs.is_empty()).collect()
    }

    pub fn learn(&mut self, key: &str, answers: Vec<Value>) -> Result<()> {
        let part = self.parts.iter_mut().find(|part| part.key == key).context("there is no such part")?;
        part.learn(answers).map_err(|error| match error.downcast::<StaffFault>() {
            Ok(fault) => self.blame(&fault.key, fault.message),
            Err(error) => self.blame(&format!("parts.{key}.answer"), error),
        })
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
