//! The languages that submissions are written in. Each is one folder, which nothing outside can reach but through the
//! `Language` trait.

mod at_home;
mod c;
mod cpp;
mod java;
mod language;
mod literals;
mod pasted;
mod python;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use at_home::AtHome;
pub use language::{Edit, Framework, Installation, Language, Words};
pub use python::Interpreter;

use crate::runtime::Function;
use crate::runtime::Program;
use crate::runtime::{Invocation, Request};
use crate::syntax::{self, ImportStyle};
use crate::types::File;

pub static ALL: &[&dyn Language] = &[&python::Python, &c::C, &cpp::Cpp, &java::Java];

/// The language that needs no build. The staff's checks are in it, and it probes the sandbox.
pub static SCRIPTING: &dyn Language = &python::Python;

/// The language of a file, going by its extension.
pub fn of(path: &str) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| language.owns(path))
}

/// The language that a rubric calls `name`.
pub fn named(name: &str) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| language.name().to_lowercase() == name || language.alias() == Some(name))
}

/// Every language but `SCRIPTING`.
pub fn compiled() -> impl Iterator<Item = &'static dyn Language> {
    ALL.iter().copied().filter(|language| *language != SCRIPTING)
}

pub fn place_of(language: &'static dyn Language) -> usize {
    ALL.iter().take_while(|other| **other != language).count()
}

/// Whether a file is only ever compiled as part of another.
pub fn is_header(path: &str) -> bool {
    ALL.iter().any(|language| language::has_extension(path, language.header_extensions()))
}

/// Whether a file could be part of a program in one of `wanted`. A header serves every language that includes headers.
pub fn is_wanted(path: &str, wanted: &[&'static dyn Language]) -> bool {
    let includes_headers = |language: &&dyn Language| language.grammar().imports_by == ImportStyle::Headers;
    if is_header(path) {
        wanted.iter().any(includes_headers)
    } else {
        wanted.iter().any(|language| language.owns(path))
    }
}

/// Makes this process the parser for the one that started it.
pub fn serve_as_parser() {
    syntax::parser::serve(|name| Some(ALL.iter().find(|language| language.name() == name)?.grammar().parser.clone()));
}

impl File {
    pub fn source(&self) -> Option<(&'static dyn Language, &str)> {
        Some((of(&self.path)?, str::from_utf8(&self.bytes).ok()?))
    }

    /// Its text, if it is in the `SCRIPTING` language.
    pub fn script(&self) -> Option<&str> {
        self.source().filter(|(language, _)| *language == SCRIPTING).map(|(_, text)| text)
    }
}

impl Function {
    pub fn language(&self) -> &'static dyn Language {
        of(&self.at.file).unwrap_or(SCRIPTING)
    }
}

impl Request {
    /// That of the code which it runs.
    pub fn language(&self) -> &'static dyn Language {
        match &self.invocation {
            Invocation::Program(launch) => launch.program.language(),
            Invocation::Call { calls, .. } => calls.first().map_or(SCRIPTING, |call| call.function.language()),
            Invocation::Script { .. } | Invocation::Suite { .. } => self.program().map_or(SCRIPTING, Program::language),
        }
    }
}

impl Program {
    pub fn language(&self) -> &'static dyn Language {
        of(&self.entry).unwrap_or(SCRIPTING)
    }
}

impl Serialize for dyn Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name().to_lowercase())
    }
}

impl<'de> Deserialize<'de> for &'static dyn Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        named(&name).ok_or_else(|| {
            let known: Vec<String> =
                ALL.iter().map(|language| format!("`{}`", language.name().to_lowercase())).collect();
            serde::de::Error::custom(format!("unknown language `{name}`, expected one of {}", known.join(", ")))
        })
    }
}
