//! Decisions that edit a student's code. All of one marker's edits to a student are one answer, and change together.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use toml::Value;

use super::{Editor, Refusal, Step, number, overruling, table};
use crate::edits;
use crate::gradebook::adjustments::Entry;
use crate::gradebook::slip_reason;
use crate::review::code::{Code, edits_in_force};
use crate::runtime::LineEdit;
use crate::types::{Fix, Graded, Points, Replacement, Submission};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub student: usize,
    /// The new text of each file that was typed in, by its place among the student's sources.
    pub texts: Vec<(usize, String)>,
    /// Whether they were typed over code with the names hidden.
    #[serde(default)]
    pub hide_names: bool,
    /// The `version` of the code that the marker saw.
    was: String,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Deserialize)]
pub struct Terms {
    cost: Points,
    reason: String,
    #[serde(default)]
    overrule: bool,
}

pub(super) fn edit(editor: &Editor, edit: &Edit) -> Result<Vec<Step>, Refusal> {
    let code = Code::of(editor.marked, editor.snapshot, edit.student)?;
    if code.version() != edit.was {
        return Err(Refusal::Changed("This work was edited meanwhile, in another tab or file.".into()));
    }
    let edited = code.with_texts(&edit.texts, edit.hide_names)?;
    replace_edits(editor, edit.student, code.handed_in, &edited, &edit.terms)
}

/// Gives others the edit that one student has, as far as its text is in their work.
pub(super) fn share(editor: &Editor, from: usize, students: &[usize]) -> Result<Vec<Step>, Refusal> {
    let source = Code::of(editor.marked, editor.snapshot, from)?;
    let terms = Terms { cost: source.cost(), reason: source.reason(), overrule: false };
    let mut steps = Vec::new();
    for student in one_of_each_team(editor, students)? {
        let code = Code::of(editor.marked, editor.snapshot, student)?;
        let edited = code.with_edits_of(&source).context("that edit does not fit the work of all these students")?;
        steps.extend(replace_edits(editor, student, code.handed_in, &edited, &terms)?);
    }
    Ok(steps)
}

/// Makes each student's proven fix as an edit, which costs at most so much.
pub(super) fn grant(editor: &Editor, students: &[usize], most: Points) -> Result<Vec<Step>, Refusal> {
    let mut steps = Vec::new();
    for student in one_of_each_team(editor, students)? {
        let (graded, _) = editor.snapshot.student(student)?;
        let Some((work, raw)) = editor.marked.handed_in(&graded.id) else { continue };
        let Some((fix, _)) = &raw.fix else { continue };
        let edited = with_fix(work, fix).context("that fix does not fit the work")?;
        let is_due = match &graded.edited {
            Some(edit) => edit.digest == edited.digest(),
            None => most < Points::ZERO || !graded.with_slip_costing(most).is_empty(),
        };
        if is_due {
            let terms = Terms { cost: most.min(fix.score - raw.score()), reason: slip_reason(most), overrule: false };
            steps.extend(replace_edits(editor, student, work, &edited, &terms)?);
        }
    }
    Ok(steps)
}

fn with_fix(work: &Submission, fix: &Fix) -> Option<Submission> {
    let mut edited = work.clone();
    let file = edited.files.iter_mut().find(|file| file.path == fix.file)?;
    let text = fix.after.clone().filter(|line| !line.is_empty());
    let edit = LineEdit { file: fix.file.clone(), line: fix.line, removes: !fix.before.is_empty(), text };
    let source = file.source()?.1;
    let last_line = source.split('\n').count() + usize::from(!edit.removes);
    file.bytes = (1..=last_line).contains(&edit.line).then(|| edit.apply(source))?.into_bytes();
    Some(edited)
}

/// An edit reaches the teammates who handed in the same work.
fn one_of_each_team(editor: &Editor, students: &[usize]) -> Result<BTreeSet<usize>> {
    let team = |graded: &Graded| (graded.student.group.clone().unwrap_or(graded.id.clone()), graded.digest.clone());
    let teams = students.iter().map(|&at| Ok((team(editor.snapshot.student(at)?.0), at)));
    Ok(teams.collect::<Result<BTreeMap<_, _>>>()?.into_values().collect())
}

fn replace_edits(
    editor: &Editor,
    student: usize,
    work: &Submission,
    edited: &Submission,
    terms: &Terms,
) -> Result<Vec<Step>, Refusal> {
    let (graded, entries) = editor.snapshot.student(student)?;
    if terms.cost < Points::ZERO {
        return Err(anyhow!("a cost cannot be negative").into());
    }
    let all = || entries.iter().filter(|entry| entry.replacement().is_some());
    let own: Vec<&Entry> = all().filter(|entry| editor.is_own(entry)).collect();
    let replacements = edits::replacements(work, edited);
    if replacements.iter().any(|replacement| replacement.replace.is_empty()) {
        return Err(anyhow!("an empty file cannot be edited: set its marks with Adjust").into());
    }
    if let Some(theirs) = edits_in_force(entries).into_iter().find(|entry| !editor.is_own(entry)) {
        let (marker, place) = (theirs.marker(), &theirs.place);
        if replacements.is_empty() || own.iter().any(|mine| theirs.overrules(mine)) {
            return Err(anyhow!("only {marker} can take back their edit, in {place}").into());
        } else if !terms.overrule {
            return Err(Refusal::Disagrees { why: format!("{marker} has edited this work, in {place}."), marker });
        }
    }
    let mut steps = own.iter().map(|entry| editor.drop_student(entry)).collect::<Result<Vec<_>>>()?;
    for (at, Replacement { replace, with, file, line }) in replacements.into_iter().enumerate() {
        let mut fields = table([("replace", replace.into()), ("with", with.into())]);
        fields.extend(file.map(|file| ("file".to_string(), file.into())));
        fields.extend(line.map(|line| ("line".to_string(), Value::Integer(line as i64))));
        if at == 0 && terms.cost > Points::ZERO {
            fields.insert("change".into(), number(Points::ZERO - terms.cost));
        }
        fields.insert("reason".into(), terms.reason.trim().into());
        fields.extend(overruling(editor.others(all())));
        steps.push(editor.add_for(graded, fields));
    }
    let (removed, added) = steps.split_at(own.len());
    let is_as_it_was = removed.iter().map(|step| &step.from).eq(added.iter().map(|step| &step.to));
    Ok(if is_as_it_was { Vec::new() } else { steps })
}
