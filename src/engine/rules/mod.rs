//! Holds the code to the rubric's rules, by its syntax. What is not certain is flagged, and costs nothing.
//!
//! `scope` says which code a rule covers, `sightings` finds what the rule names in it, and `verdict` weighs that.

mod blind_spots;
mod calls;
mod imports;
mod scope;
mod sightings;
#[cfg(test)]
mod tests;
mod verdict;

use std::cmp::Reverse;

use super::invoke::Trust;
use crate::rubric::Rubric;
use crate::rubric::rule::{Demand, Rule};
use crate::syntax::{Graph, Program, SourceFile};
use crate::types::{Criterion, File, Finding, Flag, Marking, Points};
use scope::Work;
pub use scope::{Root, Subject};
use verdict::{Breach, Verdict};

/// The criterion that a part gains to show what rules took from it. It has no marks of its own.
const CRITERION: &str = "rules";

/// Adds a finding for each broken rule, and takes off its cost. `subjects` are the parts that were marked.
pub fn apply(marking: &mut Marking, rubric: &Rubric, trust: Trust, files: &[File], subjects: &[Subject]) {
    if rubric.rules.is_empty() {
        return;
    }
    let own = scope::own_files(rubric, files, subjects);
    // The staff's code is held to no rule, but it may be what includes and calls the student's.
    let staff = scope::staff_sources(rubric, &own);
    let sources = own.into_iter().chain(&staff).filter_map(|file| Some((&*file.path, file.source()?)));
    let all: Vec<SourceFile> =
        sources.map(|(path, (language, text))| SourceFile { path, text, grammar: language.grammar() }).collect();
    // Parts that are functions share one program.
    let mut lists: Vec<&Vec<String>> = Vec::new();
    subjects.iter().for_each(|subject| lists.extend(Some(&subject.files).filter(|files| !lists.contains(files))));
    let programs: Vec<Program> = lists.iter().map(|first| Program::of(&all, first)).collect();
    let work = |(place, program)| {
        let list: &Vec<String> = lists[place];
        let subjects = subjects.iter().filter(|subject| subject.files == *list).collect();
        Work { graph: Graph::of(program), subjects, rubric, files, staff: &staff }
    };
    let works: Vec<Work> = programs.iter().enumerate().map(work).collect();
    // Nobody can change a built-in program to suit their own rules.
    let is_charged = match trust {
        Trust::Student => true,
        Trust::Model => rubric.programs.model_path.is_some(),
        Trust::WrongSolution => !rubric.programs.wrong_are_inherited,
    };
    let earned = marking.parts.clone();
    for (code, rule) in rubric.coded_rules() {
        match verdict::of(rule, &works, &earned) {
            Verdict::Kept => {}
            Verdict::Unsure(why) => {
                flag(marking, Flag::UncheckedRule(format!("{}. {why} Nothing was taken off.", rule.words())))
            }
            Verdict::Broken(breach) => {
                let hint = rubric.hints.get(&code).map_or(hint(rule), String::as_str);
                let hint = if hint.is_empty() { None } else { Some(hint.into()) };
                let finding = Finding {
                    code,
                    title: format!("Broken rule: {}", lowered(&rule.words())),
                    hint,
                    ..Finding::default()
                };
                record(marking, finding, rule, breach, if is_charged { rule.cost } else { Points::ZERO });
            }
        }
    }
    for unit in works.iter().flat_map(Work::own_units) {
        if let Some(line) = unit.usage.fault {
            let why =
                format!("{} could not be parsed at line {line}, so check by eye that it keeps the rules.", unit.path);
            flag(marking, Flag::UncheckedRule(why));
        }
    }
    marking.findings.sort_by_key(|finding| Reverse(finding.lost));
}

fn flag(marking: &mut Marking, reason: Flag) {
    if !marking.flags.contains(&reason) {
        marking.flags.push(reason);
    }
}

fn lowered(words: &str) -> String {
    words.strip_prefix("The ").map_or(words.into(), |rest| format!("the {rest}"))
}

fn hint(rule: &Rule) -> &'static str {
    match rule.demand() {
        Demand::OnlyImports(_) => "Your own files can always be imported. What do you use the library for?",
        Demand::Forbid(_) => "The handout asks for another way to do this, even where this way works.",
        Demand::Require(_) => "The handout asks for it to be done this way, even where another way works.",
    }
}

/// The cost comes from the part that the breach is in, and then from the others, until no marks are left.
fn record(marking: &mut Marking, mut finding: Finding, rule: &Rule, breach: Breach, cost: Points) {
    let mut parts: Vec<_> = marking.parts.iter_mut().collect();
    parts.sort_by_key(|part| Some(&part.id) != breach.part.as_ref());
    for part in parts {
        let lost = (cost - finding.lost).min(part.score);
        if lost > Points::ZERO {
            if part.criteria.last().is_none_or(|last| last.id != CRITERION) {
                part.criteria.push(Criterion {
                    id: CRITERION.into(),
                    title: "broken rules".into(),
                    ..Criterion::default()
                });
            }
            part.criteria
                .iter_mut()
                .filter(|criterion| criterion.id == CRITERION)
                .for_each(|criterion| criterion.score = criterion.score - lost);
            part.score = part.score - lost;
            finding.charge(&part.id, CRITERION, lost);
        }
    }
    let Breach { mut message, location, expected, got, part } = breach;
    if rule.cost == Points::ZERO {
        let at = location.as_ref().map_or(String::new(), |at| format!(" See {}, line {}.", at.file, at.line));
        flag(marking, Flag::Doubt(format!("{}. {message}{at}", rule.words())));
    } else if finding.lost < cost {
        message += &format!(" The rule costs {cost}, which is more than was left to take.");
    }
    let part = part.filter(|id| rule.part.is_some() && finding.costs.iter().all(|cost| cost.part == *id));
    marking.findings.push(Finding { message, location, expected: Some(expected), got: Some(got), part, ..finding });
}
