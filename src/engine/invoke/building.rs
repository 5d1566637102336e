//! Builds the program that calls a compiled function, leaving out any other function that does not compile.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::{NoExpand, Regex};

use super::slots::in_words;
use super::{Invoker, supplied};
use crate::engine::feedback::{CANNOT_CALL, Mistake};
use crate::engine::find::program_around;
use crate::engine::program::mistakes::{REPAIRED, of_build_error};
use crate::engine::spec::Spec;
use crate::languages::{self, SCRIPTING};
use crate::rubric::code::DRIVE;
use crate::runtime::{BuildError, BuildErrorKind, Callee, Function, Observation, Program, Supplied};
use crate::syntax::Body;
use crate::text::pattern;

const MOST_LEFT_OUT: usize = 3;

/// In a driver, this word stands for the student's function or class, whatever they called it.
static STUDENT: LazyLock<Regex> = pattern!(r"(?-u:\b)STUDENT(?-u:\b)");

/// A compiled function, with the program that was built to call it.
pub(super) struct Callable {
    function: Function,
    driver: Option<String>,
    program: Program,
    error: Option<BuildError>,
}

/// Why a function cannot be run at all.
pub struct Unbuilt {
    pub mistake: Mistake,
    /// Whether it may build another time, once the machine has what it needs.
    pub may_pass: bool,
}

impl Invoker<'_> {
    /// An error in the staff's file, or in the code that is generated, is never given as the student's own.
    pub fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        let Some(error) = self.code.build_error(program)? else { return Ok(None) };
        let work = self.code.work();
        Ok(Some(match error.at.as_ref().filter(|at| work.is_staff(&at.file) || work.file(&at.file).is_none()) {
            Some(at) if error.why == BuildErrorKind::Error => {
                let message = format!("{}, line {}: {}", at.file, at.line, error.message);
                BuildError { why: BuildErrorKind::Call, message, at: None }
            }
            Some(_) => BuildError { at: None, ..error },
            None => error,
        }))
    }

    pub(super) fn note_repairs(&mut self, seen: &Observation) {
        if !seen.repairs.is_empty() && self.diagnostics.advice.iter().all(|mistake| *mistake.kind != REPAIRED) {
            self.diagnostics.advice.push(REPAIRED.says(seen.repairs.join(" ")));
        }
    }

    /// None if the function can be called, as one that needs no build always can.
    pub fn unbuilt(&mut self, function: &Function, spec: &Spec) -> Result<Option<Unbuilt>> {
        if function.language() == SCRIPTING {
            return Ok(None);
        }
        let driver = self.rubric.driver_of(spec.part, function.language()).map(supplied);
        let Callable { program, error, .. } = self.callable(function, driver.as_ref())?;
        let (program, error) = (program.clone(), error.clone());
        for error in program.callee.iter().flat_map(|callee| &callee.left_out) {
            let mistake = of_build_error(error.at.as_ref().map_or("", |at| &at.file), error);
            self.flag(format!(
                "{} The function that holds that line was left out, and the rest was marked.",
                mistake.message
            ));
            self.diagnostics.advice.push(mistake);
        }
        Ok(error.map(|error| Unbuilt {
            may_pass: error.may_pass(),
            mistake: match error.why == BuildErrorKind::Call && driver.is_none() {
                true => self.cannot_call(function, spec),
                // Named for its file, so that one error is one finding however many parts it stops.
                false => of_build_error(error.at.as_ref().map_or(&function.name, |at| &at.file), &error),
            },
        }))
    }

    /// Shows a compiled function's heading beside the model's in that language, or else beside the handout's words.
    pub fn cannot_call(&self, function: &Function, spec: &Spec) -> Mistake {
        let (programs, language) = (&self.rubric.programs, function.language());
        let models = programs.model.iter().chain(&programs.other_models).filter(|file| language.owns(&file.name));
        let mut functions = models.flat_map(|file| language.outline(&file.name, &file.text).functions);
        let heading = |function: &Function| Some(function.signature.as_ref()?.text.clone());
        let wanted = functions.find(|own| own.name == spec.part.function).and_then(|model| heading(&model));
        let wanted = wanted.unwrap_or_else(|| in_words(spec.slots));
        let got = heading(function).unwrap_or(function.name.clone());
        let place = function.owner.as_ref().map_or(String::new(), |class| format!(", in {class},"));
        let message = format!("No way was found to call {got}{place} and read its answer. The handout has {wanted}.");
        CANNOT_CALL.says(message).versus(wanted, got).at(Some(&function.at))
    }

    pub fn program_for(&mut self, function: &Function, driver: Option<&Supplied>) -> Result<Program> {
        Ok(self.callable(function, driver)?.program.clone())
    }

    /// The files that were built for a function, its own first. Empty unless it is compiled.
    pub fn sources_of(&self, function: &Function) -> Vec<String> {
        let built = self.callables.iter().find(|callable| callable.function == *function);
        built.map_or(Vec::new(), |callable| callable.program.sources.clone())
    }

    fn callable(&mut self, function: &Function, driver: Option<&Supplied>) -> Result<&Callable> {
        let name = driver.map(|driver| driver.name.clone());
        if let Some(place) = self.callables.iter().position(|known| known.function == *function && known.driver == name)
        {
            return Ok(&self.callables[place]);
        }
        let mut program = self.program_calling(function, driver).context("the function's file was not found")?;
        let mut error = self.build_error(&program)?;
        while let Some(callee) = program.callee.as_mut().filter(|callee| callee.left_out.len() < MOST_LEFT_OUT)
            && let Some(body) = error.as_ref().and_then(|error| self.body_with(error))
            && (body.name != function.name || body.line != function.at.line)
            && error.as_ref().is_some_and(|error| !callee.left_out.contains(error))
        {
            callee.left_out.extend(error);
            error = self.build_error(&program)?;
        }
        Ok(self.callables.push_mut(Callable { function: function.clone(), driver: name, program, error }))
    }

    fn program_calling(&self, function: &Function, driver: Option<&Supplied>) -> Option<Program> {
        let named = |driver: &Supplied| Supplied {
            text: STUDENT.replace_all(&driver.text, NoExpand(&function.name)).into(),
            ..driver.clone()
        };
        let driver = driver.map(named);
        let called = match &driver {
            Some(Supplied { name, text, .. }) => {
                languages::of(name)?.outline(name, text).functions.into_iter().find(|own| own.name == DRIVE)?
            }
            None => function.clone(),
        };
        let program = program_around(function, self.code.work(), driver.as_ref().map_or("", |driver| &driver.text))?;
        let mut parts =
            self.functions.iter().filter(|(_, own)| *own == function).map(|(key, _)| &self.rubric.parts[key]);
        let gives_back_arguments = parts.any(|part| part.reads_arguments());
        let callee = Callee { function: called, driver, gives_back_arguments, left_out: Vec::new() };
        Some(Program { callee: Some(Box::new(callee)), ..program })
    }

    fn body_with(&self, error: &BuildError) -> Option<Body> {
        let at = error.at.as_ref().filter(|_| matches!(error.why, BuildErrorKind::Error | BuildErrorKind::Linking))?;
        let (language, text) = self.code.work().file(&at.file)?.source()?;
        Body::around(language.grammar(), text, at.line)
    }
}
