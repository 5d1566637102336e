//! Gives back what a kind of mistake cost. Nothing is marked again, so no mark can fall.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail};

use super::adjustments::{Action, Entry};
use super::recording::record;
use crate::types::{Charge, Graded, Points};

/// What a waiver still owes: the cost that no criterion accounts for.
pub struct Owed {
    adjustment: usize,
    marks: Points,
}

/// Restores the criteria that the waived findings took from.
pub fn waive(graded: &mut Graded, entries: &[&Entry]) -> Vec<Owed> {
    // A finding's place, with that of one of its costs, or none for the rest of it.
    let mut returned: HashSet<(usize, Option<usize>)> = HashSet::new();
    let mut owed = Vec::new();
    for entry in entries {
        let Action::Waive { mistake, part } = &entry.action else { continue };
        let covers = |id: Option<&String>| part.iter().all(|part| id.is_some_and(|id| id.eq_ignore_ascii_case(part)));
        let (mut title, mut charges, mut rest) = (None, Vec::new(), Points::ZERO);
        for (at, finding) in graded.findings.iter_mut().enumerate().filter(|(_, finding)| finding.code == *mistake) {
            let before = returned.len();
            for (index, charge) in finding.costs.iter().enumerate() {
                if covers(Some(&charge.part)) && returned.insert((at, Some(index))) {
                    charges.push(charge.clone());
                }
            }
            if covers(finding.part.as_ref()) && returned.insert((at, None)) {
                rest = rest + finding.lost - finding.costs.iter().map(|charge| charge.lost).sum();
                finding.waived = true;
            }
            if returned.len() > before && finding.lost > Points::ZERO {
                title = Some(finding.title.clone());
            }
        }
        let Some(title) = title else { continue };
        charges.iter().for_each(|charge| restore(graded, charge));
        owed.push(Owed { adjustment: graded.adjustments.len(), marks: rest });
        record(graded, format!("Waived: {title}"), entry, charges.iter().map(|charge| charge.lost).sum());
    }
    owed
}

fn restore(graded: &mut Graded, charge: &Charge) {
    let Some(part) = graded.parts.iter_mut().find(|part| part.id == charge.part) else { return };
    part.adjusted = Some(part.counted() + charge.lost);
    if let Some(criterion) = part.criteria.iter_mut().find(|criterion| criterion.id == charge.criterion) {
        criterion.adjusted = Some(criterion.counted() + charge.lost);
    }
}

/// Comes after the overrides, which may have given the same marks back already, and stops at the maximum.
pub fn repay(graded: &mut Graded, owed: Vec<Owed>) {
    for Owed { adjustment, marks } in owed {
        let marks = marks.min(graded.max - graded.score).max(Points::ZERO);
        graded.score = graded.score + marks;
        graded.adjustments[adjustment].change = graded.adjustments[adjustment].change + marks;
    }
}

/// `known` holds the code of every kind of mistake.
pub fn check_code(entry: &Entry, known: &BTreeSet<&str>) -> Result<()> {
    match &entry.action {
        Action::Waive { mistake, .. } if !known.contains(&**mistake) => {
            let distance = |code: &&&str| strsim::osa_distance(code, &mistake[..mistake.floor_char_boundary(64)]);
            let nearest = known.iter().min_by_key(distance).filter(|code| distance(code) <= 3);
            let hint = nearest.map_or(String::new(), |code| format!(" (the nearest is \"{code}\")"));
            bail!("there is no mistake \"{mistake}\"{hint}: the class page gives the code of each")
        }
        _ => Ok(()),
    }
}

/// A warning for each waiver whose mistake nobody in the class made.
pub fn unused(waivers: &[Entry], class: &[Graded]) -> Vec<String> {
    let is_made =
        |mistake: &str| class.iter().flat_map(|graded| &graded.findings).any(|finding| finding.code == mistake);
    let warning = |entry: &Entry| match &entry.action {
        Action::Waive { mistake, .. } if !is_made(mistake) => {
            Some(format!("{}: nobody has the mistake \"{mistake}\", so this waiver changes nothing.", entry.place))
        }
        _ => None,
    };
    waivers.iter().filter_map(warning).collect()
}
