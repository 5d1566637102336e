//! A `[programs.NAME]` table: how a whole program is run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Invalid, Rubric};
use crate::languages::{self, Installation, Language};
use crate::types::Compiler;

/// Its texts may hold placeholders, such as `{maze}`, which the engine fills for each case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ProgramRubric {
    pub arguments: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdin: String,
    /// The file that the answer is written to. Without one, the answer is printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writes: Option<String>,
    /// Without one, any will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<u8>,
    /// The text of each file that it is given, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// What an assignment looks for among a student's files.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// The names of functions and classes.
    pub functions: Vec<String>,
    /// The name of the module that is marked. Of the other files, only those that it uses are kept.
    pub file: Option<String>,
    /// The names of whole programs, and the languages that they may be in.
    pub programs: Vec<String>,
    pub languages: Vec<&'static dyn Language>,
}

impl Rubric {
    /// Those of disabled parts too, so that no other part takes their files for its own.
    pub fn program_names(&self) -> Vec<&str> {
        let names: BTreeSet<&str> = self.parts.values().filter_map(|part| part.program.as_deref()).collect();
        if self.languages().is_empty() { Vec::new() } else { names.into_iter().collect() }
    }

    /// How a kit installs the compilers that it needs.
    pub fn installations(&self) -> Vec<Installation> {
        let of_language = |language: &dyn Language| {
            language.installation(language.settings(&self.build).unwrap_or(&Compiler::default()))
        };
        languages::compiled().filter(|language| self.languages().contains(language)).filter_map(of_language).collect()
    }

    /// Those that its whole programs may be written in. None if it marks only functions.
    pub fn languages(&self) -> Vec<&'static dyn Language> {
        let has_programs = self.enabled_parts().iter().any(|(_, part)| part.program.is_some());
        if has_programs { self.languages.clone().unwrap_or(languages::ALL.into()) } else { Vec::new() }
    }
}

/// An edition may turn a function's part into a program's, and cannot unsay the keys that it inherits.
pub(super) fn drop_function_keys(rubric: &mut Rubric) {
    for part in rubric.parts.values_mut().filter(|part| part.program.is_some()) {
        (part.function, part.arguments) = Default::default();
    }
}

pub(super) fn validate(rubric: &Rubric) -> Result<(), Invalid> {
    for (key, part) in &rubric.parts {
        let Some(name) = &part.program else { continue };
        let at = format!("parts.{key}.program");
        let unknown = format!("there is no [programs.{name}] table to say how it is run");
        Invalid::unless(rubric.whole_programs.contains_key(name), &at, unknown)?;
        let driven = "a driver calls a function. To give a program the staff's `main`, use `staff_files`";
        Invalid::unless(part.driver.is_none(), &at, driven)
            .map_err(|invalid| invalid.or_at(format!("parts.{key}.driver")))?;
    }
    for (name, program) in &rubric.whole_programs {
        let is_plain = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter))
        };
        let plain = "a name here is letters, digits, `.`, `_` and `-`, with no folder";
        Invalid::unless(is_plain(name), format!("programs.{name}"), plain)?;
        Invalid::unless(program.files.keys().all(|file| is_plain(file)), format!("programs.{name}.files"), plain)?;
        Invalid::unless(program.writes.iter().all(|file| is_plain(file)), format!("programs.{name}.writes"), plain)?;
    }
    let has_programs = rubric.parts.values().any(|part| part.program.is_some());
    let unused = "this is for parts that mark a whole `program`, and there is none";
    Invalid::unless(has_programs || rubric.languages.is_none(), "languages", unused)?;
    Invalid::unless(has_programs || rubric.build.is_usual(), "build", unused)?;
    Invalid::unless(rubric.languages.as_ref().is_none_or(|all| !all.is_empty()), "languages", "name at least one")?;
    for (key, limit) in [("limits.memory_mb", rubric.limits.memory_mb), ("build.memory_mb", rubric.build.memory_mb)] {
        for language in rubric.languages() {
            let least = language.least_memory_mb();
            Invalid::unless(limit.get() >= least, key, format!("{language} itself needs {least}"))?;
        }
    }
    Ok(())
}
