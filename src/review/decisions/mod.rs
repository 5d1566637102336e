//! What a marker can decide, and the changes to their file that each decision comes to.

mod answers;
mod comments;
mod editing;

use std::cell::OnceCell;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::refusal::Refusal;
use super::snapshot::{Snapshot, handle};
use super::store::Store;
use crate::grade::MarkedClass;
use crate::gradebook::adjustments::{Action, Entry, Wording};
use crate::text::unix_lines;
use crate::types::{Graded, Points};
pub use answers::answers;
use editing::Kind;
pub use editing::Step;

/// A `student` is a place in the snapshot.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Decision {
    /// A hand mark, an override, or a ruling on lateness or the roster.
    Set(answers::Set),
    Comment(comments::OnWork),
    /// One comment for all who made a mistake, each at their own line.
    CommentOnMistake {
        code: String,
        students: Vec<usize>,
        wording: Wording,
    },
    /// Puts a comment in the bank without giving it to anyone.
    Bank {
        wording: Wording,
    },
    Reword {
        was: Wording,
        wording: Wording,
    },
    Change {
        student: usize,
        change: Points,
        reason: String,
    },
    Review {
        student: usize,
        reason: String,
    },
    /// For everyone, now and later, unless it has `students`.
    Waive {
        code: String,
        students: Option<Vec<usize>>,
        reason: String,
    },
    /// Sets the parts that each student's fix repairs, so that their slip costs at most so much.
    Grant {
        students: Vec<usize>,
        cost: Points,
    },
    /// One student's entry, or without a student a whole waiver.
    Remove {
        student: Option<usize>,
        handle: String,
    },
    Undo {
        decision: usize,
    },
}

/// The steps that a decision takes, and the marker's file after them.
pub fn carry_out(decision: &Decision, editor: Editor) -> Result<(Vec<Step>, String), Refusal> {
    let mut steps = match decision {
        Decision::Set(set) => answers::set(&editor, set)?,
        Decision::Comment(comment) => comments::on_work(&editor, comment)?,
        Decision::CommentOnMistake { code, students, wording } => {
            comments::on_mistake(&editor, code, students, wording)?
        }
        Decision::Bank { wording } => vec![editor.add(Kind::Bank, comments::fields(wording))],
        Decision::Reword { was, wording } => comments::reword(&editor, was, wording)?,
        Decision::Change { student, change, reason } => {
            let (graded, entries) = editor.snapshot.student(*student)?;
            let action = Action::Change { part: None, change: *change };
            let is_given = entries.iter().any(|entry| entry.action == action && entry.reason == reason.trim());
            let fields = table([("change", number(*change)), ("reason", reason.trim().into())]);
            Vec::from_iter((!is_given).then(|| editor.add_for(graded, fields)))
        }
        Decision::Review { student, reason } => {
            let fields = table([("reviewed", true.into()), ("reason", reason.trim().into())]);
            vec![editor.add_for(editor.snapshot.student(*student)?.0, fields)]
        }
        Decision::Waive { code, students, reason } => vec![waive(&editor, code, students.as_deref(), reason)?],
        Decision::Grant { students, cost } => answers::grant(&editor, students, *cost)?,
        Decision::Remove { student, handle } => vec![remove(&editor, *student, handle)?],
        Decision::Undo { decision } => editor
            .history
            .get(*decision)
            .context("there is no such decision")?
            .iter()
            .rev()
            .map(Step::inverse)
            .collect(),
    };
    steps.retain(|step| step.from != step.to);
    let text = editing::apply(editor.store.own_text()?, &steps, editor.tables.into_inner())?;
    Ok((steps, text))
}

fn waive(editor: &Editor, code: &str, students: Option<&[usize]>, reason: &str) -> Result<Step> {
    let mut fields = table([("mistake", code.into())]);
    if let Some(students) = students {
        let id = |at: &usize| Ok(editor.snapshot.student(*at)?.0.id.as_str().into());
        fields.insert("students".into(), Value::Array(students.iter().map(id).collect::<Result<_>>()?));
    }
    fields.insert("reason".into(), reason.trim().into());
    Ok(editor.add(Kind::Waive, fields))
}

fn remove(editor: &Editor, student: Option<usize>, wanted: &str) -> Result<Step, Refusal> {
    let snapshot = editor.snapshot;
    let is_wanted = |entry: &&Entry| handle(entry) == wanted;
    let found = match student {
        Some(student) => snapshot.student(student)?.1.iter().find(is_wanted),
        None => snapshot.waivers().find(is_wanted),
    };
    let entry = found.ok_or_else(|| Refusal::Changed("That entry has been changed or removed meanwhile.".into()))?;
    Ok(match student {
        Some(_) => editor.drop_student(entry)?,
        None => Step { kind: Kind::Waive, from: Some(editor.own_table(entry)?), to: None },
    })
}

/// Makes steps in this marker's name.
pub struct Editor<'a> {
    pub marker: &'a str,
    pub store: &'a Store,
    pub snapshot: &'a Snapshot,
    pub marked: &'a MarkedClass,
    /// The steps of each decision so far. Its place is the number that undoes it.
    pub history: &'a [Vec<Step>],
    /// The marker's file, read only if a step changes a table that is there.
    pub tables: OnceCell<Table>,
}

impl Editor<'_> {
    fn add(&self, kind: Kind, mut fields: Table) -> Step {
        fields.insert("by".into(), self.marker.into());
        Step { kind, from: None, to: Some(fields) }
    }

    /// Its digest has the student flagged if their work is ever replaced.
    fn add_for(&self, graded: &Graded, fields: Table) -> Step {
        let mut all = table([("student", graded.id.as_str().into())]);
        all.extend(fields);
        let mut step = self.add(Kind::Adjust, all);
        step.to.iter_mut().for_each(|fields| pin(fields, graded));
        step
    }

    fn written(&self, kind: Kind, index: usize) -> Result<Table> {
        let text = self.store.own_text()?;
        let tables = self.tables.get_or_init(|| unix_lines(text).parse().unwrap_or_default()).get(kind.key());
        tables.and_then(|tables| tables.get(index)?.as_table()).cloned().context("that entry is no longer there")
    }

    fn own_table(&self, entry: &Entry) -> Result<Table> {
        ensure!(self.store.is_own(entry, self.marker), "only {} can change that, in {}", entry.marker(), entry.place);
        self.written(Kind::of(entry), entry.place.index)
    }

    /// The table stays for any other students that it names.
    fn drop_student(&self, entry: &Entry) -> Result<Step> {
        let from = self.own_table(entry)?;
        let mut others = from.get("students").and_then(Value::as_array).cloned().unwrap_or_default();
        others.retain(|id| id.as_str().map_or_else(|| id.to_string(), String::from) != entry.student);
        let mut to = if others.is_empty() { None } else { Some(from.clone()) };
        to.as_mut().map(|to| to.insert("students".into(), Value::Array(others)));
        Ok(Step { kind: Kind::of(entry), from: Some(from), to })
    }
}

fn pin(fields: &mut Table, graded: &Graded) {
    if !fields.get("digest").and_then(Value::as_str).is_some_and(|seen| graded.digest.starts_with(seen)) {
        fields.insert("digest".into(), format!("{:.8}", graded.digest).into());
    }
}

fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}

/// As a person would write it: 8, and not 8.0.
fn number(points: Points) -> Value {
    let value = points.as_f64();
    if value.fract() == 0.0 { Value::Integer(value as i64) } else { Value::Float(value) }
}
