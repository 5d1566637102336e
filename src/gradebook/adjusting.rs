//! From what one student's work earned to their final mark: hand marks, waivers, criteria, parts, relative changes,
//! lateness, and then the total.

use anyhow::{Context, Result, ensure};

use super::adjustments::{Action, Entry, Target};
use super::agreement::change_of;
use super::recording::record;
use super::{lateness, slips, waiving};
use crate::rubric::late::LatePolicy;
use crate::types::{Adjustment, Graded, Part, Points};

/// In the `what` of every override, and of no other adjustment.
const SET_TO: &str = " set to ";
const BONUS: &str = "Bonus";
const DEDUCTION: &str = "Deduction";
const EDIT: &str = "A marker's edit";

pub fn is_override(adjustment: &Adjustment) -> bool {
    adjustment.what.contains(SET_TO)
}

pub fn is_edit(adjustment: &Adjustment) -> bool {
    adjustment.what == EDIT
}

/// Whether only its reason tells it from others of its kind.
pub fn is_relative(adjustment: &Adjustment) -> bool {
    [BONUS, DEDUCTION, EDIT].iter().any(|word| adjustment.what.starts_with(word))
}

pub fn is_hand_mark(entry: &Entry, parts: &[Part]) -> bool {
    match &entry.action {
        Action::Score(Target::Part(part) | Target::Criterion { part, .. }, _) => {
            find_part(parts, part).is_ok_and(|at| parts[at].by_hand)
        }
        _ => false,
    }
}

/// Checks an entry against the rubric. Any submission's parts show its shape.
pub fn validate(entry: &Entry, parts: &[Part], late: Option<&LatePolicy>) -> Result<()> {
    match &entry.action {
        Action::Due(_) | Action::DaysLate(_) => ensure!(late.is_some(), "the rubric has no [late] table to adjust"),
        _ if parts.is_empty() => {}
        Action::Score(target, score) => {
            let max = match target {
                Target::Criterion { part, criterion } => {
                    let part = &parts[find_part(parts, part)?];
                    part.criteria[find_criterion(part, criterion)?].max
                }
                Target::Part(part) => parts[find_part(parts, part)?].max,
                Target::Total => parts.iter().map(|part| part.max).sum(),
            };
            ensure!(*score <= max, "a score of {score} is above the maximum of {max}");
            ensure!(!entry.reason.is_empty() || is_hand_mark(entry, parts), "this needs a `reason`");
        }
        Action::Change { part: Some(part), .. } | Action::Waive { part: Some(part), .. } => {
            find_part(parts, part)?;
        }
        _ => {}
    }
    Ok(())
}

fn find_part(parts: &[Part], id: &str) -> Result<usize> {
    let ids = || parts.iter().map(|part| &*part.id).collect::<Vec<_>>().join(", ");
    let found = parts.iter().position(|part| part.id.eq_ignore_ascii_case(id));
    found.with_context(|| format!("there is no part {id}: choose from {}", ids()))
}

fn find_criterion(part: &Part, id: &str) -> Result<usize> {
    let ids = || part.criteria.iter().map(|criterion| &*criterion.id).collect::<Vec<_>>().join(", ");
    let found = part.criteria.iter().position(|criterion| criterion.id.to_lowercase() == id);
    found.with_context(|| format!("part {} has no criterion {id}: choose from {}", part.id, ids()))
}

/// `entries` are valid, and answer each question once.
pub fn apply(graded: &mut Graded, entries: &[&Entry], late: Option<&LatePolicy>) -> Result<()> {
    let mut scores: Vec<(&Target, Points, &Entry)> = (entries.iter())
        .filter_map(|entry| match &entry.action {
            Action::Score(target, score) => Some((target, *score, *entry)),
            _ => None,
        })
        .collect();
    scores.sort_by_key(|(target, ..)| *target);

    let owed = waiving::waive(graded, entries);
    for &(target, score, entry) in &scores {
        match target {
            Target::Criterion { part, criterion } => set_criterion(graded, part, criterion, score, entry)?,
            Target::Part(part) => set_part(graded, part, score, entry)?,
            Target::Total => {}
        }
    }
    waiving::repay(graded, owed);
    slips::limit_slip(graded, entries);
    // Bonuses first, so that the floor of zero does not depend on the order of the files.
    let is_change = |entry: &&Entry| change_of(entry) != Points::ZERO || entry.replacement().is_some();
    let mut changes: Vec<&Entry> = entries.iter().copied().filter(is_change).collect();
    changes.sort_by_key(|entry| {
        (change_of(entry) < Points::ZERO, !matches!(entry.action, Action::Change { part: Some(_), .. }))
    });
    changes.into_iter().try_for_each(|entry| change(graded, entry))?;
    if let Some(policy) = late {
        lateness::apply(graded, entries, policy);
    }
    let is_set = |part: &Part| scores.iter().any(|(target, ..)| **target == Target::Part(part.id.to_uppercase()));
    graded.unfinished = graded.parts.iter().any(|part| part.is_unfinished() && !is_set(part));
    if let Some(&(Target::Total, score, entry)) = scores.last() {
        record(graded, format!("Final mark{SET_TO}{score}"), entry, score - graded.score);
        graded.unfinished = false;
    }
    Ok(())
}

fn set_criterion(graded: &mut Graded, part: &str, criterion: &str, score: Points, entry: &Entry) -> Result<()> {
    let at = find_part(&graded.parts, part)?;
    let part = &mut graded.parts[at];
    let at = find_criterion(part, criterion)?;
    let (counted, criterion) = (part.counted(), &mut part.criteria[at]);
    if part.by_hand {
        (criterion.score, criterion.unmarked, criterion.by) = (score, false, entry.by.clone());
        criterion.reason = Some(entry.reason.clone()).filter(|reason| !reason.is_empty());
        part.score = part.score + score;
        (graded.raw_score, graded.score) = (graded.raw_score + score, graded.score + score);
    } else {
        let (what, change) = (format!("PART {} {}{SET_TO}{score}", part.id, criterion.id), score - criterion.counted());
        (criterion.adjusted, part.adjusted) = (Some(score), Some(counted + change));
        record(graded, what, entry, change);
    }
    Ok(())
}

fn set_part(graded: &mut Graded, part: &str, score: Points, entry: &Entry) -> Result<()> {
    let at = find_part(&graded.parts, part)?;
    let part = &mut graded.parts[at];
    let (what, change) = (format!("PART {}{SET_TO}{score}", part.id), score - part.counted());
    part.adjusted = Some(score);
    record(graded, what, entry, change);
    Ok(())
}

/// A bonus may pass the maximum, and a deduction stops at zero.
fn change(graded: &mut Graded, entry: &Entry) -> Result<()> {
    let wanted = change_of(entry);
    let mut change = wanted.max(Points::ZERO - graded.score);
    let mut what = if wanted > Points::ZERO { BONUS } else { DEDUCTION }.to_string();
    let mut reason = &entry.reason;
    match &entry.action {
        Action::Change { part: Some(part), .. } => {
            let at = find_part(&graded.parts, part)?;
            let part = &mut graded.parts[at];
            change = change.max(Points::ZERO - part.counted());
            part.adjusted = Some(part.counted() + change);
            what += &format!(" in PART {}", part.id);
        }
        Action::Comment(wording, span) => {
            what.extend(span.as_ref().map(|span| format!(" at line {}", span.line)));
            reason = &wording.comment;
        }
        // One edit may take several entries, which share its reason.
        Action::Edit(..) => match graded.adjustments.iter_mut().find(|step| is_edit(step) && step.reason == *reason) {
            Some(step) => {
                (step.change, graded.score) = (step.change + change, graded.score + change);
                return Ok(());
            }
            None => what = EDIT.into(),
        },
        _ => {}
    }
    graded.adjust(Adjustment { what, reason: reason.clone(), change, by: entry.by.clone() });
    Ok(())
}
