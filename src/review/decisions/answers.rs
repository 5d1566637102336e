//! Decisions that answer a question which has one answer, such as a criterion's score.
//!
//! The page names a question as "score", "score:C", "score:D:names", "days_late" or "roster_id".

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use toml::Table;

use super::{Editor, Kind, Refusal, Step, number, overruling, pin, table};
use crate::gradebook::adjustments::{Action, Entry, Target};
use crate::gradebook::{Agreement, Dispute};
use crate::review::snapshot::handle;
use crate::types::Points;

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

/// The answers that are in force, by the question in lower case.
pub fn answers(entries: &[Entry]) -> BTreeMap<String, String> {
    Agreement::of(entries).in_force.into_iter().filter_map(answer_in).collect()
}

pub(super) fn set(editor: &Editor, set: &Set) -> Result<Vec<Step>, Refusal> {
    let (graded, entries) = editor.snapshot.student(set.student)?;
    let question = set.question.to_lowercase();
    let now = answers(entries).remove(&question);
    if now != set.was && now != set.answer {
        let shown = now.as_deref().unwrap_or("unmarked");
        return Err(Refusal::Changed(format!("It was changed meanwhile, in another tab or file, and is now {shown}.")));
    }
    let answers_it = |entry: &&Entry| answer_in(entry).is_some_and(|answer| answer.0 == question);
    let own: Vec<&Entry> = entries.iter().filter(answers_it).filter(|entry| editor.is_own(entry)).collect();
    let Agreement { disputes, overruled, .. } = Agreement::of(entries);
    if disputes.iter().any(|Dispute(rivals)| answers_it(&rivals[0])) {
        return Err(anyhow::anyhow!("two markers disagree on that: choose between them first").into());
    }
    let stands = |entry: &&Entry| overruled.iter().all(|(other, _)| other.place != entry.place);
    let standing: Vec<&Entry> =
        entries.iter().filter(answers_it).filter(stands).filter(|entry| !editor.is_own(entry)).collect();
    let theirs = standing.first().copied().zip(now);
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
        Some((entry, given)) if own.iter().any(|mine| entry.overrules(mine)) => {
            let why =
                format!("{} overruled you with {given}, in {}: ask them to change it", entry.marker(), entry.place);
            return Err(Refusal::Invalid(anyhow::Error::msg(why)));
        }
        Some(_) if set.overrule => fields.extend(overruling(editor.others(entries.iter().filter(answers_it)))),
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

/// Ends a dispute in favour of the entry with this handle, by repeating it and overruling those who said otherwise.
pub(super) fn settle(editor: &Editor, student: usize, chosen: &str) -> Result<Vec<Step>, Refusal> {
    let (graded, entries) = editor.snapshot.student(student)?;
    let found = editor
        .snapshot
        .disputes(student)
        .iter()
        .find_map(|rivals| Some((rivals.iter().find(|entry| handle(entry) == chosen)?, rivals)));
    let (chosen, rivals) =
        found.ok_or_else(|| Refusal::Changed("That has been settled or changed meanwhile.".into()))?;
    let (mut own, theirs): (Vec<&Entry>, Vec<&Entry>) = rivals.iter().partition(|entry| editor.is_own(entry));
    // A marker's edits stand or fall together, so one who takes another's edit gives up all of their own.
    if chosen.replacement().is_some() && !editor.is_own(chosen) && !own.is_empty() {
        own = entries.iter().filter(|entry| entry.replacement().is_some() && editor.is_own(entry)).collect();
    }
    let mut overruled: BTreeSet<String> = own.iter().flat_map(|entry| entry.overrules.clone()).collect();
    overruled.extend(theirs.iter().filter(|entry| entry.action != chosen.action).map(|entry| entry.marker()));
    let mut steps = own.iter().map(|entry| editor.drop_student(entry)).collect::<Result<Vec<_>>>()?;
    let mut fields = editor.table_of(chosen)?;
    fields.retain(|key, _| !["student", "students", "overrules"].contains(&key));
    fields.extend(overruling(overruled));
    steps.push(editor.add_for(graded, fields));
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
