//! Whether one rule was kept.

use super::scope::{Root, Subject, Work};
use super::sightings::Sighting;
use crate::rubric::rule::{Demand, Feature, Rule};
use crate::syntax::{Id, Kind, Reach, TOP};
use crate::text::plain::clip;
use crate::text::{listing, listing_of};
use crate::types::{Location, Part, Points};

const SHOWN_CHARACTERS: usize = 160;

pub enum Verdict {
    Kept,
    /// With the reason, for the staff.
    Unsure(String),
    Broken(Breach),
}

pub struct Breach {
    pub message: String,
    pub location: Option<Location>,
    pub expected: String,
    pub got: String,
    /// The id of the part whose code it is in.
    pub part: Option<String>,
}

/// `earned` are the parts as they stood before any rule.
pub fn of(rule: &Rule, works: &[Work], earned: &[Part]) -> Verdict {
    let mut covered: Vec<(&Work, Option<&Subject>)> = Vec::new();
    for work in works {
        match rule.part {
            None => covered.push((work, None)),
            Some(_) => covered.extend(
                work.subjects.iter().filter(|subject| rule.is_for(&subject.part)).map(|subject| (work, Some(*subject))),
            ),
        }
    }
    let has_marks = |subject: &Subject| earned.iter().any(|part| part.id == subject.part && part.score > Points::ZERO);
    covered.retain(|(_, subject)| {
        subject.is_none_or(|subject| has_marks(subject) || !matches!(subject.root, Root::Script))
    });
    let seen = |find: &dyn Fn(&Work, &Reach) -> Vec<Sighting>| {
        let each = covered.iter().map(|&(work, subject)| (work, find(work, &work.covered(subject))));
        each.flat_map(|(work, found)| found.into_iter().map(move |sighting| (work, sighting))).collect::<Vec<_>>()
    };
    let verdict = match rule.demand() {
        Demand::OnlyImports(allowed) => {
            let expected = if allowed.is_empty() {
                "no library".into()
            } else {
                format!("only {}", listing_of(allowed, usize::MAX))
            };
            of_ban(rule, expected, seen(&|work, reach| work.imports_besides(allowed, reach)))
        }
        Demand::Forbid(feature) => {
            let expected = format!("no {}", feature.to_string().trim_start_matches("a "));
            of_ban(rule, expected, seen(&|work, reach| work.sightings(feature, reach, false)))
        }
        Demand::Require(feature) => {
            // Work that was not attempted has already lost its marks.
            let is_attempted = |work: &Work, subject: &Subject| {
                let is_stub =
                    |&id: &Id| matches!(work.graph.program.item(id).kind, Kind::Function { is_stub: true, .. });
                let starts = work.starts(subject);
                has_marks(subject) && (starts.is_empty() || !starts.iter().all(is_stub))
            };
            covered.retain(|(work, subject)| {
                subject.map_or(work.subjects.iter().any(|subject| has_marks(subject)), |subject| {
                    is_attempted(work, subject)
                })
            });
            return of_requirement(rule, feature, &covered);
        }
    };
    if !matches!(verdict, Verdict::Kept) {
        return verdict;
    }
    // Finding nothing shows that a ban was kept only if all of the code could be seen.
    for (work, subject) in covered {
        let has_earned = subject.map_or(work.subjects.iter().any(|subject| has_marks(subject)), has_marks);
        let unseen = if has_earned { unseen_code(work, subject) } else { None };
        if let Some(why) = unseen.or_else(|| work.blind_spot(rule, &work.covered(subject))) {
            return Verdict::Unsure(why);
        }
    }
    Verdict::Kept
}

/// Says so if the code that was marked is not among what was read.
fn unseen_code(work: &Work, subject: Option<&Subject>) -> Option<String> {
    if work.own_units().next().is_none() {
        return Some("It could not be checked, as the student's files in the program could not be told.".into());
    }
    let subject = subject?;
    match &subject.root {
        Root::Function { name, .. } if !work.has_function(subject) => {
            Some(format!("It could not be checked, as the definition of {name} was not found."))
        }
        _ => None,
    }
}

fn location(work: &Work, unit: usize, line: usize) -> Location {
    let unit = &work.graph.program.units[unit];
    let text = unit.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    Location { file: unit.path.into(), line, text: clip(text, SHOWN_CHARACTERS).into() }
}

fn of_ban(rule: &Rule, expected: String, seen: Vec<(&Work, Sighting)>) -> Verdict {
    let (mut sure, mut unsure) = (Vec::new(), None);
    for (work, sighting) in &seen {
        let unit = &work.graph.program.units[sighting.within.0];
        let why = match work.staff_copy(sighting.within.0) {
            Some(_) => "that file has the name of one of the staff's",
            None if unit.usage.fault.is_some() => "the file could not all be parsed",
            None if work.subjects.iter().any(|subject| rule.is_for(&subject.part) && work.is_shared(subject)) => {
                "the staff's main runs other parts too, and this code may be theirs"
            }
            None if !sighting.is_sure => "its syntax alone does not show that this breaks the rule",
            None => {
                sure.push((unit.path, sighting.line, *work, sighting));
                continue;
            }
        };
        unsure.get_or_insert_with(|| {
            format!("At {}, line {}, it seems that {}, but {why}.", unit.path, sighting.line, sighting.says)
        });
    }
    let mut places = std::collections::HashSet::new();
    sure.retain(|seen| places.insert((seen.0, seen.1, &seen.3.what)));
    let Some((&(path, line, work, first), others)) = sure.split_first() else {
        return unsure.map_or(Verdict::Kept, Verdict::Unsure);
    };
    let mut message = format!("{}.", clip(&first.says, 2 * SHOWN_CHARACTERS));
    let mut lines: Vec<String> = (others.iter().filter(|seen| (seen.0, seen.1) != (path, line)))
        .map(|seen| if seen.0 == path { format!("line {}", seen.1) } else { format!("line {} of {}", seen.1, seen.0) })
        .collect();
    lines.dedup();
    if !lines.is_empty() {
        message += &format!(" The rule is also broken at {}, at no further cost.", listing(&lines));
    }
    let is_its_part = |subject: &&&Subject| match rule.part {
        Some(_) => rule.is_for(&subject.part),
        None => work.covered(Some(subject)).get(&first.within) == Some(&true),
    };
    let part = work.subjects.iter().find(is_its_part).map(|subject| subject.part.clone());
    let (location, got) = (Some(location(work, first.within.0, line)), clip(&first.what, SHOWN_CHARACTERS).into());
    Verdict::Broken(Breach { message, location, expected, got, part })
}

/// Only code that is run can meet a requirement.
fn of_requirement(rule: &Rule, feature: &Feature, covered: &[(&Work, Option<&Subject>)]) -> Verdict {
    let mut unsure = None;
    for &(work, subject) in covered {
        let counted = work.counted(subject);
        let seen = work.sightings(feature, &counted, true);
        if seen.iter().any(|sighting| sighting.is_sure) {
            return Verdict::Kept;
        }
        let units = &work.graph.program.units;
        if let Some(Sighting { within, line, says, .. }) = seen.first() {
            let path = units[within.0].path;
            unsure = Some(format!(
                "At {path}, line {line}, it seems that {says}, but its syntax alone does not show that this is run."
            ));
        } else if let Some(unit) = units.iter().find(|unit| unit.usage.fault.is_some()) {
            unsure = Some(format!("None was found, but {} could not all be parsed.", unit.path));
        } else if let Some(why) = unseen_code(work, subject).or_else(|| work.blind_spot(rule, &counted)) {
            unsure = Some(why);
        }
    }
    if let Some(why) = unsure {
        return Verdict::Unsure(why);
    }
    let Some(&(work, subject)) = covered.first() else { return Verdict::Kept };
    let head = match subject {
        Some(subject) => work.starts(subject).first().copied(),
        None => work.subjects.iter().find_map(|subject| work.starts(subject).first().copied()),
    };
    let message = match (subject.map(|subject| &subject.root), head) {
        (Some(Root::Function { name, .. }), Some(_)) => {
            format!("Neither {name} nor anything that it calls uses {feature}.")
        }
        _ => format!("The program does not use {feature}."),
    };
    let head = head.unwrap_or_else(|| ((0..).find(|&unit| !work.is_staff(unit)).unwrap_or(0), TOP));
    Verdict::Broken(Breach {
        message,
        location: Some(location(work, head.0, work.graph.program.item(head).line)),
        expected: feature.to_string(),
        got: "none".into(),
        part: subject.map(|subject| subject.part.clone()),
    })
}
