//! Decisions that give a comment, or change its wording for everyone who has it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::{Table, Value};

use super::{Editor, Kind, Refusal, Step, number, table};
use crate::gradebook::adjustments::{Action, Banked, Entry, Wording};
use crate::types::{Comment, Graded, Lines, Points};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnWork {
    student: usize,
    wording: Wording,
    /// None for the work as a whole.
    at: Option<Selection>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Selection {
    /// Its place among the student's sources, as its name may be hidden.
    file: usize,
    line: u32,
    last_line: u32,
}

pub(super) fn on_work(editor: &Editor, comment: &OnWork) -> Result<Vec<Step>> {
    let (graded, _) = editor.snapshot.student(comment.student)?;
    let sources = editor.marked.sources(&graded.id);
    let lines = |at: &Selection| {
        let (line, last_line) = (at.line as usize, at.last_line as usize);
        let source = sources.get(at.file).filter(|source| last_line <= source.text.lines().count());
        source.map(|source| Lines { file: source.path.clone(), line, last_line }).context("there is no such line")
    };
    let at = comment.at.as_ref().map(lines).transpose()?;
    Ok(Vec::from_iter(give(editor, graded, &comment.wording, at)))
}

pub(super) fn on_mistake(editor: &Editor, code: &str, students: &[usize], wording: &Wording) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for &student in students.iter().collect::<BTreeSet<_>>() {
        let (graded, _) = editor.snapshot.student(student)?;
        let finding = graded.findings.iter().find(|finding| finding.code == code);
        let location =
            &finding.with_context(|| format!("{} does not have the mistake \"{code}\"", graded.id))?.location;
        let at = location.as_ref().map(|at| Lines { file: at.file.clone(), line: at.line, last_line: at.line });
        steps.extend(give(editor, graded, wording, at));
    }
    Ok(steps)
}

/// None if the student has it there already. One that they have on any line is not added for the work as a whole.
fn give(editor: &Editor, graded: &Graded, wording: &Wording, at: Option<Lines>) -> Option<Step> {
    let Wording { comment, change } = wording.clone().tidied();
    let is_same = |own: &&Comment| own.text == comment && own.change.unwrap_or_default() == change;
    if graded.comments.iter().filter(is_same).any(|own| own.at == at || at.is_none()) {
        return None;
    }
    let mut fields = fresh_fields(editor, wording);
    if let Some(Lines { file, line, last_line }) = at {
        fields.extend(table([("file", file.into()), ("line", Value::Integer(line as i64))]));
        fields.extend((last_line != line).then(|| ("last_line".to_string(), Value::Integer(last_line as i64))));
    }
    Some(editor.add_for(graded, fields))
}

fn fields(wording: &Wording) -> Table {
    let Wording { comment, change } = wording.clone().tidied();
    let mut fields = table([("comment", comment.into())]);
    fields.extend((change != Points::ZERO).then(|| ("change".to_string(), number(change))));
    fields
}

/// Words that were once reworded say that they were typed since, so that they stay as they are.
fn fresh_fields(editor: &Editor, wording: &Wording) -> Table {
    let (all, mut fields) = (&editor.snapshot.gradebook.adjustments, fields(wording));
    if all.bank.iter().any(|item| item.was == Some(wording.clone().tidied())) {
        fields.insert("revision".into(), all.revision().into());
    }
    fields
}

/// The marker's own `[[bank]]` tables that keep these words ready, or delete them.
fn own_items<'a>(editor: &Editor<'a>, wording: &Wording) -> impl Iterator<Item = &'a Banked> {
    let is_own = |item: &&Banked| item.was.is_none() && editor.store.is_own_file(&item.place);
    editor.snapshot.gradebook.adjustments.bank.iter().filter(is_own).filter(move |item| item.wording == *wording)
}

/// Puts a comment in the marker's bank, or takes it out. Students who have it keep it.
pub(super) fn bank(editor: &Editor, wording: &Wording, is_deleted: bool) -> Result<Vec<Step>> {
    let wording = &wording.clone().tidied();
    let remove = |item: &Banked| {
        Ok(Step { kind: Kind::Bank, from: Some(editor.written(Kind::Bank, item.place.index)?), to: None })
    };
    let mut steps = own_items(editor, wording).map(remove).collect::<Result<Vec<_>>>()?;
    let mut fields = fresh_fields(editor, wording);
    fields.extend(is_deleted.then(|| ("deleted".to_string(), true.into())));
    steps.push(editor.add(Kind::Bank, fields));
    Ok(steps)
}

/// The marker's own tables are rewritten. For other files, a `[[bank]]` table says what the comment has become.
pub(super) fn reword(editor: &Editor, was: &Wording, wording: &Wording) -> Result<Vec<Step>, Refusal> {
    let all = &editor.snapshot.gradebook.adjustments;
    let says_it = |entry: &&Entry| matches!(&entry.action, Action::Comment(now, _) if now == was);
    let (own, theirs): (Vec<&Entry>, Vec<&Entry>) =
        all.entries.iter().filter(says_it).partition(|entry| editor.store.is_own_file(&entry.place));
    let own_items: Vec<&Banked> = own_items(editor, was).collect();
    let is_elsewhere =
        !theirs.is_empty() || all.bank.iter().filter(|item| item.wording == *was).count() > own_items.len();
    let own = own.iter().map(|entry| (Kind::Adjust, entry.place.index));
    let own: BTreeSet<(Kind, usize)> = own.chain(own_items.iter().map(|item| (Kind::Bank, item.place.index))).collect();
    if own.is_empty() && !is_elsewhere {
        return Err(Refusal::Changed("That comment has been changed or removed meanwhile.".into()));
    }
    let mut steps = Vec::new();
    for (kind, index) in own {
        let from = editor.written(kind, index)?;
        let mut to = from.clone();
        to.retain(|key, _| !["change", "revision"].contains(&key));
        to.extend(fresh_fields(editor, wording));
        steps.push(Step { kind, from: Some(from), to: Some(to) });
    }
    if is_elsewhere && *was != wording.clone().tidied() {
        let mut rewording = fields(wording);
        rewording.extend(table([("was", fields(was).into()), ("revision", all.revision().saturating_add(1).into())]));
        steps.push(editor.add(Kind::Bank, rewording));
    }
    Ok(steps)
}
