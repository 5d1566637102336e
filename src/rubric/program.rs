//! A `[programs.NAME]` table: how a whole program is run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Invalid, Rubric};
use crate::languages::{Language, SCRIPTING};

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
    /// Whether the work is code to be called, as it is for a suite even though no function is named.
    pub is_called: bool,
    /// The name of the module that is marked. Of the other files, only those that it uses are kept.
    pub file: Option<String>,
    /// The names of whole programs.
    pub programs: Vec<String>,
    /// Those that the work may be in. Empty if it is only functions in the scripting language.
    pub languages: Vec<&'static dyn Language>,
}

impl Wanted {
    pub fn takes_scripts(&self) -> bool {
        self.languages.is_empty() || self.languages.contains(&SCRIPTING)
    }
}

impl Rubric {
    /// Those of disabled parts too, so that no other part takes their files for its own.
    pub fn program_names(&self) -> Vec<&str> {
        let names: BTreeSet<&str> = self.parts.values().filter_map(|part| part.program.as_deref()).collect();
        if self.has_programs() { names.into_iter().collect() } else { Vec::new() }
    }
}

/// An edition may turn a function's part into a program's, and cannot unsay the keys that it inherits.
pub(super) fn drop_function_keys(rubric: &mut Rubric) {
    for part in rubric.parts.values_mut().filter(|part| part.program.is_some()) {
        (part.function, part.arguments, part.class, part.file) = Default::default();
    }
    for part in rubric.parts.values_mut().filter(|part| part.suite.is_some()) {
        part.function.clear();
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
    Ok(())
}
