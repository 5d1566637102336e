//! Finds the imports that a rule does not allow.

use std::collections::{BTreeSet, HashSet};

use super::scope::Work;
use super::sightings::Sighting;
use crate::model::Language;
use crate::syntax::{Import, Kind, Reach, TOP, names_of};

/// C++ also has each of these as `<cNAME>`.
const C_HEADERS: &str = "assert ctype errno float inttypes limits locale math setjmp signal stdarg stdbool stddef stdint \
    stdio stdlib string time wchar";

impl Work<'_> {
    pub fn imports_besides(&self, allowed: &[String], reach: &Reach) -> Vec<Sighting> {
        let (program, own) = (self.graph.program, self.own_names());
        let reached_units: BTreeSet<usize> = reach.keys().map(|id| id.0).collect();
        let mut found = Vec::new();
        for (unit, file) in program.units.iter().enumerate().filter(|(unit, _)| self.staff_copy(*unit).is_none()) {
            let (language, items) = (file.usage.language, file.usage.items.iter().enumerate());
            // For each import, whether what is reached surely uses it. Syntax cannot say who uses a header or a `*`.
            let mut used = vec![reached_units.contains(&unit).then_some(false); file.usage.imports.len()];
            for (place, item) in items.filter(|(_, item)| item.name != "*") {
                if let Kind::Import(import) = item.kind {
                    used[import] = reach.get(&(unit, place)).copied();
                }
            }
            for ((place, import), used) in file.usage.imports.iter().zip(used) {
                let is_run = reach.get(&(unit, *place)).copied();
                let is_reached = if *place == TOP || used == Some(true) { is_run.max(used) } else { is_run };
                let is_own = (import.is_local && language == Language::Python) || is_own(import, language, &own);
                if let (Some(is_reached), Some(is_sure), false) =
                    (is_reached, exceeds(import, language, allowed), is_own)
                {
                    let what = match (language, &import.member) {
                        (Language::Java, Some(member)) => format!("{}.{member}", import.module),
                        _ => import.module.clone(),
                    };
                    let verb = if matches!(language, Language::C | Language::Cpp) { "includes" } else { "imports" };
                    let says = format!("{} {verb} {what}", file.path);
                    found.push(Sighting {
                        within: (unit, *place),
                        line: import.line,
                        says,
                        what,
                        is_sure: is_sure && is_reached,
                    });
                }
            }
        }
        found
    }

    /// What the student's and the staff's files, and the packages that hold them, can be imported as.
    fn own_names(&self) -> HashSet<String> {
        let staff = self.rubric.programs.code.iter().map(|code| &*code.file.name);
        let paths: Vec<&str> = self.files.iter().map(|file| &*file.path).chain(staff).collect();
        let python = paths.iter().filter(|path| path.ends_with(".py"));
        let folders = python.flat_map(|path| path.rsplit('/').skip(1)).map(String::from);
        let packages = self.graph.program.units.iter().filter_map(|unit| unit.usage.package.clone());
        paths.iter().flat_map(|path| names_of(path)).chain(folders).chain(packages).collect()
    }
}

fn is_own(import: &Import, language: Language, own: &HashSet<String>) -> bool {
    let is_library = language == Language::Java && import.module.starts_with("java");
    // The staff's Java files are known by their names alone.
    let is_class = || language == Language::Java && import.steps().iter().any(|step| own.contains(*step));
    !is_library && (import.file_names(language).iter().any(|name| own.contains(name)) || is_class())
}

/// Nothing if it is allowed. Not sure if it holds something that is: `import os`, where `os.path` is allowed.
fn exceeds(import: &Import, language: Language, allowed: &[String]) -> Option<bool> {
    if matches!(language, Language::C | Language::Cpp) {
        return allowed.iter().all(|name| header(name) != header(&import.module)).then_some(true);
    }
    let steps = import.steps();
    let is_free = match steps[..] {
        ["__future__", ..] | ["java", "lang"] => true,
        ["java", "lang", class, ..] => class.starts_with(char::is_uppercase),
        _ => false,
    };
    let allowed: Vec<Vec<&str>> = allowed.iter().map(|name| name.trim_end_matches(".*").split('.').collect()).collect();
    let is_allowed = is_free || allowed.iter().any(|name| steps.starts_with(name));
    (!is_allowed).then(|| !allowed.iter().any(|name| name.starts_with(&steps)))
}

/// One spelling for `<stdio.h>`, `cstdio` and `stdio`. C++'s `string` is not `string.h`.
fn header(name: &str) -> String {
    let name = name.trim_matches(['<', '>']);
    let is_c = |stem: &&str| C_HEADERS.split_whitespace().any(|header| header == *stem);
    let stem = name
        .strip_prefix('c')
        .filter(is_c)
        .or(Some(name).filter(|name| is_c(name) && !matches!(*name, "string" | "limits" | "locale")));
    stem.map_or(name.into(), |stem| format!("{stem}.h"))
}
