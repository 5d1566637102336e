//! Whose marks a regrade changed, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::adjusting::{is_override, is_relative};
use crate::text::plain::clip;
use crate::text::{self, listing};
use crate::types::{Absent, Adjustment, Criterion, Graded, Part, Points, Provenance, Results};

/// One line a student, in the order of their ids.
pub fn changes(before: &Results, after: &Results) -> Vec<String> {
    let (old, new) = (by_id(before), by_id(after));
    let ids: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    // Another shard holds other students, none of whom came or went.
    let same_students = before.run.shard == after.run.shard;
    let line = |id| {
        let (graded, change) = match (old.get(id), new.get(id)) {
            (Some(old), Some(new)) => (new, difference((old, &before.run), (new, &after.run))?),
            (None, Some(new)) if same_students => (new, format!("{}, a new submission", new.score)),
            (Some(old), None) if same_students => {
                (old, format!("was {}, and is no longer among the submissions", old.score))
            }
            _ => return None,
        };
        Some(format!("{}: {change}", text::who(id, &graded.student)))
    };
    ids.into_iter().filter_map(line).chain(of_absent(before, after)).collect()
}

fn by_id(results: &Results) -> BTreeMap<&str, &Graded> {
    results.submissions.iter().map(|graded| (&*graded.id, graded)).collect()
}

fn of_absent(before: &Results, after: &Results) -> Vec<String> {
    let old: BTreeMap<&str, Option<Points>> = before.without_work().map(|absent| (&*absent.id, absent.score)).collect();
    let shown = |score: Option<Points>| score.map_or("blank".into(), |score| score.to_string());
    let line = |absent: &Absent| {
        let (was, who) = (old.get(&*absent.id).copied().flatten(), text::who(&absent.id, &absent.student));
        (was != absent.score).then(|| format!("{who}: {} -> {}, with no submission", shown(was), shown(absent.score)))
    };
    after.without_work().filter_map(line).collect()
}

/// A student's marks, and the run whose results hold them.
type Marked<'a> = (&'a Graded, &'a Provenance);

fn difference((old, old_run): Marked, (new, new_run): Marked) -> Option<String> {
    let (old_run, new_run) =
        (old.earlier_run.as_deref().unwrap_or(old_run), new.earlier_run.as_deref().unwrap_or(new_run));
    let resubmitted = old.digest != new.digest;
    let is_kept_override =
        |kept: &Adjustment| is_override(kept) && old.adjustments.iter().any(|old| old.what == kept.what);
    let stale_override = resubmitted && new.adjustments.iter().any(is_kept_override);
    let old_parts: BTreeMap<&str, Points> = run_parts(old).map(|part| (&*part.id, part.score)).collect();
    let parts: Vec<String> = run_parts(new)
        .filter_map(|part| {
            let was = old_parts.get(&*part.id).filter(|was| **was != part.score)?;
            Some(format!("PART {} {was} -> {}", part.id, part.score))
        })
        .collect();
    let owner = owner_change(old, new);
    let is_same = (old.score, old.max, old.unfinished) == (new.score, new.max, new.unfinished);
    if is_same && parts.is_empty() && !stale_override && owner.is_none() {
        return None;
    }

    let mut reasons: Vec<String> = owner.into_iter().collect();
    if resubmitted || !parts.is_empty() || by_the_grader(old) != by_the_grader(new) {
        let edit = |graded: &Graded| graded.edited.as_ref().map(|edited| edited.digest.clone());
        let cause = match resubmitted {
            true => "the submission changed".into(),
            false if edit(old) != edit(new) => "a marker's edit was made, changed or taken back".into(),
            false => run_change(old_run, new_run),
        };
        reasons.push(if parts.is_empty() { cause } else { format!("{cause} ({})", listing(&parts)) });
        reasons.extend(if resubmitted { None } else { findings_change(old, new) });
    }
    reasons.extend(hand_marks(old, new));
    let steps = [("no longer", only_in(old, new)), ("now", only_in(new, old))];
    let is_late = steps.iter().flat_map(|(_, steps)| steps).any(|step| step.what.ends_with(" late"));
    if is_late && old_run.late.is_some() && old_run.late != new_run.late {
        reasons.push("the late policy changed".into());
    }
    for (word, steps) in steps {
        reasons.extend(steps.into_iter().map(|step| format!("{word} {}", shown(step))));
    }
    if stale_override {
        reasons.push("an adjustment made for the earlier work still applies".into());
    }
    let out_of = |graded: &Graded| if old.max == new.max { String::new() } else { format!(" of {}", graded.max) };
    Some(format!("{}{} -> {}{}: {}", old.score, out_of(old), new.score, out_of(new), reasons.join("; ")))
}

fn run_parts(graded: &Graded) -> impl Iterator<Item = &Part> {
    graded.parts.iter().filter(|part| !part.by_hand)
}

/// The score and the maximum, without what is marked by hand.
fn by_the_grader(graded: &Graded) -> (Points, Points) {
    let by_hand = graded.parts.iter().filter(|part| part.by_hand);
    by_hand.fold((graded.raw_score, graded.max), |(score, max), part| (score - part.score, max - part.max))
}

fn run_change(old: &Provenance, new: &Provenance) -> String {
    match old.differences(new)[..] {
        [] => "the same work ran differently".into(),
        ref changed => format!("the {} changed", changed.join(" and the ")),
    }
}

/// A `roster_id` moves a mark from one student to another, though the submission's own mark stays.
fn owner_change(old: &Graded, new: &Graded) -> Option<String> {
    let owner = |graded: &Graded| (graded.student.ids.clone(), graded.student.email.clone());
    if old.roster_id == new.roster_id || owner(old) == owner(new) {
        return None;
    }
    let named = |graded: &Graded| Some(text::who(graded.roster_id.as_ref()?, &graded.student));
    Some(match (named(old), named(new)) {
        (Some(old), Some(new)) => format!("a `roster_id` moves this mark from {old} to {new}"),
        (None, Some(new)) => format!("a `roster_id` now gives this mark to {new}"),
        (old, None) => format!("a `roster_id` no longer gives this mark to {}", old?),
    })
}

/// The kinds of mistake that cost the same work something else.
fn findings_change(old: &Graded, new: &Graded) -> Option<String> {
    let mut costs: BTreeMap<&str, [Points; 2]> = BTreeMap::new();
    for (side, graded) in [old, new].into_iter().enumerate() {
        for finding in &graded.findings {
            let cost = &mut costs.entry(&finding.code).or_default()[side];
            *cost = *cost + finding.lost;
        }
    }
    let moved = costs.into_iter().filter(|(_, [was, is])| was != is);
    let moved: Vec<String> = moved.map(|(code, [was, is])| format!("{code} cost {was} and costs {is}")).collect();
    (!moved.is_empty()).then(|| listing(&moved))
}

fn hand_marks(old: &Graded, new: &Graded) -> Vec<String> {
    fn criteria(graded: &Graded) -> impl Iterator<Item = (&str, &Criterion)> {
        let by_hand = graded.parts.iter().filter(|part| part.by_hand);
        by_hand.flat_map(|part| part.criteria.iter().map(|criterion| (&*part.id, criterion)))
    }
    let shape = |graded| criteria(graded).map(|(part, each)| (part, &each.id, each.max)).collect::<Vec<_>>();
    let mut said = Vec::from_iter((shape(old) != shape(new)).then(|| "the rubric's hand marks changed".to_string()));
    let score = |criterion: &Criterion| (!criterion.unmarked).then_some(criterion.score);
    for (part, criterion) in criteria(new) {
        let was = criteria(old)
            .find(|(other, each)| *other == part && each.id == criterion.id)
            .and_then(|found| score(found.1));
        let change = match (was, score(criterion)) {
            (None, Some(is)) => format!("marked {is}"),
            (Some(was), Some(is)) if was != is => format!("{was} -> {is}"),
            (Some(was), None) => format!("was {was}, and is unmarked"),
            _ => continue,
        };
        said.push(format!("PART {part} {} {change}{}", criterion.id, by(&criterion.by)));
    }
    said
}

/// The adjustments that one has and the other lacks.
fn only_in<'a>(one: &'a Graded, other: &Graded) -> Vec<&'a Adjustment> {
    let key = |step: &Adjustment| {
        (step.what.clone(), (!is_override(step)).then_some(step.change), is_relative(step).then(|| step.reason.clone()))
    };
    let others: BTreeSet<_> = other.adjustments.iter().map(key).collect();
    one.adjustments.iter().filter(|adjustment| !others.contains(&key(adjustment))).collect()
}

fn shown(step: &Adjustment) -> String {
    let reason = if is_relative(step) { format!(": {}", clip(&step.reason, 60)) } else { String::new() };
    format!("{} ({:+}{reason}){}", step.what, step.change.as_f64(), by(&step.by))
}

fn by(marker: &Option<String>) -> String {
    marker.as_ref().map_or(String::new(), |marker| format!(" by {marker}"))
}
