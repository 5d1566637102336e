//! Finds code that could break or keep a rule in a way that its syntax does not show.

use super::scope::Work;
use crate::rubric::rule::{Demand, Feature, Rule};
use crate::syntax::{Construct, Hides, Manner, Reach};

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
            let path: Vec<&str> = link.path.iter().map(String::as_str).collect();
            let is_hidden = match (unit.usage.grammar.hides)(&path) {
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
