//! Decisions that give a comment, or change its wording for everyone who has it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::{Table, Value};

use super::{Editor, Kind, Refusal, Step, number, table};
use crate::gradebook::adjustments::{Action, Entry, Wording};
use crate::types::{Graded, Lines, Points};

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

/// None if the student has it there already.
fn give(editor: &Editor, graded: &Graded, wording: &Wording, at: Option<Lines>) -> Option<Step> {
    let Wording { comment, change } = wording.clone().tidied();
    if graded.comments.iter().any(|own| own.text == comment && own.change.unwrap_or_default() == change && own.at == at)
    {
        return None;
    }
    let mut fields = fields(wording);
    if let Some(Lines { file, line, last_line }) = at {
        fields.extend(table([("file", file.into()), ("line", Value::Integer(line as i64))]));
        fields.extend((last_line != line).then(|| ("last_line".to_string(), Value::Integer(last_line as i64))));
    }
    Some(editor.add_for(graded, fields))
}

pub(super) fn fields(wording: &Wording) -> Table {
    let Wording { comment, change } = wording.clone().tidied();
    let mut fields = table([("comment", comment.into())]);
    fields.extend((change != Points::ZERO).then(|| ("change".to_string(), number(change))));
    fields
}

/// The marker's own tables are rewritten. For other files, a `[[bank]]` table says what the comment has become.
pub(super) fn reword(editor: &Editor, was: &Wording, wording: &Wording) -> Result<Vec<Step>, Refusal> {
    let wording = &wording.clone().tidied();
    let says_it = |entry: &&Entry| matches!(&entry.action, Action::Comment(written, _) if written == was);
    let used = editor.store.as_written().flat_map(|file| &file.entries).filter(says_it);
    let banked = editor.store.as_written().flat_map(|file| &file.bank).filter(|item| item.wording == *was);
    let tables: Vec<_> = used
        .map(|entry| (Kind::Adjust, &entry.place, None))
        .chain(banked.map(|item| (Kind::Bank, &item.place, item.was.as_ref())))
        .collect();
    let is_reworded = editor
        .snapshot
        .gradebook
        .adjustments
        .bank
        .iter()
        .any(|item| item.was.as_ref() == Some(was) && item.wording != *was);
    if tables.is_empty() || is_reworded {
        return Err(Refusal::Changed("That comment has been changed or removed meanwhile.".into()));
    }
    let (mut steps, mut seen) = (Vec::new(), BTreeSet::new());
    for &(kind, place, former) in &tables {
        if editor.store.is_own_file(place) && seen.insert((kind, place.index)) {
            let from = editor.written(kind, place.index)?;
            let mut to = from.clone();
            to.remove("change");
            to.extend(fields(wording));
            steps.push(Step { kind, from: Some(from), to: if former != Some(wording) { Some(to) } else { None } });
        }
    }
    if was != wording && tables.iter().any(|(_, place, _)| !editor.store.is_own_file(place)) {
        let mut rewording = fields(wording);
        rewording.insert("was".into(), fields(was).into());
        steps.push(editor.add(Kind::Bank, rewording));
    }
    Ok(steps)
}
