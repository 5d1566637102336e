//! Finds the imports that a rule does not allow.

use std::collections::{BTreeSet, HashSet};

use super::scope::Work;
use super::sightings::Sighting;
use crate::languages;
use crate::syntax::{Grammar, Import, ImportStyle, Kind, Reach, TOP};

impl Work<'_> {
    pub fn imports_besides(&self, allowed: &[String], reach: &Reach) -> Vec<Sighting> {
        let (program, own) = (self.graph.program, self.own_names());
        let reached_units: BTreeSet<usize> = reach.keys().map(|id| id.0).collect();
        let mut found = Vec::new();
        for (unit, file) in program.units.iter().enumerate().filter(|(unit, _)| self.staff_copy(*unit).is_none()) {
            let (grammar, items) = (file.usage.grammar, file.usage.items.iter().enumerate());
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
                let is_own =
                    (import.is_local && grammar.imports_by == ImportStyle::Modules) || is_own(import, grammar, &own);
                if let (Some(is_reached), Some(is_sure), false) =
                    (is_reached, exceeds(import, grammar, allowed), is_own)
                {
                    let what = match (grammar.imports_by, &import.member) {
                        (ImportStyle::Classes, Some(member)) => format!("{}.{member}", import.module),
                        _ => import.module.clone(),
                    };
                    let verb = if grammar.imports_by == ImportStyle::Headers { "includes" } else { "imports" };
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
        let style =
            |path: &str| languages::of(path).map_or(ImportStyle::Headers, |language| language.grammar().imports_by);
        let modules = paths.iter().filter(|path| style(path) == ImportStyle::Modules);
        let folders = modules.flat_map(|path| path.rsplit('/').skip(1)).map(String::from);
        let packages = self.graph.program.units.iter().filter_map(|unit| unit.usage.package.clone());
        paths.iter().flat_map(|path| style(path).names_of(path)).chain(folders).chain(packages).collect()
    }
}

fn is_own(import: &Import, grammar: &Grammar, own: &HashSet<String>) -> bool {
    let is_library = grammar.imports_by == ImportStyle::Classes
        && import.steps().first().is_some_and(|first| grammar.libraries.contains(first));
    // The staff's classes are known by their names alone.
    let is_class =
        || grammar.imports_by == ImportStyle::Classes && import.steps().iter().any(|step| own.contains(*step));
    !is_library && (grammar.imports_by.names_in(import).iter().any(|name| own.contains(name)) || is_class())
}

/// Nothing if it is allowed. Not sure if it holds something that is: `import os`, where `os.path` is allowed.
fn exceeds(import: &Import, grammar: &Grammar, allowed: &[String]) -> Option<bool> {
    if grammar.imports_by == ImportStyle::Headers {
        return allowed
            .iter()
            .all(|name| (grammar.header_name)(name) != (grammar.header_name)(&import.module))
            .then_some(true);
    }
    let steps = import.steps();
    let allowed: Vec<Vec<&str>> = allowed.iter().map(|name| name.trim_end_matches(".*").split('.').collect()).collect();
    let is_allowed = (grammar.is_always_allowed)(&steps) || allowed.iter().any(|name| steps.starts_with(name));
    (!is_allowed).then(|| !allowed.iter().any(|name| name.starts_with(&steps)))
}
