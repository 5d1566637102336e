//! Gathers each student's claims into one submission, from their latest attempt.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use regex::Regex;

use super::form::form_of;
use super::gather::Upload;
use super::layout::Claim;
use super::limits;
use super::outline::Outline;
use super::tree::Node;
use super::typed;
use super::work::{self, Root};
use crate::languages;
use crate::rubric::Wanted;
use crate::syntax::ImportStyle;
use crate::text::{listing, pattern};
use crate::types::{Entry, File, Student, Submission};

/// Sorted by id, with no id used twice.
pub fn submissions(claims: Vec<Claim>, ignore: &[PathBuf], wanted: &Wanted) -> Vec<Submission> {
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut owners: Vec<Vec<Claim>> = Vec::new();
    for claim in claims {
        let place = *places.entry(claim.owner.clone()).or_insert(owners.len());
        match owners.get_mut(place) {
            Some(earlier) => earlier.push(claim),
            None => owners.push(vec![claim]),
        }
    }
    let with_file_name = |claims: Vec<Claim>| {
        let file_name = claims.iter().find_map(|claim| Some(claim.node.as_ref()?.name.clone()));
        Some((guarded(claims, |claims| latest(claims, ignore, wanted))?, file_name))
    };
    let mut submissions = keep_apart(owners.into_iter().filter_map(with_file_name).collect());
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    submissions
}

/// If reading one student's work panics, that student is kept, to be flagged and left unmarked.
pub(super) fn guarded(claims: Vec<Claim>, read: impl FnOnce(Vec<Claim>) -> Option<Submission>) -> Option<Submission> {
    let Claim { id, student, .. } = claims.last()?;
    let unread = Submission { id: id.clone(), student: student.clone(), entry: Entry::Unread, ..Submission::default() };
    catch_unwind(AssertUnwindSafe(|| read(claims))).unwrap_or(Some(unread))
}

fn latest(claims: Vec<Claim>, ignore: &[PathBuf], wanted: &Wanted) -> Option<Submission> {
    let doubts: Vec<String> = claims.iter().flat_map(|claim| claim.review.clone()).collect();
    let mut attempts: BTreeMap<_, Vec<Claim>> = BTreeMap::new();
    for claim in claims {
        let time = claim.student.submitted.map(|moment| moment.clock_in(&TimeZone::UTC));
        attempts.entry((time, claim.student.late)).or_default().push(claim);
    }
    let attempts: Vec<Vec<Claim>> = attempts.into_values().collect();
    let mut newest_first = (1..=attempts.len()).rev().filter_map(|count| {
        let (work, lack) = last_of(&attempts[..count], ignore, wanted)?;
        let Claim { id, student, notes, .. } = attempts[count - 1].first()?;
        let attempt = student.attempt.or((attempts.len() > 1 || student.submitted.is_some()).then_some(count));
        let student = Student { attempt, ..student.clone() };
        Some((Submission { id: id.clone(), student, notes: [&notes[..], &work.notes].concat(), ..work }, lack))
    });

    let (mut marked, lack) = newest_first.next()?;
    if let Some(lack) = lack
        && let Some((earlier, _)) = newest_first.find(|(_, lack)| lack.is_none())
    {
        marked = earlier;
        marked.review.push(format!("An earlier attempt was marked, as the latest {lack}"));
    } else if let Some(attempts) = marked.student.attempt.filter(|attempts| *attempts > 1) {
        marked.notes.insert(0, format!("The latest of {attempts} attempts was marked."));
    }
    marked.review.extend(doubts.into_iter().take(1));
    Some(marked)
}

/// The work in the last of `attempts`, and why it is no solution if it is none.
fn last_of(attempts: &[Vec<Claim>], ignore: &[PathBuf], wanted: &Wanted) -> Option<(Submission, Option<String>)> {
    static TEST: LazyLock<Regex> = pattern!(r"(?i:(?:^|[^a-z])test)|[a-z]Tests?\.");
    let (last, earlier) = attempts.split_last()?;
    let mut work = work_in(last, ignore, wanted);
    if let Entry::Unusable(reason) = &work.entry {
        let lack = format!("has nothing to run. {reason}");
        return Some((work, Some(lack)));
    }
    // Outlining is not free, and most students hand in once.
    if earlier.is_empty() && !work.files.iter().any(|file| TEST.is_match(&file.path)) {
        return Some((work, None));
    }
    let (filled, imported) = contents(&work, wanted);
    let sources: Vec<&str> = work.files.iter().filter(|file| file.source().is_some()).map(|file| &*file.path).collect();
    if filled == 0 && sources.iter().all(|path| TEST.is_match(path)) {
        let lack = format!("holds only tests: {}.", listing(&sources));
        return Some((work, Some(lack)));
    }
    if !earlier.is_empty() && last.iter().all(|claim| claim.adds_to_earlier) {
        let joined = work::find(&newest_of_each_name(attempts, ignore), Root::Program, ignore, wanted);
        let is_added = |file: &&File| file.source().is_some() && work.files.iter().all(|own| own.path != file.path);
        let supplies = joined.files.iter().filter(is_added).any(|file| is_needed(file, &work, &imported));
        let lacks_program = wanted.programs.iter().any(|name| !has_program(&work, name) && has_program(&joined, name));
        if supplies || lacks_program || contents(&joined, wanted).0 > filled {
            work = joined;
            work.review.push("The latest upload is not whole, so files from earlier uploads were added to it.".into());
        }
    }
    Some((work, None))
}

/// One attempt's files, with any code from its text box.
fn work_in(claims: &[Claim], ignore: &[PathBuf], wanted: &Wanted) -> Submission {
    let find = |typed: Option<&Node>| {
        let files = claims.iter().filter(|claim| typed.is_none() || claim.text_box.is_none());
        let uploads = files.filter_map(|claim| Some((claim.node.clone()?, claim.upload)));
        let uploads: Vec<Upload> = uploads.chain(typed.map(|typed| (typed.clone(), 0))).collect();
        work::find(&uploads, Root::Program, ignore, wanted)
    };
    let pages = claims.iter().filter_map(|claim| claim.text_box.as_ref());
    let work = find(None);
    let Some(typed) = pages.filter_map(|page| typed::code(page, wanted)).next() else { return work };
    let file = match work.entry {
        Entry::Unusable(_) => typed.alone(),
        Entry::Program(_) if typed.is_solution => typed.beside_a_program(),
        _ => return work,
    };
    let mut work = find(Some(&file));
    let is_marked = matches!(&work.entry, Entry::Program(path) if form_of(path).0 == form_of(&file.name).0);
    if is_marked && !typed.is_verbatim {
        let doubt = "The code was in the text box, outside a code block, so the editor may have changed its spacing.";
        work.review.push(doubt.into());
    } else if is_marked && !typed.is_solution {
        work.review.push("There was no other program, so the code in the text box was marked.".into());
    } else if is_marked {
        work.notes.insert(0, "The code in the text box was marked.".into());
    }
    work
}

/// How many of the assignment's functions the work fills in, and the modules that it imports.
fn contents(work: &Submission, wanted: &Wanted) -> (usize, BTreeSet<String>) {
    let (mut filled, mut imported) = (BTreeSet::new(), BTreeSet::new());
    for outline in work.files.iter().filter_map(File::script).map(|text| Outline::of(text, &wanted.functions)) {
        filled.extend(outline.defines);
        imported.extend(outline.modules);
    }
    (filled.len(), imported)
}

/// Whether a source file, or a folder around one, has the program's name.
fn has_program(work: &Submission, name: &str) -> bool {
    let sources = work.files.iter().filter(|file| file.source().is_some());
    sources.flat_map(|file| file.path.split('/')).any(|step| form_of(step).0.eq_ignore_ascii_case(name))
}

/// Whether the work imports, includes or names a class of this file.
fn is_needed(file: &File, work: &Submission, imported: &BTreeSet<String>) -> bool {
    let name = file.path.rsplit('/').next().unwrap_or_default();
    let mut texts = work.files.iter().filter_map(|file| Some(file.source()?.1));
    let stem = form_of(name).0;
    match languages::of(name).map(|language| language.grammar().imports_by) {
        Some(ImportStyle::Modules) => imported.contains(stem),
        Some(ImportStyle::Classes) => {
            texts.any(|text| text.split(|c: char| !c.is_alphanumeric()).any(|word| word == stem))
        }
        _ => texts.any(|text| text.contains(&format!("{name}\""))),
    }
}

fn newest_of_each_name(attempts: &[Vec<Claim>], ignore: &[PathBuf]) -> Vec<Upload> {
    let mut newest = BTreeMap::new();
    for (order, claims) in (1..).zip(attempts) {
        for node in claims.iter().filter_map(|claim| claim.node.as_ref()) {
            let inside = node.children(ignore, limits::ENTRIES).unwrap_or_default();
            let files = if node.is_folder() { inside } else { vec![node.clone()] };
            newest.extend(files.into_iter().map(|file| (file.name.clone(), (file, order))));
        }
    }
    newest.into_values().collect()
}

/// Of those with one id, the first keeps it. The others take their file's whole name, or else a number.
fn keep_apart(submissions: Vec<(Submission, Option<String>)>) -> Vec<Submission> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (submission, _) in &submissions {
        *uses.entry(submission.id.clone()).or_default() += 1;
    }
    let mut taken: HashSet<String> = uses.keys().cloned().collect();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    let rename = |(mut submission, file_name): (Submission, Option<String>)| {
        let id = submission.id.clone();
        if let Some(count) = uses.get(&id).filter(|count| **count > 1) {
            submission.review.push(format!("{count} submissions are named {id}. They were marked apart."));
            let number = last_number.entry(id.clone()).or_default();
            *number += 1;
            if *number > 1 {
                let numbered = (*number..).map(|number| format!("{id}~{number}"));
                let mut choices = file_name.filter(|name| name.starts_with(&id)).into_iter().chain(numbered);
                submission.id = choices.find(|choice| taken.insert(choice.clone())).unwrap_or(id);
            }
        }
        submission
    };
    submissions.into_iter().map(rename).collect()
}
