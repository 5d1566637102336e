//! The rubric format and its validation.

pub mod built_in;
mod case;
pub mod code;
pub mod copying;
mod fixes;
mod hand;
mod hidden;
mod languages;
pub mod late;
mod layers;
mod maze;
mod part;
mod program;
pub mod rule;
pub mod showing;
mod staff;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::languages::{Language, SCRIPTING};
use crate::types::{Build, Limits, Points, Version, digest};
pub use case::{ArgumentRubric, CallRubric, CaseRubric, MOST_ARGUMENTS};
pub use layers::Layers;
pub use maze::{Border, CostsOn, Encoding, Ends, MazeRubric, Symbol, Walls};
pub use part::{Coordinates, ModelAnswers, PartRubric, TRIED};
pub use program::{ProgramRubric, Wanted};
pub use staff::{MODEL_FILE, MODEL_FOLDER, Programs, STARTER_FOLDER, StaffFile, WRONG_FOLDER, read_sources};

const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;
const MOST_CASES: usize = 100;
pub const USUAL_CHALLENGE: u16 = 100;
/// Keeps one maze, as a list of lists, within what the harness will send back.
pub const LARGEST_CASE: usize = 10_000;
const NOT_A_NAME: &str = "this is a source file's name with no folder, such as \"search.py\" or \"maze.cpp\"";
const LEAST_MEMORY_MB: u32 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    pub format: u32,
    pub assignment: String,
    pub title: String,
    pub seed: u64,
    /// How many more mazes a search meets once it has passed a check's cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<u16>,
    /// A folder of the staff's own mazes, relative to the file that names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixtures: Option<PathBuf>,
    /// The model solution, relative to the file that names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<PathBuf>,
    /// The name of the file to mark, where students hand in many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The version that the course teaches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub python: Option<Version>,
    /// Whether Python 2 is rewritten before it is run, at no cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accept_python_2: Option<bool>,
    #[serde(default, skip_serializing_if = "code::StaffFiles::is_empty")]
    pub staff_files: code::StaffFiles,
    /// Those that the work may be written in. Without this, a whole program may be in any, and a function in the model's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub languages: Option<Vec<&'static dyn Language>>,
    #[serde(default, skip_serializing_if = "Build::is_usual")]
    pub build: Build,
    /// What goes before each of a student's files, by the name of its language.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub prelude: BTreeMap<String, String>,
    pub credit: Credit,
    pub limits: Limits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<late::LatePolicy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixes: Option<fixes::FixesRubric>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub maze: Option<MazeRubric>,
    #[serde(default, rename = "programs", skip_serializing_if = "BTreeMap::is_empty")]
    pub whole_programs: BTreeMap<String, ProgramRubric>,
    #[serde(default)]
    pub parts: BTreeMap<String, PartRubric>,
    #[serde(default, rename = "rule", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<rule::Rule>,
    /// In place of the usual ones, by a finding's code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hints: BTreeMap<String, String>,
    /// Read by the answers that belong to one handout.
    #[serde(default)]
    pub settings: toml::Table,
    /// The parts that people mark. They are not among `parts`, and count towards neither `max` nor the digest.
    #[serde(skip)]
    pub hand_parts: Vec<hand::HandPart>,
    /// Where the `fixtures` folder is, from the current one.
    #[serde(skip)]
    pub staff_folder: Option<PathBuf>,
    /// What the `fixtures` folder holds.
    #[serde(skip)]
    pub staff_mazes: Vec<StaffFile>,
    #[serde(skip)]
    pub programs: Programs,
    /// Whether it is what is left for students, whose few cases may all have one answer.
    #[serde(skip)]
    pub is_practice: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credit {
    pub partial: f64,
    pub script: f64,
    pub minor_slip: f64,
    pub slips: Slips,
}

impl Credit {
    /// What a verdict keeps after a small slip.
    pub fn after_slip(self) -> f64 {
        if self.slips == Slips::Strict { 0.0 } else { 1.0 - self.minor_slip }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slips {
    Lenient,
    Strict,
}

/// A bad value, and the dotted key that holds it. `Layers::explain` turns that into a file and line.
#[derive(Debug)]
pub struct Invalid {
    pub key: String,
    /// A key that it clashes with, which may be the one that the user wrote.
    pub other_key: Option<String>,
    pub message: String,
    /// The keys of a part and of its check, if the trouble is that no case tests that check.
    pub untested: Option<Box<(String, String)>>,
}

impl Invalid {
    pub fn at(key: impl ToString, message: impl ToString) -> Invalid {
        Invalid { key: key.to_string(), other_key: None, message: message.to_string(), untested: None }
    }

    pub fn or_at(self, key: impl ToString) -> Invalid {
        Invalid { other_key: Some(key.to_string()), ..self }
    }

    pub fn unknown<'a>(key: impl ToString, name: &str, known: impl IntoIterator<Item = &'a str>) -> Invalid {
        let known: Vec<&str> = known.into_iter().collect();
        Invalid::at(key, format!("{name:?} is unknown, expected one of {}", known.join(", ")))
    }

    pub fn unless(holds: bool, key: impl ToString, message: impl ToString) -> Result<(), Invalid> {
        if holds { Ok(()) } else { Err(Invalid::at(key, message)) }
    }
}

/// Deserializes the value found under `prefix`, keeping the key of whatever is wrong with it.
pub fn read<T: DeserializeOwned>(prefix: &str, value: toml::Value) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let key = format!("{prefix}.{}", error.path());
        Invalid::at(key.trim_matches('.'), error.inner().message().trim())
    })
}

impl Rubric {
    pub fn challenge(&self) -> usize {
        self.challenge.unwrap_or(USUAL_CHALLENGE).into()
    }

    /// The parts that are marked, by key, in the order of their ids.
    pub fn enabled_parts(&self) -> Vec<(&str, &PartRubric)> {
        let mut parts: Vec<_> =
            self.parts.iter().filter(|(_, part)| part.enabled).map(|(key, part)| (key.as_str(), part)).collect();
        parts.sort_by_key(|(_, part)| &part.id);
        parts
    }

    pub fn part(&self, key: &str) -> Option<&PartRubric> {
        self.parts.get(key).filter(|part| part.enabled)
    }

    pub fn functions(&self) -> Vec<String> {
        self.enabled_parts().iter().map(|(_, part)| part.function.clone()).filter(|name| !name.is_empty()).collect()
    }

    pub fn wanted(&self) -> Wanted {
        let mut functions = self.functions();
        functions.dedup();
        let programs = self.program_names().into_iter().map(String::from).collect();
        let mut languages = self.languages();
        if !self.has_programs() && languages == [SCRIPTING] {
            languages.clear();
        }
        Wanted {
            functions,
            is_called: self.has_functions(),
            file: self.file.clone().filter(|name| SCRIPTING.owns(name)),
            programs,
            languages,
        }
    }

    pub fn max(&self) -> Points {
        self.enabled_parts().iter().map(|(_, part)| part.max()).sum()
    }

    /// The staff's files and folders that it names.
    pub fn staff_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let code = self.programs.code.iter().map(|code| &code.path);
        [&self.staff_folder, &self.programs.model_path, &self.programs.wrong_folder]
            .into_iter()
            .chain(code)
            .flatten()
            .chain(&self.programs.jar_paths)
            .chain(&self.programs.hidden_files)
    }

    /// Changes with anything that could change what the work earns, except the seed.
    pub fn digest(&self) -> String {
        let mut bare = Rubric { seed: 0, fixtures: None, model: None, late: None, fixes: None, ..self.clone() };
        // The results record the versions that were used.
        (bare.python, bare.build.c.version, bare.build.cpp.version, bare.build.java.version) = Default::default();
        // Jars count by what they hold, and not by where they lie.
        bare.build.jars.clear();
        // What a built-in part is called with goes without saying, as it did in results that are already stored.
        let usual = built_in::text(&self.assignment, built_in::RUBRIC_FILE).map(toml::from_str::<Rubric>);
        for (key, usual) in usual.into_iter().flatten().flat_map(|usual| usual.parts) {
            if let Some(part) = bare.parts.get_mut(&key) {
                part.arguments.take_if(|arguments| Some(&*arguments) == usual.arguments.as_ref());
                part.answer.take_if(|answer| Some(&*answer) == usual.answer.as_ref());
            }
        }
        let model = if self.programs.model_path.is_some() { &self.programs.model[..] } else { &[] };
        let text = serde_json::to_vec(&bare).unwrap_or_default();
        let code = self.programs.code.iter().map(|code| &code.file);
        let files = self
            .staff_mazes
            .iter()
            .chain(model)
            .chain(code)
            .chain(&self.programs.starter)
            .flat_map(|file| [file.name.as_bytes(), file.text.as_bytes()]);
        digest(files.chain(self.programs.jars.iter().map(|jar| &jar.bytes[..])).chain([&text[..]]))
    }

    /// The checks that hold for every assignment.
    fn validate(&self) -> Result<(), Invalid> {
        let Credit { partial, script, minor_slip, .. } = self.credit;
        for (key, share) in [("partial", partial), ("script", script), ("minor_slip", minor_slip)] {
            Invalid::unless((0.0..=1.0).contains(&share), format!("credit.{key}"), "a share is between 0 and 1")?;
        }
        let enough_memory = self.limits.memory_mb.get() >= LEAST_MEMORY_MB;
        Invalid::unless(enough_memory, "limits.memory_mb", format!("Python itself needs {LEAST_MEMORY_MB}"))?;
        let is_supported = self.python.iter().all(|version| matches!(version.0[..], [3, minor, ..] if minor >= 8));
        Invalid::unless(is_supported, "python", "this is a version of Python from 3.8 on, such as \"3.12\"")?;
        let is_name = |name: &String| crate::languages::of(name).is_some() && !name.contains(['/', '\\']);
        Invalid::unless(self.file.iter().all(is_name), "file", NOT_A_NAME)?;
        let parts = self.enabled_parts();
        Invalid::unless(!parts.is_empty(), "parts", "no part is enabled")?;
        for (key, part) in &parts {
            let at = |field: &str| format!("parts.{key}.{field}");
            Invalid::unless(is_part_id(&part.id), at("id"), "an id is 1 to 8 letters or digits")?;
            let sharing = |same: &dyn Fn(&PartRubric) -> bool| parts.iter().filter(|(_, other)| same(other)).count();
            Invalid::unless(
                sharing(&|other| other.id.eq_ignore_ascii_case(&part.id)) == 1,
                at("id"),
                "another part has this id",
            )?;
            Invalid::unless(
                sharing(&|other| other.function == part.function && other.file == part.file && other.owns_function())
                    <= 1
                    || !part.owns_function(),
                at("function"),
                "another part has this function: give each its own `file`",
            )?;
            let name = &part.function;
            let identifier = name.starts_with(|first: char| !first.is_numeric())
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            let is_named = !part.is_function() || !name.is_empty();
            Invalid::unless(
                is_named,
                at("function"),
                "a part names the `function` or the `program` that it marks, or a `suite`",
            )?;
            Invalid::unless(identifier || name.is_empty(), at("function"), "this is not a function's name")?;
            Invalid::unless(part.file.iter().all(is_name), at("file"), NOT_A_NAME)?;
            case::validate(key, part)?;
            for (criterion, marks) in &part.marks {
                Invalid::unless(*marks >= Points::ZERO, at(&format!("marks.{criterion}")), "marks cannot be negative")?;
            }
            let worth_something = part.marks.values().any(|marks| *marks > Points::ZERO);
            Invalid::unless(worth_something, at("marks"), "the part is worth nothing: set enabled = false to drop it")?;
        }
        fixes::validate(self)?;
        rule::validate(self)?;
        program::validate(self)?;
        hand::validate(self)
    }
}

fn is_part_id(id: &str) -> bool {
    (1..=8).contains(&id.len()) && id.chars().all(|letter| letter.is_ascii_alphanumeric())
}
