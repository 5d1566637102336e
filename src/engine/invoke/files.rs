//! The functions that a submission has in every accepted language, and the files in which a part's may be.

use super::Runnable;
use crate::engine::find::{is_file_called, stem_of};
use crate::languages::{self, SCRIPTING};
use crate::rubric::{PartRubric, Rubric};
use crate::runtime::{Function, Outline};
use crate::text::names::{DRAFT, TEST, folded};

/// The staff's own solution, whose file is `entry`, may be in a language that students cannot use.
pub fn outline(rubric: &Rubric, entry: &str, code: &dyn Runnable) -> Outline {
    let mut accepted = rubric.function_languages();
    accepted.extend(languages::of(entry).filter(|_| !accepted.is_empty()));
    let mut outline =
        if accepted.is_empty() || accepted.contains(&SCRIPTING) { code.outline().clone() } else { Outline::default() };
    let work = code.work();
    let mut own: Vec<_> = work
        .files
        .iter()
        .filter(|file| !work.is_staff(&file.path) && languages::is_wanted(&file.path, &accepted))
        .collect();
    // Of two functions with one name, the later is taken.
    own.sort_by_key(|file| !is_aside(&file.path));
    for (file, (language, text)) in own.into_iter().filter_map(|file| Some((file, file.source()?))) {
        let Outline { functions, classes, .. } = language.outline(&file.path, text);
        outline.functions.extend(functions);
        outline.classes.extend(classes);
    }
    outline
}

pub fn is_aside(path: &str) -> bool {
    DRAFT.is_match(path) || TEST.is_match(path)
}

/// The name of the file that a part's function should be in. A script that the rubric names was chosen at intake.
pub fn wanted<'r>(rubric: &'r Rubric, part: &'r PartRubric) -> Option<&'r String> {
    part.file.as_ref().or(rubric.file.as_ref().filter(|name| !SCRIPTING.owns(name)))
}

/// What of `outline` could be a part's. If no file has the name that it asks for, another may stand in.
pub fn within(rubric: &Rubric, part: &PartRubric, outline: &Outline) -> Outline {
    let all = || outline.functions.iter().chain(&outline.classes);
    let others: Vec<&String> = rubric
        .parts
        .values()
        .filter_map(|other| wanted(rubric, other))
        .filter(|name| Some(*name) != wanted(rubric, part))
        .collect();
    let has_file =
        wanted(rubric, part).is_some_and(|name| all().any(|function| is_file_called(&function.at.file, name)));
    let is_in_place = |path: &str| match wanted(rubric, part) {
        None => true,
        Some(name) if has_file => is_file_called(path, name),
        Some(_) if others.is_empty() => true,
        // One file must not earn the marks of several.
        Some(name) => {
            resembles(path, name)
                && others
                    .iter()
                    .all(|other| !is_file_called(path, other) && likeness(path, other) < likeness(path, name))
        }
    };
    let is_usable = |function: &&Function| {
        is_in_place(&function.at.file)
            && (part.driver.is_none() || rubric.driver_of(part, function.language()).is_some())
    };
    let is_spelled_out = !part.calls.is_empty() && part.driver.is_none();
    let as_called =
        |function: Function| if is_spelled_out { function.given_in_full(part.argument_count()) } else { function };
    let usable = |functions: &[Function]| functions.iter().filter(is_usable).cloned().map(as_called).collect();
    Outline {
        functions: usable(&outline.functions),
        classes: usable(&outline.classes),
        faults: outline.faults.clone(),
        ..*outline
    }
}

fn resembles(path: &str, name: &str) -> bool {
    likeness(path, name) > 0
}

/// The length of the shorter of two names, if it is part of the other, as `stack` is of `mazestack`.
fn likeness(path: &str, name: &str) -> usize {
    let (own, wanted) = (folded(stem_of(path)), folded(stem_of(name)));
    if own.contains(&wanted) || wanted.contains(&own) { own.len().min(wanted.len()) } else { 0 }
}
