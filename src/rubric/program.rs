//! A `[programs.NAME]` table: how a whole program is run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Invalid, Rubric};
use crate::model::Language;

const LEAST_MEMORY_FOR_JAVA_MB: u32 = 256;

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

impl Rubric {
    /// Those of disabled parts too, so that no other part takes their files for its own.
    pub fn program_names(&self) -> Vec<&str> {
        let names: BTreeSet<&str> = self.parts.values().filter_map(|part| part.program.as_deref()).collect();
        names.into_iter().filter(|_| !self.languages().is_empty()).collect()
    }

    /// Those that its whole programs may be written in. None if it marks only functions.
    pub fn languages(&self) -> Vec<Language> {
        let has_programs = self.enabled_parts().iter().any(|(_, part)| part.program.is_some());
        if has_programs { self.languages.clone().unwrap_or(Language::ALL.into()) } else { Vec::new() }
    }
}

/// An edition may turn a function's part into a program's, and cannot unsay the keys that it inherits.
pub(super) fn settle(rubric: &mut Rubric) {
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
        Invalid::unless(part.driver.is_none(), &at, driven).map_err(|it| it.or_at(format!("parts.{key}.driver")))?;
    }
    for (name, program) in &rubric.whole_programs {
        let is_plain = |name: &str| {
            name.starts_with(char::is_alphanumeric) && name.chars().all(|it| it.is_alphanumeric() || "._-".contains(it))
        };
        let plain = "a name here is letters, digits, `.`, `_` and `-`, with no folder";
        Invalid::unless(is_plain(name), format!("programs.{name}"), plain)?;
        Invalid::unless(program.files.keys().all(|it| is_plain(it)), format!("programs.{name}.files"), plain)?;
        Invalid::unless(program.writes.iter().all(|it| is_plain(it)), format!("programs.{name}.writes"), plain)?;
    }
    let has_programs = rubric.parts.values().any(|part| part.program.is_some());
    let unused = "this is for parts that mark a whole `program`, and there is none";
    Invalid::unless(has_programs || rubric.languages.is_none(), "languages", unused)?;
    Invalid::unless(has_programs || rubric.build.is_usual(), "build", unused)?;
    Invalid::unless(rubric.languages.as_ref().is_none_or(|all| !all.is_empty()), "languages", "name at least one")?;
    for (key, limit) in [("limits.memory_mb", rubric.limits.memory_mb), ("build.memory_mb", rubric.build.memory_mb)] {
        let is_enough = !rubric.languages().contains(&Language::Java) || limit.get() >= LEAST_MEMORY_FOR_JAVA_MB;
        Invalid::unless(is_enough, key, format!("Java itself needs {LEAST_MEMORY_FOR_JAVA_MB}"))?;
    }
    Ok(())
}
