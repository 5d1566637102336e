//! What a marker can decide, and the changes to their file that each decision comes to.

mod answers;
mod comments;
mod editing;
mod editor;
mod edits;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Value;

use super::refusal::Refusal;
use super::snapshot::handle;
use crate::gradebook::adjustments::{Action, Entry, Wording};
use crate::types::{Points, digest};
pub use answers::answers;
use editing::Kind;
pub use editing::Step;
pub use editor::Editor;
use editor::{number, overruling, pin, table};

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
    /// Takes it out of this marker's bank. Students who have it keep it.
    Unbank {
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
        /// The `flag_handle` of each flag that the marker saw.
        flags: Vec<String>,
    },
    Edit(edits::Edit),
    /// Gives others the edit that one student has.
    ShareEdit {
        from: usize,
        students: Vec<usize>,
    },
    /// Chooses one of the entries on which markers disagree.
    Settle {
        student: usize,
        handle: String,
    },
    /// For everyone, now and later, unless it has `students`.
    Waive {
        code: String,
        students: Option<Vec<usize>>,
        reason: String,
    },
    /// Makes each student's fix as an edit, which costs at most so much.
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
        Decision::Bank { wording } => comments::bank(&editor, wording, false)?,
        Decision::Unbank { wording } => comments::bank(&editor, wording, true)?,
        Decision::Reword { was, wording } => comments::reword(&editor, was, wording)?,
        Decision::Change { student, change, reason } => {
            let (graded, entries) = editor.snapshot.student(*student)?;
            let action = Action::Change { part: None, change: *change };
            let is_given = entries.iter().any(|entry| entry.action == action && entry.reason == reason.trim());
            let fields = table([("change", number(*change)), ("reason", reason.trim().into())]);
            Vec::from_iter((!is_given).then(|| editor.add_for(graded, fields)))
        }
        Decision::Review { student, reason, flags } => {
            let (graded, _) = editor.snapshot.student(*student)?;
            let seen: Vec<String> =
                graded.review.iter().filter(|flag| flags.contains(&flag_handle(flag))).cloned().collect();
            let fields = table([("reviewed", true.into()), ("reason", reason.trim().into()), ("flags", seen.into())]);
            vec![editor.add_for(graded, fields)]
        }
        Decision::Edit(edit) => edits::edit(&editor, edit)?,
        Decision::ShareEdit { from, students } => edits::share(&editor, *from, students)?,
        Decision::Settle { student, handle } => answers::settle(&editor, *student, handle)?,
        Decision::Waive { code, students, reason } => vec![waive(&editor, code, students.as_deref(), reason)?],
        Decision::Grant { students, cost } => edits::grant(&editor, students, *cost)?,
        Decision::Remove { student, handle } => remove(&editor, *student, handle)?,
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

fn remove(editor: &Editor, student: Option<usize>, wanted: &str) -> Result<Vec<Step>, Refusal> {
    let snapshot = editor.snapshot;
    let is_wanted = |entry: &&Entry| handle(entry) == wanted;
    let found = match student {
        Some(student) => snapshot.student(student)?.1.iter().find(is_wanted),
        None => snapshot.waivers().find(is_wanted),
    };
    let entry = found.ok_or_else(|| Refusal::Changed("That entry has been changed or removed meanwhile.".into()))?;
    Ok(match student {
        Some(student) => {
            let together = snapshot.student(student)?.1.iter().filter(|other| is_one_decision(entry, other));
            together.map(|entry| editor.drop_student(entry)).collect::<Result<_>>()?
        }
        None => vec![Step { kind: Kind::Waive, from: Some(editor.own_table(entry)?), to: None }],
    })
}

/// An edit may take several entries.
pub fn is_one_decision(one: &Entry, other: &Entry) -> bool {
    let are_edits = one.replacement().is_some() && other.replacement().is_some();
    one.place == other.place || are_edits && one.marker() == other.marker() && one.reason == other.reason
}

/// Names a flag to the page, which may be shown its words with names hidden.
pub fn flag_handle(flag: &str) -> String {
    digest([flag.as_bytes()])
}
