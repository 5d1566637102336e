//! The staff's files that run with every submission: drivers, checks, suites, and the modules and data that students use.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::part::Drivers;
use super::{Invalid, PartRubric, Rubric, StaffFile};
use crate::languages::{self, Framework, Language, SCRIPTING};
use crate::syntax::Outline;

pub const DRIVE: &str = "drive";
pub const CHECK: &str = "check";

/// The `[staff_files]` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct StaffFiles {
    /// Used in place of a student's copies.
    pub replace: Vec<PathBuf>,
    /// Used where a student has no copy.
    pub supply: Vec<PathBuf>,
}

impl StaffFiles {
    pub fn is_empty(&self) -> bool {
        self.replace.is_empty() && self.supply.is_empty()
    }
}

/// What a file that a rubric names is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// With the key of its part.
    Driver(String),
    Check(String),
    Suite(String),
    Replaces,
    Supplies,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub role: Role,
    pub file: StaffFile,
    /// Where it is, unless it is a built-in one.
    pub path: Option<PathBuf>,
}

impl Role {
    /// The dotted key that names the file.
    pub fn key(&self) -> String {
        match self {
            Role::Driver(part) => format!("parts.{part}.driver"),
            Role::Check(part) => format!("parts.{part}.check"),
            Role::Suite(part) => format!("parts.{part}.suite"),
            Role::Replaces => "staff_files.replace".into(),
            Role::Supplies => "staff_files.supply".into(),
        }
    }

    /// The key of the part that it belongs to.
    pub fn part(&self) -> Option<&str> {
        match self {
            Role::Driver(part) | Role::Check(part) | Role::Suite(part) => Some(part),
            Role::Replaces | Role::Supplies => None,
        }
    }

    fn function(&self) -> Option<&'static str> {
        match self {
            Role::Driver(_) => Some(DRIVE),
            Role::Check(_) => Some(CHECK),
            Role::Suite(_) | Role::Replaces | Role::Supplies => None,
        }
    }
}

impl Code {
    pub fn language(&self) -> &'static dyn Language {
        languages::of(&self.file.name).unwrap_or(SCRIPTING)
    }

    /// The line that defines the function which the grader calls.
    pub fn entry_line(&self) -> Option<usize> {
        let function = self.role.function()?;
        let definitions = Outline::of(self.language().grammar(), &self.file.text).definitions;
        let is_callable = |inside: Option<usize>| inside.is_none() || self.language().grammar().has_only_methods;
        definitions.iter().find(|found| found.name == function && is_callable(found.inside)).map(|found| found.line)
    }

    /// The one that it is written for, if it is a suite.
    pub fn framework(&self) -> Option<&'static Framework> {
        let language = languages::of(&self.file.name).filter(|_| matches!(self.role, Role::Suite(_)))?;
        language.framework(&self.file.text)
    }

    pub fn reports_visits(&self) -> bool {
        self.file.text.contains(self.language().words().visit)
    }

    pub fn is_supplied(&self) -> bool {
        self.role.part().is_none()
    }

    /// What errors call it.
    pub fn place(&self) -> String {
        self.path.as_ref().map_or_else(|| format!("the built-in {}", self.file.name), |path| path.display().to_string())
    }
}

/// Submissions and kits know these files by name alone.
pub fn validate(all: &[Code]) -> Result<(), Invalid> {
    for (index, code) in all.iter().enumerate() {
        let (key, StaffFile { name, text }) = (code.role.key(), &code.file);
        if let Some(function) = code.role.function() {
            let (is_readable, wanted) = match code.role {
                Role::Check(_) => (SCRIPTING.owns(name), format!("a .{} file", SCRIPTING.extensions()[0])),
                _ => (languages::of(name).is_some() && !languages::is_header(name), "source code".into()),
            };
            Invalid::unless(is_readable, &key, format!("{name} is not {wanted}"))?;
            let missing = format!("{} has no function called `{function}` at its top level", code.place());
            Invalid::unless(code.entry_line().is_some(), &key, missing)?;
        }
        let clashes = |other: &Code| {
            other.file.name == *name && (other.file.text != *text || other.is_supplied() && code.is_supplied())
        };
        if let Some(other) = all[..index].iter().find(|other| clashes(other)) {
            let (one, two) = (other.place(), code.place());
            let message = format!("two of the staff's files are called {name} ({one} and {two}): rename one");
            return Err(Invalid::at(key, message).or_at(other.role.key()));
        }
    }
    Ok(())
}

impl Rubric {
    /// Each path that it states, in the order of `programs.code`.
    pub(super) fn code_paths(&mut self) -> Vec<(Role, &mut PathBuf)> {
        let mut paths = Vec::new();
        for (key, part) in &mut self.parts {
            let drivers = part.driver.iter_mut().flat_map(Drivers::paths_mut);
            paths.extend(drivers.map(|path| (Role::Driver(key.clone()), path)));
            paths.extend(part.check.as_mut().map(|path| (Role::Check(key.clone()), path)));
            paths.extend(part.suite.as_mut().map(|path| (Role::Suite(key.clone()), path)));
        }
        paths.extend(self.staff_files.replace.iter_mut().map(|path| (Role::Replaces, path)));
        paths.extend(self.staff_files.supply.iter_mut().map(|path| (Role::Supplies, path)));
        paths
    }

    pub fn code(&self, role: &Role) -> Option<&Code> {
        self.programs.code.iter().find(|code| code.role == *role)
    }

    pub fn drivers_of(&self, part: &PartRubric) -> impl Iterator<Item = &Code> {
        // No two of the staff's files have one name.
        let names = part.driver.iter().flat_map(Drivers::paths).filter_map(|path| path.file_name());
        names.filter_map(|name| self.programs.code.iter().find(|code| *name == *code.file.name))
    }

    /// The part's driver for a function in `language`. A header is read as one language, and may serve another.
    pub fn driver_of(&self, part: &PartRubric, language: &'static dyn Language) -> Option<&Code> {
        let usable = self.drivers_of(part).filter(|driver| language.links(driver.language()));
        usable.min_by_key(|driver| driver.language() != language)
    }

    /// Names each of these files as lying in `folder`, and gives the path and the text to write there.
    pub fn move_code_to(&mut self, folder: &str) -> Vec<StaffFile> {
        let moved = |path: &Path| format!("{folder}/{}", path.file_name().unwrap_or_default().to_string_lossy());
        self.code_paths().into_iter().for_each(|(_, path)| *path = moved(path).into());
        let files = self.programs.code.iter().map(|code| &code.file);
        let mut files: Vec<_> =
            files.map(|file| StaffFile { name: moved(file.name.as_ref()), ..file.clone() }).collect();
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup_by(|a, b| a.name == b.name);
        files
    }
}
