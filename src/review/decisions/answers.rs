//! Decisions that answer a question which has one answer, such as a criterion's score.
//!
//! The page names a question as "score", "score:C", "score:D:names", "days_late" or "roster_id".

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use toml::Table;

use super::{Editor, Kind, Refusal, Step, number, pin, table};
use crate::gradebook::adjustments::{Action, Entry, Target};
use crate::gradebook::slip_reason;
use crate::types::{Graded, Points};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    student: usize,
    question: String,
    /// None takes the marker's answer back.
    answer: Option<String>,
    /// The answer that the marker saw, so that a newer one is never replaced.
    was: Option<String>,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    overrule: bool,
}

/// The question that an entry answers, and its answer.
fn answer_in(entry: &Entry) -> Option<(String, String)> {
    Some(match &entry.action {
        Action::Score(Target::Total, score) => ("score".into(), score.to_string()),
        Action::Score(Target::Part(part), score) => (format!("score:{part}").to_lowercase(), score.to_string()),
        Action::Score(Target::Criterion { part, criterion }, score) => {
            (format!("score:{part}:{criterion}").to_lowercase(), score.to_string())
        }
        Action::DaysLate(days) => ("days_late".into(), days.to_string()),
        Action::Due(due) => ("days_late".into(), format!("due {due}")),
        Action::RosterId(id) => ("roster_id".into(), id.clone()),
        _ => return None,
    })
}

/// A student's entries that answer a question and are not overruled, by the question in lower case.
fn standing(entries: &[Entry]) -> BTreeMap<String, Vec<(&Entry, String)>> {
    let mut standing: BTreeMap<String, Vec<(&Entry, String)>> = BTreeMap::new();
    for (entry, (question, answer)) in entries.iter().filter_map(|entry| Some((entry, answer_in(entry)?))) {
        standing.entry(question).or_default().push((entry, answer));
    }
    for rivals in standing.values_mut() {
        let all: Vec<&Entry> = rivals.iter().map(|(entry, _)| *entry).collect();
        rivals.retain(|(entry, _)| !all.iter().any(|other| overrules(other, entry)));
    }
    standing
}

fn overrules(one: &Entry, other: &Entry) -> bool {
    !std::ptr::eq(one, other) && one.overrules.iter().any(|name| name.to_lowercase() == other.marker().to_lowercase())
}

/// The answers that are in force.
pub fn answers(entries: &[Entry]) -> BTreeMap<String, String> {
    standing(entries).into_iter().filter_map(|(question, mut rivals)| Some((question, rivals.pop()?.1))).collect()
}

pub(super) fn set(editor: &Editor, set: &Set) -> Result<Vec<Step>, Refusal> {
    let (graded, entries) = editor.snapshot.student(set.student)?;
    let question = set.question.to_lowercase();
    let now = answers(entries).remove(&question);
    if now != set.was && now != set.answer {
        let shown = now.as_deref().unwrap_or("unmarked");
        return Err(Refusal::Changed(format!("It was changed meanwhile, in another tab or file, and is now {shown}.")));
    }
    let is_own = |entry: &&Entry| {
        editor.store.is_own(entry, editor.marker) && answer_in(entry).is_some_and(|answer| answer.0 == question)
    };
    let own: Vec<&Entry> = entries.iter().filter(is_own).collect();
    let rivals = standing(entries).remove(&question).unwrap_or_default();
    let theirs = rivals.into_iter().find(|(entry, _)| !editor.store.is_own(entry, editor.marker));
    let drop_all = |own: &[&Entry]| own.iter().map(|entry| editor.drop_student(entry)).collect::<Result<Vec<_>>>();
    let Some(answer) = &set.answer else {
        // With none of their own, the error says whose it is.
        return Ok(drop_all(&theirs.filter(|_| own.is_empty()).map_or(own, |(entry, _)| vec![entry]))?);
    };
    let mut fields = fields(&set.question, answer)?;
    if !set.reason.trim().is_empty() {
        fields.insert("reason".into(), set.reason.trim().into());
    }
    match theirs {
        Some((_, given)) if given == *answer => return Ok(Vec::new()),
        Some((entry, given)) if own.iter().any(|mine| overrules(entry, mine)) => {
            let why =
                format!("{} overruled you with {given}, in {}: ask them to change it", entry.marker(), entry.place);
            return Err(Refusal::Invalid(anyhow::Error::msg(why)));
        }
        Some((entry, _)) if set.overrule => drop(fields.insert("overrules".into(), entry.marker().into())),
        Some((entry, given)) => {
            let why = format!("{} gave {given}, in {}.", entry.marker(), entry.place);
            return Err(Refusal::Disagrees { marker: entry.marker(), why });
        }
        None => {}
    }
    // In place, so that the reason and the remarks that a person wrote there stay with it.
    let [entry @ Entry { is_shared: false, .. }] = own[..] else {
        return Ok(drop_all(&own)?.into_iter().chain([editor.add_for(graded, fields)]).collect());
    };
    let from = editor.own_table(entry)?;
    let mut to = from.clone();
    to.remove("due");
    to.extend(fields);
    pin(&mut to, graded);
    Ok(vec![Step { kind: Kind::Adjust, from: Some(from), to: Some(to) }])
}

/// Teammates who handed in the same work get it too. As overrides, the marks hold whether or not fixes are looked for.
pub(super) fn grant(editor: &Editor, students: &[usize], cost: Points) -> Result<Vec<Step>, Refusal> {
    if cost < Points::ZERO {
        return Err(anyhow::anyhow!("a cost cannot be negative").into());
    }
    let snapshot = editor.snapshot;
    let work = |graded: &Graded| (graded.student.group.clone().unwrap_or(graded.id.clone()), graded.digest.clone());
    let named = students.iter().map(|at| Ok(work(snapshot.student(*at)?.0))).collect::<Result<BTreeSet<_>>>()?;
    let mut steps = Vec::new();
    for (student, graded, entries) in snapshot.students().filter(|(_, graded, _)| named.contains(&work(graded))) {
        for (part, score) in graded.with_slip_costing(cost) {
            let (question, answer) = (format!("score:{part}"), Some(score.to_string()));
            let was = answers(entries).remove(&question.to_lowercase());
            steps.extend(set(
                editor,
                &Set { student, question, answer, was, reason: slip_reason(cost), overrule: false },
            )?);
        }
    }
    Ok(steps)
}

fn fields(question: &str, answer: &str) -> Result<Table> {
    let score = || {
        let score = answer.parse::<f64>().ok().with_context(|| format!("\"{answer}\" is not a number"))?;
        anyhow::Ok(("score", number(Points::try_from(score).map_err(anyhow::Error::msg)?)))
    };
    Ok(match question.splitn(3, ':').collect::<Vec<_>>()[..] {
        ["score"] => table([score()?]),
        ["score", part] => table([("part", part.into()), score()?]),
        ["score", part, criterion] => table([("part", part.into()), ("criterion", criterion.into()), score()?]),
        ["days_late"] => table([("days_late", answer.parse::<u32>().ok().context("days are a whole number")?.into())]),
        ["roster_id"] => table([("roster_id", answer.trim().into())]),
        _ => bail!("there is no question \"{question}\""),
    })
}
