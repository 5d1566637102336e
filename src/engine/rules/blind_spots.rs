//! Finds code that could break or keep a rule in a way that its syntax does not show.

use super::scope::Work;
use crate::model::Language;
use crate::rubric::rule::{Demand, Feature, Rule};
use crate::syntax::{Construct, Manner, Reach};

/// What a library's function can hide.
#[derive(Clone, Copy)]
enum Hides {
    /// It runs a string as code.
    Anything,
    /// It finds a function by a name that is only known when the program runs.
    Calls,
    Imports,
}

fn hides(language: Language, path: &[String]) -> Option<Hides> {
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    match (language, &path[..]) {
        (Language::Python, ["exec" | "eval"] | ["builtins", "exec" | "eval"]) => Some(Hides::Anything),
        (Language::Python, ["getattr" | "globals" | "locals"]) => Some(Hides::Calls),
        (Language::Python, ["__import__"] | ["importlib", "import_module"]) => Some(Hides::Imports),
        (Language::Java, [.., "getMethod" | "getDeclaredMethod"]) => Some(Hides::Calls),
        (Language::Java, [.., "Class", "forName"]) => Some(Hides::Imports),
        (Language::C | Language::Cpp, ["dlsym"]) => Some(Hides::Calls),
        _ => None,
    }
}

impl Work<'_> {
    /// The first place in `reach` at which the rule cannot be checked, as a sentence.
    pub fn blind_spot(&self, rule: &Rule, reach: &Reach) -> Option<String> {
        let feature = match rule.demand() {
            Demand::Forbid(feature) | Demand::Require(feature) => Some(feature),
            Demand::OnlyImports(_) => None,
        };
        let follows_calls = rule.part.is_some() || matches!(feature, Some(Feature::Recursion | Feature::Call(_)));
        let units = &self.graph.program.units;
        for (within, mention, link) in &self.graph.links {
            let unit = &units[within.0];
            let is_library_call = link.targets.is_empty() && mention.manner != Manner::Named;
            if !is_library_call || !reach.contains_key(within) {
                continue;
            }
            let is_hidden = match hides(unit.usage.language, &link.path) {
                Some(Hides::Anything) => true,
                Some(Hides::Calls) => follows_calls,
                // One whose module is written out has been read as an import.
                Some(Hides::Imports) => {
                    feature.is_none() && unit.usage.imports.iter().all(|(_, import)| import.line != mention.line)
                }
                None => false,
            };
            if is_hidden {
                let (path, line, name) = (unit.path, mention.line, link.path.join("."));
                return Some(format!("At {path}, line {line}, syntax does not show what {name}() leads to."));
            }
        }
        if matches!(feature, Some(Feature::While | Feature::For)) { self.goto(reach) } else { None }
    }

    fn goto(&self, reach: &Reach) -> Option<String> {
        for (index, unit) in self.graph.program.units.iter().enumerate() {
            for (place, used) in &unit.usage.uses {
                if used.construct == Construct::Goto && reach.contains_key(&(index, *place)) {
                    return Some(format!("At {}, line {}, a goto may make a loop.", unit.path, used.line));
                }
            }
        }
        None
    }
}
