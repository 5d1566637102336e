//! Turns what one student uploaded into files that can be run.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use super::form::Form;
use super::found::Found;
use super::gather::{Gathered, Upload};
use super::{data, limits, markdown, program, sources, wrapped};
use crate::languages::SCRIPTING;
use crate::rubric::Wanted;
use crate::text::{listing, pattern};
use crate::types::{Entry, File, Submission};

/// Which folder the paths of a submission's files start from.
#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    /// The program's, unless the program needs that folder, as a package or to find its way out of.
    Program,
    /// The upload's own, so that messages name a repository's real files.
    Upload,
}

/// A submission with everything but its id and its student.
pub fn find(uploads: &[Upload], root: Root, ignore: &[PathBuf], wanted: &Wanted) -> Submission {
    let mut gathered = match wrapped::gather_work(uploads, ignore, wanted) {
        Ok(gathered) => gathered,
        Err(error) => return unusable(format!("The submission was refused: {error:#}.")),
    };
    let mut doubts = std::mem::take(&mut gathered.doubts);
    doubts.extend(markdown::restore_code(&mut gathered.found, wanted));
    let generated = gathered.generated.clone();
    let is_one_script = wanted.programs.is_empty()
        && wanted.takes_scripts()
        && gathered.found.iter().all(|file| file.form != Form::Source);
    let mut work =
        if is_one_script { of_functions(gathered, root, wanted) } else { of_programs(gathered, root, wanted) };
    work.review.extend(doubts);
    if !generated.is_empty() {
        work.notes.push(format!("Left out, as made by a tool and too large to keep: {}.", listing(&generated)));
    }
    work
}

fn of_functions(mut gathered: Gathered, root: Root, wanted: &Wanted) -> Submission {
    let found = std::mem::take(&mut gathered.found);
    let (mut python, mut data): (Vec<Found>, Vec<Found>) = found.into_iter().partition(Found::is_python);
    let Some(choice) = program::choose(&mut python, wanted) else {
        return nothing_in(wanted, Gathered { found: data, ..gathered });
    };
    let Gathered { mut left_out, problems, .. } = gathered;
    let program = python.remove(choice.index);
    let is_one_of_many = !python.is_empty();
    if let Some(used) = &choice.used {
        let mut places = (0..).filter(|place| *place != choice.index);
        python.retain(|_| places.next().is_some_and(|place| used.contains(&place)));
        let code: Vec<_> = python.iter().chain([&program]).map(|file| String::from_utf8_lossy(&file.bytes)).collect();
        let strings = data::Strings::of(code.iter().map(|text| &**text));
        data.retain(|file| !file.name.is_empty() && strings.name(&file.name));
        left_out.clear();
    }
    let mut notes = Vec::new();
    if program.form == Form::Notebook {
        notes.push(format!("The code cells of {} were marked as one program.", program.origin));
    } else if choice.doubt.is_none() && (is_one_of_many || program.origin != program.name) {
        notes.push(format!("{} was marked.", program.origin));
    }
    notes.extend(left_out_note(&left_out));

    let imported = program.folders.iter().rev().take_while(|folder| choice.imports.contains(*folder)).count();
    let packages = imported.max(folders_needed(&program, &python)).min(program.folders.len());
    let wrappers = if root == Root::Program { program.folders.len() - packages } else { 0 };
    let root = program.folders[..wrappers].to_vec();
    let mut rest: Vec<Found> = python.into_iter().chain(data).collect();
    rest.sort_by_key(|file| (!file.folders.starts_with(&root), Reverse(file.upload), file.form));
    let review = choice.doubt.into_iter().chain(first_few(problems)).collect();
    Submission { notes, review, ..placed(program, rest, &root) }
}

/// Which file is which program is for the engine to find, so all are kept.
fn of_programs(gathered: Gathered, root: Root, wanted: &Wanted) -> Submission {
    let Gathered { found, left_out, built, problems, .. } = gathered;
    let (binaries, found): (Vec<Found>, Vec<Found>) = found.into_iter().partition(Found::is_built);
    let built: Vec<String> = built.into_iter().chain(binaries.into_iter().map(|file| file.origin)).collect();
    let (mut found, wrappers) = sources::tidied(found, wanted);
    let has_functions = wanted.is_called && wanted.takes_scripts();
    found.sort_by_key(|file| !(has_functions && file.is_python()));
    let python = found.iter().take_while(|file| has_functions && file.is_python()).count();
    let of_functions = program::choose(&mut found[..python], wanted).map(|choice| choice.index);
    let header = || found.iter().position(|file| wanted.is_called && file.form == Form::Source);
    let Some(first) = of_functions.or_else(|| found.iter().position(|file| file.is_source(wanted))).or_else(header)
    else {
        return nothing_in(wanted, Gathered { found, left_out, built, problems, ..gathered });
    };
    let (first, wrappers) = (found.remove(first), if root == Root::Program { &wrappers[..] } else { &[] });
    let unrun =
        (!built.is_empty()).then(|| format!("Left out, as programs are built from their source: {}.", listing(&built)));
    let notes = unrun.into_iter().chain(left_out_note(&left_out)).collect();
    Submission { notes, review: first_few(problems), ..placed(first, found, wrappers) }
}

/// The files, by their paths from `root`.
fn placed(entry: Found, rest: Vec<Found>, root: &[String]) -> Submission {
    let mut paths = Paths::default();
    let mut prose = Vec::new();
    let mut place = |file: Found| {
        let path = paths.claim(&file, root);
        prose.extend(file.prose.into_iter().map(|cell| (path.clone(), cell)));
        File { path, bytes: file.bytes }
    };
    let program = place(entry);
    let entry = Entry::Program(program.path.clone());
    let mut files: Vec<File> =
        rest.into_iter().map(place).filter(|file| !file.path.is_empty()).chain([program]).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files.dedup_by(|a, b| a.path == b.path);
    Submission { files, entry, prose, ..Submission::default() }
}

fn nothing_in(wanted: &Wanted, gathered: Gathered) -> Submission {
    let names: Vec<&str> = wanted.languages.iter().map(|language| language.name()).collect();
    let language = if names.is_empty() { SCRIPTING.name().into() } else { names.join(" or ") };
    let Gathered { found, left_out, built, generated, problems, .. } = gathered;
    let kept = found.into_iter().filter(|file| !file.name.is_empty()).map(|file| file.origin);
    let mut others: Vec<String> = left_out.into_iter().chain(built).chain(generated).chain(kept).collect();
    others.sort();
    unusable(match (&problems[..], &others[..]) {
        ([], []) => format!("No {language} file was found: the submission is empty."),
        ([], _) => format!("No {language} file was found, only {}.", listing(&others)),
        _ => first_few(problems).join(" "),
    })
}

fn left_out_note(left_out: &[String]) -> Option<String> {
    let most = limits::in_words(limits::OTHER_DATA_BYTES);
    let note =
        || format!("Left out, as files that the code does not name are kept up to {most}: {}.", listing(left_out));
    (!left_out.is_empty()).then(note)
}

/// How many of the folders around the program it counts on, by relative imports or by paths from its own file.
fn folders_needed(program: &Found, others: &[Found]) -> usize {
    static RELATIVE: LazyLock<Regex> = pattern!(r"(?m)^\s*from\s+(\.+)");
    static CLIMBS: LazyLock<Regex> = pattern!(r#"\.parent\.parent|\.parents\[1\]|dirname\([\w.]*dirname|["']\.\.["']"#);
    let beside = others.iter().filter(|file| file.folders == program.folders);
    let needed = |file: &Found| {
        let text = String::from_utf8_lossy(&file.bytes);
        let levels = RELATIVE.captures_iter(&text).map(|found| found[1].len());
        levels.chain([usize::from(text.contains("__file__") && CLIMBS.is_match(&text))]).max()
    };
    beside.chain([program]).filter_map(needed).max().unwrap_or(0)
}

fn unusable(reason: String) -> Submission {
    Submission { entry: Entry::Unusable(reason), ..Submission::default() }
}

fn first_few(mut problems: Vec<String>) -> Vec<String> {
    const SHOWN: usize = 3;
    if problems.len() > SHOWN {
        let hidden = problems.split_off(SHOWN).len();
        problems.push(format!("{hidden} more could not be read."));
    }
    problems
}

/// Hands out paths that every file system can hold side by side.
#[derive(Default)]
struct Paths {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl Paths {
    fn claim(&mut self, file: &Found, root: &[String]) -> String {
        let shared = file.folders.iter().zip(root).take_while(|(a, b)| a == b).count();
        let mut folder = String::new();
        for step in &file.folders[shared..] {
            folder += &portable(step);
            while self.files.contains(&folder.to_lowercase()) {
                folder.push('_');
            }
            self.folders.insert(folder.to_lowercase());
            folder.push('/');
        }
        if file.name.is_empty() {
            return folder;
        }
        let name = portable(&file.name);
        let mut path = format!("{folder}{name}");
        let mut number = self.files.len();
        while self.folders.contains(&path.to_lowercase()) || !self.files.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{folder}{number}-{name}");
        }
        path
    }
}

/// Keeps the end of a long name, where its extension is.
fn portable(name: &str) -> String {
    const LONGEST: usize = 120;
    let end = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST))..];
    end.replace(|c: char| c.is_control() || r#"\/:*?"<>|"#.contains(c), "_")
}
