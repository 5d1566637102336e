//! Finds the calls of a function that a rule names.

use super::scope::Work;
use super::sightings::Sighting;
use crate::syntax::{Certainty, Id, Link, Manner, Reach};

impl Work<'_> {
    pub fn calls(&self, name: &str, reach: &Reach, is_required: bool) -> Vec<Sighting> {
        let wanted: Vec<&str> = name.split(['.', ':']).filter(|step| !matches!(*step, "" | "std")).collect();
        // Otherwise a function of the student's own is not the one that is banned, whatever it is called.
        let may_be_own = is_required || self.rubric.parts.values().any(|part| part.function == name);
        let mut found = Vec::new();
        for (within, mention, link) in &self.graph.links {
            if mention.manner == Manner::Named {
                continue;
            }
            let Some(&is_reached) = reach.get(within) else { continue };
            let own_targets = || link.targets.iter().filter(|(target, _)| !self.is_staff(target.0));
            let is_own = |least| !may_be_own && own_targets().any(|target| target.1 >= least);
            let is_variable = link.targets.iter().any(|target| self.graph.program.item(target.0).is_variable());
            if is_variable || is_own(Certainty::Likely) || !self.is_named(*within, link, &wanted) {
                continue;
            }
            let written = mention.path.join(if mention.is_scoped { "::" } else { "." });
            let is_disguised = mention.path.last().map(String::as_str) != wanted.last().copied();
            let what = if is_disguised { format!("{name}(), as {written}") } else { format!("{name}()") };
            let verb = if mention.manner == Manner::Passed { "passes on" } else { "calls" };
            let is_sure =
                is_reached && !is_own(Certainty::Unlikely) && (is_required || mention.manner != Manner::Passed);
            let says = format!("{} {verb} {what}", self.name(*within));
            found.push(Sighting { within: *within, line: mention.line, says, what, is_sure });
        }
        found
    }

    fn is_named(&self, within: Id, link: &Link, wanted: &[&str]) -> bool {
        let usage = &self.graph.program.units[within.0].usage;
        let path: Vec<&str> = link.path.iter().map(String::as_str).collect();
        if path.last() != wanted.last() || !(usage.grammar.may_call)(&path, wanted) {
            return false;
        }
        let mut stars = usage.imports.iter().filter(|(_, import)| import.member.as_deref() == Some("*"));
        path.ends_with(wanted) || stars.any(|(_, import)| [&import.steps()[..], &path].concat().ends_with(wanted))
    }
}
