//! Chooses the program among a student's Python files.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::found::Found;
use super::outline::Outline;
use crate::rubric::Wanted;
use crate::text::names::{DRAFT, TEST};
use crate::text::{listing, pattern};

/// What Canvas or a browser adds to a name that it has seen before.
pub static REPEAT: LazyLock<Regex> = pattern!(r"(?:-[0-9]+|-[0-9a-f-]{36}| ?\([0-9]+\))+\.py$");

pub struct Choice {
    /// The program's place among the files.
    pub index: usize,
    /// The names in its import statements.
    pub imports: BTreeSet<String>,
    /// Why a person should check the choice.
    pub doubt: Option<String>,
    /// The places of the files that can be run, where that is not all of them.
    pub used: Option<BTreeSet<usize>>,
}

/// `files` are all Python. A helper that was renamed on upload gets its imported name back.
pub fn choose(files: &mut [Found], wanted: &Wanted) -> Option<Choice> {
    if files.len() == 1 && files.iter().all(|file| file.folders.is_empty()) {
        return Some(Choice { index: 0, imports: BTreeSet::new(), doubt: None, used: None });
    }
    let outlines = outlines(files, wanted);
    restore_names(files, &outlines);
    let uses = modules_used(files, &outlines);
    if let Some(name) = &wanted.file {
        return choose_module(files, &outlines, &uses, name);
    }
    let offers: Vec<BTreeSet<usize>> = uses
        .iter()
        .map(|used| used.iter().flat_map(|&file| outlines[file].defines.iter().copied()).collect())
        .collect();
    let is_test = |file: usize| {
        let framework = ["unittest", "pytest"].iter().any(|name| outlines[file].imports.contains(*name));
        outlines[file].defines.is_empty() && (framework || TEST.is_match(&files[file].origin))
    };
    let is_package = |file: usize| outlines[file].defines.is_empty() && files[file].name == "__init__.py";
    let candidates: Vec<usize> = (0..files.len()).filter(|&file| !is_test(file) && !is_package(file)).collect();
    let is_helper =
        |file: usize| candidates.iter().any(|&other| uses[other].contains(&file) && !uses[file].contains(&other));
    let index = (0..files.len()).max_by_key(|&file| {
        let Found { origin, upload, form, .. } = &files[file];
        let (works, lines) = (offers[file].len(), outlines[file].code_lines);
        // Upload order is no guide between files that define nothing: the later one may be the starter.
        let upload = if works > 0 { *upload } else { 0 };
        let standing = (candidates.contains(&file), works, !is_helper(file), lines > 0, !DRAFT.is_match(origin));
        (standing, upload, outlines[file].well_named, Reverse(*form), lines, Reverse(file))
    })?;

    let is_rival = |file: usize| {
        let as_good = offers[file].len() == offers[index].len() && !is_helper(file) && outlines[file].code_lines > 0;
        let has_more = !outlines[file].defines.is_subset(&offers[index]);
        !uses[index].contains(&file) && files[file].bytes != files[index].bytes && (as_good || has_more)
    };
    let rivals: Vec<&str> =
        candidates.iter().filter(|&&file| is_rival(file)).map(|&file| &*files[file].origin).collect();
    Some(Choice { index, imports: outlines[index].imports.clone(), doubt: doubt(&files[index], &rivals), used: None })
}

/// Where the staff's code imports one module, whatever else imports it is not the work.
fn choose_module(files: &[Found], outlines: &[Outline], uses: &[BTreeSet<usize>], name: &str) -> Option<Choice> {
    let is_named = |file: usize| REPEAT.replace(&files[file].name, ".py").eq_ignore_ascii_case(name);
    // The module that is asked for may hand its work on to others.
    let works = |file: usize| {
        let sources = uses[file].iter().filter(|&&used| used == file || is_named(file));
        sources.flat_map(|&used| &outlines[used].defines).collect::<BTreeSet<_>>().len()
    };
    let index = (0..files.len()).max_by_key(|&file| {
        let Found { origin, upload, form, .. } = &files[file];
        let standing = (is_named(file) && works(file) > 0, works(file), is_named(file), !DRAFT.is_match(origin));
        (standing, *upload, Reverse(*form), outlines[file].code_lines, Reverse(file))
    })?;
    let is_rival = |&file: &usize| {
        let is_other = !uses[index].contains(&file) && files[file].bytes != files[index].bytes && works(file) > 0;
        is_other && (works(file), is_named(file)) >= (works(index), is_named(index))
    };
    let rivals: Vec<&str> = (0..files.len()).filter(is_rival).map(|file| &*files[file].origin).collect();
    let (imports, used) = (outlines[index].imports.clone(), Some(uses[index].clone()));
    Some(Choice { index, imports, doubt: doubt(&files[index], &rivals), used })
}

fn doubt(marked: &Found, rivals: &[&str]) -> Option<String> {
    (!rivals.is_empty())
        .then(|| format!("{} was marked, but {} could also be the solution.", marked.origin, listing(rivals)))
}

fn module(name: &str) -> &str {
    name.strip_suffix(".py").unwrap_or(name)
}

fn restore_names(files: &mut [Found], outlines: &[Outline]) {
    let imported: BTreeSet<&str> = outlines.iter().flat_map(|outline| &outline.imports).map(String::as_str).collect();
    for (file, outline) in files.iter_mut().zip(outlines) {
        let original = REPEAT.replace(&file.name, ".py").into_owned();
        // A file that imports that name itself means another module by it.
        if imported.contains(module(&original)) && !outline.imports.contains(module(&original)) {
            file.name = original;
        }
    }
}

/// For each file: itself and the files that it imports, directly or not.
fn modules_used(files: &[Found], outlines: &[Outline]) -> Vec<BTreeSet<usize>> {
    let mut by_module: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        let package = if file.name == "__init__.py" { file.folders.last() } else { None };
        by_module.entry(package.map_or(module(&file.name), String::as_str)).or_default().push(index);
    }
    let direct = |from: usize| -> Vec<usize> {
        let nearest = |name: &String| {
            let others = by_module.get(name.as_str())?.iter().copied().filter(|&file| file != from);
            others.max_by_key(|&file| (files[file].folders == files[from].folders, files[file].upload, Reverse(file)))
        };
        outlines[from].imports.iter().filter_map(nearest).collect()
    };
    let direct: Vec<Vec<usize>> = (0..files.len()).map(direct).collect();
    let reach = |start: usize| {
        let mut seen = vec![false; files.len()];
        let mut waiting = vec![start];
        while let Some(file) = waiting.pop() {
            if !std::mem::replace(&mut seen[file], true) {
                waiting.extend(&direct[file]);
            }
        }
        (0..files.len()).filter(|&file| seen[file]).collect()
    };
    (0..files.len()).map(reach).collect()
}

/// One for each file. Where the module that is asked for has work in it, a file that it cannot import is never
/// used, and is left unread: a repository's starter code is many times the size of the student's.
fn outlines(files: &[Found], wanted: &Wanted) -> Vec<Outline> {
    let read = |file: &Found| Outline::of(&String::from_utf8_lossy(&file.bytes), &wanted.functions);
    let is_work = |file: &Found| Some(&file.name) == wanted.file.as_ref() && !read(file).defines.is_empty();
    let Some(name) = wanted.file.as_ref().filter(|_| files.iter().any(is_work)) else {
        return files.iter().map(read).collect();
    };
    let mut outlines: Vec<Option<Outline>> = vec![None; files.len()];
    let (mut waiting, mut seen) = (vec![name.trim_end_matches(".py").to_lowercase()], BTreeSet::new());
    while let Some(module) = waiting.pop() {
        // An upload may have been renamed to `util-1.py` or `util (1).py`.
        let is_meant = |name: &str| {
            name.to_lowercase()
                .strip_prefix(&module)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '-', ' ', '(']))
        };
        for (file, outline) in files.iter().zip(&mut outlines).filter(|(_, outline)| outline.is_none()) {
            if is_meant(&file.name)
                || (file.name == "__init__.py" && file.folders.last().is_some_and(|folder| is_meant(folder)))
            {
                let imports = outline.insert(read(file)).imports.iter().map(|name| name.to_lowercase());
                waiting.extend(imports.filter(|name| seen.insert(name.clone())));
            }
        }
    }
    outlines.into_iter().map(Option::unwrap_or_default).collect()
}
