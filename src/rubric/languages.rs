//! Which languages a rubric accepts, and what goes before a student's code in each.

use std::collections::BTreeMap;

use super::code::{Code, Role};
use super::{Invalid, Rubric};
use crate::languages::{self, Framework, Installation, Language, SCRIPTING};
use crate::types::Compiler;

impl Rubric {
    pub fn has_programs(&self) -> bool {
        self.enabled_parts().iter().any(|(_, part)| part.program.is_some())
    }

    /// Whether any part calls the student's code, by itself or through a suite.
    pub fn has_functions(&self) -> bool {
        self.enabled_parts().iter().any(|(_, part)| part.program.is_none())
    }

    /// Those that its whole programs may be written in.
    pub fn program_languages(&self) -> Vec<&'static dyn Language> {
        if self.has_programs() { self.languages.clone().unwrap_or(languages::ALL.into()) } else { Vec::new() }
    }

    /// Those that its functions may be written in. Beside whole programs, the scripting language is always one.
    pub fn function_languages(&self) -> Vec<&'static dyn Language> {
        let is_accepted = |language: &&'static dyn Language| match &self.languages {
            Some(stated) => stated.contains(language) || *language == SCRIPTING && self.has_programs(),
            None => *language == SCRIPTING,
        };
        languages::ALL.iter().copied().filter(|language| self.has_functions() && is_accepted(language)).collect()
    }

    /// Those that any of its parts may be written in.
    pub fn languages(&self) -> Vec<&'static dyn Language> {
        let accepted = [self.program_languages(), self.function_languages()].concat();
        languages::ALL.iter().copied().filter(|language| accepted.contains(language)).collect()
    }

    /// How a kit installs the compilers that it needs.
    pub fn installations(&self) -> Vec<Installation> {
        let of_language = |language: &dyn Language| {
            language.installation(language.settings(&self.build).unwrap_or(&Compiler::default()))
        };
        languages::compiled().filter(|language| self.languages().contains(language)).filter_map(of_language).collect()
    }

    /// Those that its suites need.
    pub fn frameworks(&self) -> Vec<&'static Framework> {
        let mut frameworks: Vec<_> = self.programs.code.iter().filter_map(Code::framework).collect();
        frameworks.sort_by_key(|framework| framework.name);
        frameworks.dedup_by_key(|framework| framework.name);
        frameworks
    }

    /// By the name of each one's language.
    pub fn preludes(&self) -> BTreeMap<&'static str, String> {
        self.prelude.iter().filter_map(|(name, text)| Some((languages::named(name)?.name(), text.clone()))).collect()
    }

    /// Where a rubric of functions names no languages, its model's is the one. That is written down here, so that it
    /// holds in a kit, which has no model.
    pub(super) fn take_language_from_model(&mut self) {
        let sources = self.programs.model.iter().filter(|file| !languages::is_header(&file.name));
        let of_model: Vec<_> = sources.filter_map(|file| languages::of(&file.name)).collect();
        if self.languages.is_none() && !self.has_programs() && !of_model.is_empty() && !of_model.contains(&SCRIPTING) {
            self.languages = Some(languages::ALL.iter().copied().filter(|known| of_model.contains(known)).collect());
        }
    }
}

/// Needs the staff's files.
pub(super) fn validate(rubric: &Rubric) -> Result<(), Invalid> {
    Invalid::unless(rubric.languages.as_ref().is_none_or(|all| !all.is_empty()), "languages", "name at least one")?;
    let accepted = rubric.languages();
    let is_built = rubric.parts.values().any(|part| part.program.is_some()) || accepted != [SCRIPTING];
    let unused = "this is for compiled languages, and the rubric accepts none: name them in `languages`";
    Invalid::unless(is_built || rubric.build.is_usual(), "build", unused)?;
    for (key, limit) in [("limits.memory_mb", rubric.limits.memory_mb), ("build.memory_mb", rubric.build.memory_mb)] {
        for language in &accepted {
            let least = language.least_memory_mb();
            Invalid::unless(limit.get() >= least, key, format!("{language} itself needs {least}"))?;
        }
    }
    if let Some(name) = rubric.prelude.keys().find(|name| languages::named(name).is_none()) {
        let known: Vec<String> = languages::ALL.iter().map(|language| language.name().to_lowercase()).collect();
        return Err(Invalid::unknown(format!("prelude.{name}"), name, known.iter().map(String::as_str)));
    }
    for (key, part) in rubric.enabled_parts().into_iter().filter(|(_, part)| part.driver.is_some()) {
        let is_undriven =
            |language: &&'static dyn Language| rubric.drivers_of(part).all(|driver| driver.language() != *language);
        // Beside whole programs, `languages` may be meant for those alone.
        if let Some(language) = accepted.iter().copied().find(is_undriven).filter(|_| !rubric.has_programs()) {
            let message =
                format!("the rubric accepts {language}, and this part has no driver in it: list one for each language");
            return Err(Invalid::at(format!("parts.{key}.driver"), message).or_at("languages"));
        }
    }
    let suites = rubric.enabled_parts().into_iter().filter_map(|(key, _)| rubric.code(&Role::Suite(key.into())));
    suites.into_iter().try_for_each(|suite| validate_suite(rubric, suite))
}

fn validate_suite(rubric: &Rubric, suite: &Code) -> Result<(), Invalid> {
    let (at, name) = (suite.role.key(), &suite.file.name);
    let unknown = format!(
        "{name} uses none of pytest, unittest, JUnit, GoogleTest, doctest and Catch2, so no test was found in it"
    );
    Invalid::unless(suite.framework().is_some(), &at, unknown)?;
    let accepted = if rubric.has_programs() { rubric.program_languages() } else { rubric.function_languages() };
    match accepted.into_iter().find(|language| !suite.language().links(*language)) {
        Some(language) => {
            let message =
                format!("the rubric accepts {language}, which {name} cannot test: state `languages` without it");
            Err(Invalid::at(at, message).or_at("languages"))
        }
        None => Ok(()),
    }
}
